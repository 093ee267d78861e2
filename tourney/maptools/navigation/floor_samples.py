"""Samples the space that a player's body fits in, on a grid, spreading from a map's starts."""

import math
from collections.abc import Iterable, Iterator

from tourney.arena.engine.physics.collision import floor_and_ceiling
from tourney.arena.maps.model import Map, Place
from tourney.gamedata.physics import CROUCHED_HALF_HEIGHT, STEP_HEIGHT
from tourney.maptools.navigation.link_tests import BODY_HEIGHT, LinkTester

SPACING = 32  # under a body's width, so no wall fits between two samples
CLIMB = 128.0  # by a double jump
AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CROUCHED = 2 * CROUCHED_HALF_HEIGHT

Cell = tuple[int, int, float, float]  # column, row, floor and ceiling


class FloorSamples:
    """The cells, on a grid, that a player's body can get into from the starts, and which of them are neighbours."""

    def __init__(self, level: Map, tester: LinkTester) -> None:
        self._terrain = tester.terrain
        self._columns: dict[tuple[int, int], list[Cell]] = {}
        self.leaks: list[Place] = []  # the last floor before the void
        # For each cell, those beside it whose air a body can pass into, at whatever height.
        self.beside: dict[Cell, list[Cell]] = {}
        starts = (self.cell_at(start.place) for start in level.starts)
        self.starts = [cell for cell in starts if cell]
        self._spread(self.starts)

    def column(self, column: int, row: int) -> list[Cell]:
        """From the highest down."""
        cells = self._columns.get((column, row))
        if cells is None:
            cells = self._columns[column, row] = []
            x, y, knee = float(column * SPACING), float(row * SPACING), math.inf
            while knee > -math.inf:
                floor, ceiling = floor_and_ceiling(self._terrain, x, y, knee)
                if ceiling - floor >= _CROUCHED:
                    cells.append((column, row, round(floor, 1), ceiling))
                knee = min(floor, ceiling) - 0.01
        return cells

    def cell_at(self, place: Place) -> Cell | None:
        """The nearest cell on the same floor."""
        x, y = place[0] / SPACING, place[1] / SPACING
        around = [(column, row) for column in (math.floor(x), math.ceil(x)) for row in (math.floor(y), math.ceil(y))]
        for column, row in sorted(around, key=lambda spot: math.dist(spot, (x, y))):
            for cell in self.column(column, row):
                if abs(cell[2] - place[2]) <= STEP_HEIGHT:
                    return cell
        return None

    def _spread(self, seeds: Iterable[Cell]) -> None:
        waiting = list(seeds)
        while waiting:
            cell = waiting.pop()
            if cell in self.beside:
                continue
            column, row, floor, ceiling = cell
            found = self.beside[cell] = []
            for dx, dy in AROUND:
                for other in self.column(column + dx, row + dy):
                    if min(ceiling, other[3]) - max(floor, other[2]) >= _CROUCHED:
                        if other[2] == -math.inf:
                            self.leaks.append(place_of(cell))
                        else:
                            found.append(other)
            waiting += found

    def steps(self, cell: Cell) -> Iterator[Cell]:
        """The cells beside this one that a player walks to upright."""
        for other in self.beside[cell]:
            if abs(other[2] - cell[2]) <= STEP_HEIGHT and other[3] - other[2] >= BODY_HEIGHT:
                yield other

    def reachable(self, seeds: Iterable[Cell], backward: bool = False) -> set[Cell]:
        """Where running, falling and jumping up lead from these cells, or else where they lead to them from."""
        found = {seed for seed in seeds if seed in self.beside}
        waiting, sign = list(found), -1 if backward else 1
        while waiting:
            cell = waiting.pop()
            for other in self.beside[cell]:
                if other not in found and sign * (other[2] - cell[2]) <= CLIMB:
                    found.add(other)
                    waiting.append(other)
        return found

    def in_play(self, places: Iterable[Place]) -> set[Cell]:
        """The floor that a player gets to from the starts and from these places."""
        return self.reachable([*self.starts, *filter(None, map(self.cell_at, places))])


def place_of(cell: Cell) -> Place:
    return float(cell[0] * SPACING), float(cell[1] * SPACING), cell[2]


def playing_floor(level: Map) -> tuple[LinkTester, set[Cell]]:
    """The tester for a map's terrain, and the cells of floor that the map is played on."""
    tester = LinkTester(level)
    return tester, FloorSamples(level, tester).in_play(node.place for node in level.nodes)
