"""Finds the walkable segment that is nearest to a position. All the bots on a map share one index."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from tourney.gamebots.values import Vec

_HEIGHT_WEIGHT = 3.0  # a link on another floor is much farther away than it looks
_CELL, _LISTED_WITHIN, _MOST_CELLS = 256.0, 500.0, 4096
_BLOCK = 8  # cells a side
_ROUNDING = 1e-3  # of a squared distance


class FloorIndex:
    """A spatial index of line segments. `nearest(position)` gives the number of the nearest one."""

    def __init__(self, ends: tuple[tuple[Vec, Vec], ...]) -> None:
        points = np.array(ends, float).reshape(-1, 2, 3)
        self._in_space, self._from_above = _Lines(points * (1, 1, _HEIGHT_WEIGHT)), _Lines(points * (1, 1, 0))
        self._rows = np.column_stack([self._in_space.starts, self._in_space.ways, self._in_space.lengths])
        self._block = functools.lru_cache(_MOST_CELLS // _BLOCK**2)(self._list_block)
        self._around = functools.lru_cache(_MOST_CELLS)(self._list_around)
        self.nearest = functools.lru_cache(16)(self._find_nearest)  # one think asks several times

    def _find_nearest(self, position: Vec) -> int:
        """Tries the segments near the position's cell first: a few in Python are quicker than all of them in numpy."""
        x, y, z = position[0], position[1], position[2] * _HEIGHT_WEIGHT
        cell_x, cell_y = (x // _CELL + 0.5) * _CELL, (y // _CELL + 0.5) * _CELL
        off_centre = math.hypot(x - cell_x, y - cell_y) + 1.0
        nearest, least, second, reach = 0.0, math.inf, math.inf, math.inf
        for from_centre, number, start_x, start_y, start_z, way_x, way_y, way_z, length in self._around(cell_x, cell_y):
            if from_centre > reach:
                break
            dx, dy, dz = x - start_x, y - start_y, z - start_z
            along = dx * way_x + dy * way_y + dz * way_z
            foot = 0.0 if along < 0.0 else length if along > length else along
            square = dx * dx + dy * dy + dz * dz + foot * (foot - along - along)
            if square < least:
                nearest, least, second, reach = number, square, least, off_centre + math.sqrt(abs(square))
            elif square < second:
                second = square
        if reach < _LISTED_WITHIN and second - least > _ROUNDING:
            return int(nearest)
        return int(self._in_space.relative_squares(np.array((x, y, z, 1.0))).argmin())

    def _list_around(self, x: float, y: float) -> list[list[float]]:
        """The segments near a cell's centre, sorted by their distance from it as seen from above."""
        (block_x, column), (block_y, row) = divmod(x // _CELL, _BLOCK), divmod(y // _CELL, _BLOCK)
        rows, starts = self._block(block_x, block_y)
        cell = int(column * _BLOCK + row)
        return list(rows[starts[cell] : starts[cell + 1]].tolist())

    def _list_block(self, block_x: float, block_y: float) -> tuple[NDArray[np.float64], list[int]]:
        """Those lists for a square of cells, end to end, and where each starts. numpy does many at little more cost."""
        centres = (np.indices((_BLOCK, _BLOCK)).reshape(2, -1).T + 0.5) * _CELL
        centres += (block_x * _BLOCK * _CELL, block_y * _BLOCK * _CELL)
        points = np.column_stack([centres, np.zeros(len(centres)), np.ones(len(centres))])
        squares = self._from_above.relative_squares(points) + (centres**2).sum(axis=1)[:, None]
        cells, numbers = np.nonzero(squares < _LISTED_WITHIN**2)
        distances = np.sqrt(abs(squares[cells, numbers]))
        rows = np.column_stack([distances, numbers, self._rows[numbers]])[np.lexsort((distances, cells))]
        return rows, np.searchsorted(cells, range(len(centres) + 1)).tolist()


class _Lines:
    def __init__(self, ends: NDArray[np.float64]) -> None:
        starts, ways = ends[:, 0], ends[:, 1] - ends[:, 0]
        self.lengths = np.sqrt((ways**2).sum(axis=1))
        ways /= np.maximum(self.lengths, 1e-9)[:, None]
        self.starts, self.ways, self._zeros = starts, ways, np.zeros_like(self.lengths)
        # Times (x, y, z, 1), these give the distance along each line, and `relative_squares` for its start.
        self._along = np.vstack([ways.T, -(starts * ways).sum(axis=1)])
        self._from_start = np.vstack([-2 * starts.T, (starts**2).sum(axis=1)])

    def relative_squares(self, point: NDArray[np.float64]) -> NDArray[np.float64]:
        """For (x, y, z, 1), or rows of them: the squared distance from each segment, minus that from the origin."""
        along = point.dot(self._along)
        foot = np.minimum(np.maximum(along, self._zeros), self.lengths)
        excess = foot - along
        excess -= along
        excess *= foot
        excess += point.dot(self._from_start)
        return excess


shared_floor_index = functools.lru_cache(8)(FloorIndex)
