"""Finds the walls and pillars of upper floors. Each shows only as a gap in the floor, with a lower floor under it."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import binary_closing, label

from tourney.arena.maps.model import Solid
from tourney.arena.maps.polygons import flat
from tourney.maptools.importing.geometry.convex_cover import cover
from tourney.maptools.importing.geometry.grid import CELL, NONE, SLAB, FloorGrid, Grid, Mask
from tourney.maptools.importing.geometry.layout import LANE, LEVEL, FloorLayout

_WIDEST = 11  # cells: a wider gap is a hole
_STOREY = 600  # cells of floor at one height, at the least
_ROOM_UNDER = 160.0


def upper_walls(layout: FloorLayout, ceilings: Grid) -> Iterator[Solid]:
    """A narrow gap is a wall unless a link passes over or through it. So a source without links gets none."""
    grid = layout.grid
    for level in _storeys(grid) if layout.source.links else ():
        floor = (abs(grid.z - level) < LEVEL).any(axis=0)
        air = (grid.z < level - _ROOM_UNDER) & (ceilings > level + LEVEL)
        gaps = binary_closing(floor, np.ones((_WIDEST, _WIDEST))) & air.any(axis=0) & ~floor
        _leave_links_open(layout, gaps, level)
        parts, count = label(gaps)
        for number in range(1, count + 1):
            part = parts == number
            top = float(ceilings[air & part].max())
            for corners in cover(part, ~part):
                outline = tuple((float(x), float(y)) for x, y in (corners * CELL + grid.origin).tolist())
                yield Solid(outline, flat(level - SLAB), flat(top), "wall")


def _storeys(grid: FloorGrid) -> list[float]:
    heights, cells = np.unique(np.round(grid.z[grid.z < NONE] / SLAB) * SLAB, return_counts=True)
    found: list[float] = []
    for index in np.argsort(-cells, kind="stable"):
        if cells[index] >= _STOREY and all(abs(heights[index] - other) > 1.5 * LEVEL for other in found):
            found.append(float(heights[index]))
    return found


def _leave_links_open(layout: FloorLayout, gaps: Mask, level: float) -> None:
    for a, b in layout.pairs():
        low, high = sorted((layout.places[a][2], layout.places[b][2]))
        if high > level - _ROOM_UNDER and low < level + _ROOM_UNDER:
            window, distance = layout.grid.around((layout.places[a][:2], layout.places[b][:2]), 1.5 * LANE)
            gaps[window] &= distance == NONE
