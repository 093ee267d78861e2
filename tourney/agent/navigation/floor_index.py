"""Finds the walkable segment that is nearest to a position. All the bots on a map share one index."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from tourney.gamebots.values import Vec

_HEIGHT_WEIGHT = 3.0  # a link on another floor is much farther away than it looks
_CELL, _LISTED_WITHIN, _MOST_CELLS = 256.0, 500.0, 4096
_ROUNDING = 1e-3  # of a squared distance


class FloorIndex:
    """A spatial index of line segments. `nearest(position)` gives the number of the nearest one."""

    def __init__(self, ends: tuple[tuple[Vec, Vec], ...]) -> None:
        points = np.array(ends, float).reshape(-1, 2, 3)
        self._in_space, self._from_above = _Lines(points * (1, 1, _HEIGHT_WEIGHT)), _Lines(points * (1, 1, 0))
        rows = np.column_stack([self._in_space.starts, self._in_space.ways, self._in_space.lengths]).tolist()
        self._rows = np.fromiter(map(tuple, rows), object)
        self._around = functools.lru_cache(_MOST_CELLS)(self._list_around)
        self.nearest = functools.lru_cache(16)(self._find_nearest)  # one think asks several times

    def _find_nearest(self, position: Vec) -> int:
        """Tries the segments near the position's cell first: a few in Python are quicker than all of them in numpy."""
        x, y, z = position[0], position[1], position[2] * _HEIGHT_WEIGHT
        cell_x, cell_y = (x // _CELL + 0.5) * _CELL, (y // _CELL + 0.5) * _CELL
        off_centre = math.hypot(x - cell_x, y - cell_y) + 1.0
        nearest, least, second, reach = 0, math.inf, math.inf, math.inf
        for from_centre, number, (start_x, start_y, start_z, way_x, way_y, way_z, length) in self._around(
            cell_x, cell_y
        ):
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
            return nearest
        return int(self._in_space.relative_squares(x, y, z).argmin())

    def _list_around(self, x: float, y: float) -> list[tuple[float, int, tuple[float, ...]]]:
        """The segments near a cell's centre, sorted by their distance from it as seen from above."""
        squares = self._from_above.relative_squares(x, y, 0.0) + (x * x + y * y)
        numbers = np.flatnonzero(squares < _LISTED_WITHIN**2)
        distances = np.sqrt(abs(squares[numbers])).tolist()
        return sorted(zip(distances, numbers.tolist(), self._rows[numbers], strict=True))


class _Lines:
    def __init__(self, ends: NDArray[np.float64]) -> None:
        starts, ways = ends[:, 0], ends[:, 1] - ends[:, 0]
        self.lengths = np.sqrt((ways**2).sum(axis=1))
        ways /= np.maximum(self.lengths, 1e-9)[:, None]
        self.starts, self.ways, self._zeros = starts, ways, np.zeros_like(self.lengths)
        # Times (x, y, z, 1), these give the distance along each line, and `relative_squares` for its start.
        self._along = np.vstack([ways.T, -(starts * ways).sum(axis=1)])
        self._from_start = np.vstack([-2 * starts.T, (starts**2).sum(axis=1)])

    def relative_squares(self, x: float, y: float, z: float) -> NDArray[np.float64]:
        """The point's squared distance from each segment, minus its squared distance from the origin."""
        point = np.array((x, y, z, 1.0))
        along = point.dot(self._along)
        foot = np.minimum(np.maximum(along, self._zeros), self.lengths)
        excess = foot - along
        excess -= along
        excess *= foot
        excess += point.dot(self._from_start)
        return excess


shared_floor_index = functools.lru_cache(8)(FloorIndex)
