"""The map seen from above as a grid of cells, each with a stack of floors."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tourney.arena.maps.model import Place, Plane
from tourney.arena.maps.polygons import Outline, Point, inward, sides
from tourney.errors import InputError

CELL = 16  # the width of a cell
SLAB = 24.0  # the thickness of a floor that has air under it
_LEAST_GAP = 120.0  # floors closer than this leave no room to stand between them
NONE = np.float32(1e9)  # the height of a floor that is not there
MAX_ACROSS, MAX_LAYERS = 15_000, 12
_MARGIN = 448  # around the map: more than any floor is extended by

Grid = NDArray[np.float32]
Mask = NDArray[np.bool_]
Window = tuple[slice, slice]


class FloorGrid:
    """The floors of a map, cell by cell, and the planes that they lie in.

    Arrays are indexed by layer, column and row. A cell's floors are in no order until `sort` is called.
    """

    def __init__(self, corners: Iterable[Point]) -> None:
        xs, ys = zip(*corners, strict=True)
        if (across := max(max(xs) - min(xs), max(ys) - min(ys))) > MAX_ACROSS:
            raise InputError(f"the map is {across:,.0f} units across, over the limit of {MAX_ACROSS:,}")
        self.origin = tuple(math.floor((min(values) - _MARGIN) / CELL) * CELL for values in (xs, ys))
        self.xs, self.ys = (
            np.arange(first + CELL / 2, max(values) + _MARGIN, CELL, dtype=np.float32)
            for first, values in zip(self.origin, (xs, ys), strict=True)
        )
        self.planes: dict[Plane, int] = {}
        self.z: Grid = np.full((1, len(self.xs), len(self.ys)), NONE)
        self.plane: NDArray[np.int32] = np.zeros(self.z.shape, np.int32)
        self.uncertainty: Grid = np.zeros_like(self.z)  # how far the floor is from where one is known to be

    def cell(self, place: Point | Place) -> tuple[int, int]:
        return int((place[0] - self.origin[0]) // CELL), int((place[1] - self.origin[1]) // CELL)

    def floors(self, place: Point | Place) -> list[float]:
        column, row = self.cell(place)
        return [z for z in self.z[:, column, row].tolist() if z < float(NONE)]

    def floor_near(self, place: Place, below: float, above: float) -> float | None:
        near = [z for z in self.floors(place) if -below <= z - place[2] <= above]
        return min(near, key=lambda z: abs(z - place[2]), default=None)

    def plane_at(self, place: Place) -> Plane:
        column, row = self.cell(place)
        layer = np.abs(self.z[:, column, row] - place[2]).argmin()
        return list(self.planes)[self.plane[layer, column, row]]

    def around(self, outline: Outline, reach: float) -> tuple[Window, Grid]:
        """The cells about a convex outline, a line or a point, and their distances from it: NONE beyond `reach`."""
        (left, top), (right, bottom) = (self.cell(pick(outline, axis=0)) for pick in (np.min, np.max))
        more = math.ceil(1.5 * reach / CELL)
        window = (
            slice(max(0, left - more), min(len(self.xs), right + more + 1)),
            slice(max(0, top - more), min(len(self.ys), bottom + more + 1)),
        )
        xs, ys = self.xs[window[0], None], self.ys[None, window[1]]
        squares, beyond = [], []
        for (x, y), (end_x, end_y) in sides(outline):
            dx, dy = end_x - x, end_y - y
            share = np.clip(((xs - x) * dx + (ys - y) * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
            squares.append((xs - x - share * dx) ** 2 + (ys - y - share * dy) ** 2)
            if len(outline) > 2:
                a, b, c = inward((x, y), (end_x, end_y))
                beyond.append(-(a * xs + b * ys + c))
        distance = span = np.sqrt(np.min(squares, axis=0))
        if beyond:
            outside = np.max(beyond, axis=0)
            distance = np.where(outside <= 0, 0, distance)
            span = np.maximum(outside, distance / 1.42)  # keeps the corners of a room square
        return window, np.where(span <= reach, distance, NONE).astype(np.float32)

    def lay(self, outline: Outline, plane: Plane, reach: float, uncertainty: float = 0.0) -> None:
        """Adds a floor and a border round it. Of two floors that clash the surer stays, or else the higher."""
        window, distance = self.around(outline, reach)
        at = (slice(None), *window)
        z = plane[0] * self.xs[window[0], None] + plane[1] * self.ys[None, window[1]] + plane[2]
        own = distance + uncertainty
        clashes = np.abs(self.z[at] - z) < _LEAST_GAP
        surer = (self.uncertainty[at] < own) | ((self.uncertainty[at] == own) & (self.z[at] > z - 4))
        wins = (distance < NONE) & ~(clashes & surer).any(axis=0)
        self.z[at][clashes & wins] = NONE
        self._put(window, wins, z[wins], self.planes.setdefault(plane, len(self.planes)), own[wins])

    def underlay(self, cells: Mask, planes: NDArray[np.int32]) -> None:
        """Adds a floor to each of these cells, in the plane whose number `planes` has there, and sorts the grid."""
        columns, rows = np.nonzero(cells)
        a, b, c = np.array(list(self.planes))[planes[cells]].T
        self._put(np.s_[:, :], cells, a * self.xs[columns] + b * self.ys[rows] + c, planes[cells], 0.0)
        self.sort()

    def _put(self, window: Window, cells: Mask, z: Grid, plane: ArrayLike, uncertainty: ArrayLike) -> None:
        at = (slice(None), *window)
        if (cells & (self.z[at] < NONE).all(axis=0)).any():
            if len(self.z) == MAX_LAYERS:
                raise InputError(f"the map has more than the limit of {MAX_LAYERS} floors over one another")
            self.z = np.concatenate([self.z, np.full_like(self.z[:1], NONE)])
            self.plane = np.concatenate([self.plane, np.zeros_like(self.plane[:1])])
            self.uncertainty = np.concatenate([self.uncertainty, np.zeros_like(self.uncertainty[:1])])
        free = self.z[at].argmax(axis=0)[cells], *np.nonzero(cells)
        self.z[at][free], self.plane[at][free], self.uncertainty[at][free] = z, plane, uncertainty

    def clear(self, outline: Outline, reach: float, low: float, high: float) -> None:
        """Takes away the floors between two heights."""
        window, distance = self.around(outline, reach)
        z = self.z[:, window[0], window[1]]
        z[(distance < NONE) & (low < z) & (z < high)] = NONE

    def undersides(self) -> Grid:
        """For each floor, the underside of the next one up. The grid must be sorted."""
        return np.concatenate([self.z[1:] - np.float32(SLAB), np.full_like(self.z[:1], NONE)])

    def sort(self) -> None:
        """Puts each cell's floors in order, the lowest first."""
        order = np.argsort(self.z, axis=0, kind="stable")
        for layers in (self.z, self.plane, self.uncertainty):
            layers[:] = np.take_along_axis(layers, order, 0)
