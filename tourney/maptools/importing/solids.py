"""Makes solids of everything round the air between the floors and their ceilings."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_dilation, binary_erosion
from scipy.spatial import ConvexHull

from tourney.arena.maps.model import Plane, Solid
from tourney.arena.maps.polygons import flat, raised
from tourney.arena.maps.validation import MAX_CORNERS
from tourney.maptools.importing.ceilings import HEADROOM
from tourney.maptools.importing.grid import CELL, NONE, SLAB, FloorGrid, Grid, Mask

Cells = NDArray[np.int64]  # rows of column and row; for an outline, of the corner where that cell begins

_LEEWAY = 0.55  # how far inside an outline a forbidden cell's middle may be, so that a jagged edge becomes straight
_CUTS = np.array([(1, 0), (0, 1), (1, 1), (1, -1)])
_NEAR = 12


def cover(needed: Mask, forbidden: Mask) -> list[Cells]:
    """Every needed cell lies wholly in one outline, so solids made from them leave no seams."""
    inner = binary_erosion(forbidden, np.ones((3, 3)), border_value=1)
    # Rows of x, y and leeway.
    fence = np.column_stack([np.argwhere(forbidden) + 0.5, np.where(inner[forbidden], -0.01, _LEEWAY)])
    cells = np.argwhere(needed)
    outlines, waiting = [], [(cells, *_wrap(cells, fence))]
    while waiting:
        cells, outline, inside, depths = waiting.pop()
        if not len(inside) and len(outline) <= MAX_CORNERS:
            outlines.append(outline)
            continue
        pivot = inside[depths.argmax(), :2] if len(inside) else cells.mean(axis=0)
        choices = []
        for cut in _CUTS:
            beyond = (cells + 0.5) @ cut > pivot @ cut
            if beyond.any() and not beyond.all():
                choices.append([(half, *_wrap(half, inside)) for half in (cells[beyond], cells[~beyond])])
        waiting += min(choices, key=lambda halves: sum(len(half[2]) for half in halves))
    return _merged(outlines, fence[~binary_erosion(inner, iterations=2, border_value=1)[forbidden]])


def _wrap(cells: Cells, fence: NDArray[np.float64]) -> tuple[Cells, NDArray[np.float64], NDArray[np.float64]]:
    """The outline round cells that are in order, and the points of the fence inside it, with their depths."""
    changes = np.flatnonzero(cells[1:, 0] != cells[:-1, 0])
    firsts, lasts = cells[np.append(0, changes + 1)], cells[np.append(changes, -1)]
    return _enclose(np.concatenate([firsts, np.add(firsts, (1, 0)), np.add(lasts, (0, 1)), lasts + 1]), fence)


def _enclose(corners: Cells, fence: NDArray[np.float64]) -> tuple[Cells, NDArray[np.float64], NDArray[np.float64]]:
    hull = ConvexHull(corners)
    depths = -(hull.equations[:, :2] @ fence[:, :2].T + hull.equations[:, 2:]).max(axis=0).round(6)
    inside = depths > fence[:, 2]
    return corners[hull.vertices], fence[inside], depths[inside]


def _merged(outlines: list[Cells], fence: NDArray[np.float64]) -> list[Cells]:
    kept: list[Cells] = []
    boxes = np.zeros((0, 2, 2), int)
    for outline in outlines:
        box = np.array([outline.min(axis=0), outline.max(axis=0)])
        near = ((boxes[:, 0] <= box[1] + _NEAR) & (box[0] <= boxes[:, 1] + _NEAR)).all(axis=1)
        absorbed = []
        for other in np.flatnonzero(near)[::-1]:
            corners = np.concatenate([outline, kept[other]])
            low, high = corners.min(axis=0), corners.max(axis=0)
            first, last = np.searchsorted(fence[:, 0], (low[0], high[0]))
            both, inside, _ = _enclose(corners, fence[first:last])
            if not len(inside) and len(both) <= MAX_CORNERS:
                outline, box = both, np.array([low, high])
                absorbed.append(other)
        kept = [*(piece for other, piece in enumerate(kept) if other not in absorbed), outline]
        boxes = np.concatenate([np.delete(boxes, absorbed, axis=0), [box]])
    return kept


_CRUST = 64.0
_BUMP = 8.0  # by which a solid may stand out of a floor
_SLAB = -1e9  # in place of a height: the bottom follows the top


def cast_solids(ground: FloorGrid, ceilings: Grid) -> tuple[Solid, ...]:
    laid = ground.z < NONE
    base, sky = float(np.floor(ground.z.min() - _CRUST)), float(ceilings[laid].max())
    air = laid.any(axis=0)
    walls = binary_dilation(air, np.ones((3, 3)), iterations=2) & ~air
    solids = [*_solids(ground, ceilings, walls, flat(base), flat(sky + _CRUST), "wall")]

    roofed = laid & (ground.undersides() > NONE / 2)
    for height in np.unique(ceilings[roofed]).tolist():
        roof = (roofed & (ceilings == height)).any(axis=0)
        solids += _solids(ground, ceilings, roof, flat(height), flat(sky + _CRUST), "sky" if height == sky else "wall")

    below = np.where(ceilings == ground.undersides(), _SLAB, ceilings)
    bottoms = np.concatenate([np.full_like(below[:1], base), below[:-1]])
    planes = list(ground.planes)
    _, columns, rows = np.nonzero(laid)
    numbers, bottoms = ground.plane[laid], bottoms[laid]
    for number, bottom in sorted(set(zip(numbers.tolist(), bottoms.tolist(), strict=True))):
        floor, own, top = np.zeros_like(air), (numbers == number) & (bottoms == bottom), planes[number]
        floor[columns[own], rows[own]] = True
        under = raised(top, -SLAB) if bottom == _SLAB else flat(bottom)
        solids += _solids(ground, ceilings, floor, under, top, "ramp" if top[0] or top[1] else "floor")
    return tuple(solids)


def _solids(
    ground: FloorGrid, ceilings: Grid, needed: Mask, bottom: Plane, top: Plane, material: str
) -> Iterator[Solid]:
    columns, rows = (np.flatnonzero(needed.any(axis=axis)) for axis in (1, 0))
    left, first = max(0, columns[0] - 3), max(0, rows[0] - 3)
    window = np.s_[left : columns[-1] + 4, first : rows[-1] + 4]
    xs, ys = ground.xs[window[0], None], ground.ys[None, window[1]]
    low, high = (a * xs + b * ys + c for a, b, c in (bottom, top))
    floors = ground.z[:, window[0], window[1]]
    in_air = (floors < high - _BUMP) & (low + _BUMP < ceilings[:, window[0], window[1]])
    # Far over a floor the air is only a guess, and is not worth many solids.
    forbidden = (in_air & (low < floors + HEADROOM - SLAB)).any(axis=0) | binary_erosion(in_air.any(axis=0))
    for corners in cover(needed[window], forbidden & ~needed[window]):
        outline = [
            (float(x), float(y)) for x, y in ((corners + np.array([left, first])) * CELL + ground.origin).tolist()
        ]
        lowest = outline.index(min(outline))
        yield Solid(tuple(outline[lowest:] + outline[:lowest]), bottom, top, material)
