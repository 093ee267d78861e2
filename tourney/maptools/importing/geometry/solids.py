"""Makes the walls, roofs and floors that enclose the air between the floors and their ceilings."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import binary_dilation, binary_erosion

from tourney.arena.maps.model import Plane, Solid
from tourney.arena.maps.polygons import flat, raised
from tourney.maptools.importing.geometry.ceilings import HEADROOM
from tourney.maptools.importing.geometry.convex_cover import cover
from tourney.maptools.importing.geometry.grid import CELL, NONE, SLAB, FloorGrid, Grid, Mask

_OUTER_ROCK = 64.0  # the thickness of rock under the lowest floor and over the sky
_BUMP = 8.0  # by which a solid may stand out of a floor
_FOLLOWS_TOP = -1e9  # in place of a height: the bottom follows the top


def build_solids(grid: FloorGrid, ceilings: Grid) -> tuple[Solid, ...]:
    laid = grid.z < NONE
    base, sky = float(np.floor(grid.z.min() - _OUTER_ROCK)), float(ceilings[laid].max())
    air = laid.any(axis=0)
    walls = binary_dilation(air, np.ones((3, 3)), iterations=2) & ~air
    solids = [*_solids(grid, ceilings, walls, flat(base), flat(sky + _OUTER_ROCK), "wall")]

    roofed = laid & (grid.undersides() > NONE / 2)
    for height in np.unique(ceilings[roofed]).tolist():
        roof = (roofed & (ceilings == height)).any(axis=0)
        solids += _solids(
            grid, ceilings, roof, flat(height), flat(sky + _OUTER_ROCK), "sky" if height == sky else "wall"
        )

    below = np.where(ceilings == grid.undersides(), _FOLLOWS_TOP, ceilings)
    bottoms = np.concatenate([np.full_like(below[:1], base), below[:-1]])
    planes = list(grid.planes)
    _, columns, rows = np.nonzero(laid)
    numbers, bottoms = grid.plane[laid], bottoms[laid]
    for number, bottom in sorted(set(zip(numbers.tolist(), bottoms.tolist(), strict=True))):
        floor, own, top = np.zeros_like(air), (numbers == number) & (bottoms == bottom), planes[number]
        floor[columns[own], rows[own]] = True
        under = raised(top, -SLAB) if bottom == _FOLLOWS_TOP else flat(bottom)
        solids += _solids(grid, ceilings, floor, under, top, "ramp" if top[0] or top[1] else "floor")
    return tuple(solids)


def _solids(grid: FloorGrid, ceilings: Grid, needed: Mask, bottom: Plane, top: Plane, material: str) -> Iterator[Solid]:
    columns, rows = (np.flatnonzero(needed.any(axis=axis)) for axis in (1, 0))
    left, first = max(0, columns[0] - 3), max(0, rows[0] - 3)
    window = np.s_[left : columns[-1] + 4, first : rows[-1] + 4]
    xs, ys = grid.xs[window[0], None], grid.ys[None, window[1]]
    low, high = (a * xs + b * ys + c for a, b, c in (bottom, top))
    floors = grid.z[:, window[0], window[1]]
    in_air = (floors < high - _BUMP) & (low + _BUMP < ceilings[:, window[0], window[1]])
    # Far over a floor the air is only a guess, and is not worth many solids.
    forbidden = (in_air & (low < floors + HEADROOM - SLAB)).any(axis=0) | binary_erosion(in_air.any(axis=0))
    for corners in cover(needed[window], forbidden & ~needed[window]):
        outline = [(float(x), float(y)) for x, y in ((corners + np.array([left, first])) * CELL + grid.origin).tolist()]
        lowest = outline.index(min(outline))
        yield Solid(tuple(outline[lowest:] + outline[:lowest]), bottom, top, material)
