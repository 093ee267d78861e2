"""A map's floor seen from above, as a grid of heights. It avoids the engine, which is slow to compile."""

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tourney.arena.maps.model import Map, Solid
from tourney.gamedata.physics import CROUCHED_HALF_HEIGHT, STEP_HEIGHT

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_HEADROOM = 2 * CROUCHED_HALF_HEIGHT
# Sorting by square * _TALL + height orders by square, and by height within one. No map comes near this height.
_TALL = 2.0**24


@attrs.frozen
class Grid:
    """Squares of side `step`, laid over a map.

    Rows follow y downward, which is how the game's left-handed axes look from above.
    """

    left: float
    top: float
    step: float
    rows: int
    columns: int

    @classmethod
    def around(cls, places: Floats, squares: int, margin: float = 0.0) -> "Grid":
        low, high = places.min(axis=0) - margin, places.max(axis=0) + margin
        step = max(float((high - low).max()) / squares, 1.0)
        columns, rows = ((high - low) // step).astype(int) + 1
        return cls(low[0], low[1], step, int(rows), int(columns))

    def square_of(self, places: Floats) -> tuple[Integers, Integers]:
        columns, rows = ((places[:, :2] - (self.left, self.top)) // self.step).astype(np.int64).T
        return rows, columns


def floor_plan(level: Map, squares: int) -> tuple[Grid, Floats]:
    """The height of the highest floor in play over each square, and NaN where there is none."""
    grid = Grid.around(np.array([corner for solid in level.solids for corner in solid.outline]), squares)
    covered = [_covered(solid, grid) for solid in level.solids]
    square, bottom, top = (np.concatenate(part) for part in zip(*covered, strict=True))
    square, floor = _open_tops(square, bottom, top)
    places = np.array([start.place for start in level.starts] + [node.place for node in level.nodes])
    in_play = _joined_to(places, square, floor, grid)
    heights = np.full(grid.rows * grid.columns, np.nan)
    np.fmax.at(heights, square[in_play], floor[in_play])
    return grid, heights.reshape(grid.rows, grid.columns)


def _covered(solid: Solid, grid: Grid) -> tuple[Integers, Floats, Floats]:
    """The squares whose middles lie in a solid's outline, and its bottom and top at each."""
    corners = np.array(solid.outline)
    rows, columns = grid.square_of(corners)
    row, column = (axis.ravel() for axis in np.mgrid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1])
    x, y = grid.left + (column + 0.5) * grid.step, grid.top + (row + 0.5) * grid.step
    inside = np.ones(len(x), bool)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        inside &= (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) >= -1e-6
    bottom, top = (a * x[inside] + b * y[inside] + c for a, b, c in (solid.bottom, solid.top))
    return (row * grid.columns + column)[inside], bottom, top


def _open_tops(square: Integers, bottom: Floats, top: Floats) -> tuple[Integers, Floats]:
    """The tops with room to crouch on them, in order of square and height."""
    order = np.lexsort((bottom, square))
    square, bottom, top = square[order], bottom[order], top[order]
    rock_ends = np.maximum.accumulate(square * _TALL + top)
    is_open = np.append((square * _TALL + bottom)[1:], np.inf) - rock_ends >= _HEADROOM
    return square[is_open], (rock_ends - square * _TALL)[is_open]


def _joined_to(places: Floats, square: Integers, floor: Floats, grid: Grid) -> NDArray[np.bool_]:
    """Which floors a player can walk to from one of `places`. That leaves out the roof."""
    keys, rise = square * _TALL + floor, STEP_HEIGHT + grid.step

    def level_with(wanted: Floats) -> tuple[Integers, Integers]:
        found = np.searchsorted(keys, wanted - rise)
        hits = np.flatnonzero(np.append(keys, np.inf)[found] <= wanted + rise)
        return hits, found[hits]

    starts, ends = np.hstack([level_with(keys + offset * _TALL) for offset in (1, grid.columns)])
    links = coo_array((np.ones(len(starts), bool), (starts, ends)), shape=(len(keys), len(keys)))
    _, region = connected_components(links, directed=False)
    rows, columns = grid.square_of(places)
    _, seeds = level_with((rows * grid.columns + columns) * _TALL + places[:, 2])
    return np.isin(region, region[seeds])
