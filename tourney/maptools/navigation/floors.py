"""The sampled floor as a mesh to walk on: how much room each spot has, and which node is nearest to it."""

import heapq
import math
from collections.abc import Iterable

from tourney.arena.engine.physics.movement import PAD_RADIUS
from tourney.arena.maps.model import Place
from tourney.gamedata.physics import STEP_HEIGHT
from tourney.maptools.navigation.floor_samples import SPACING, Cell, FloorSamples, place_of
from tourney.maptools.navigation.link_tests import BODY_HEIGHT, LinkTester

FAR = 1 << 30
NO_NODE = -1
_DIAGONAL = round(SPACING * math.sqrt(2))  # whole numbers, so that ties fall the same way on every machine


class Floors:
    """The samples where a player can stand upright, numbered as spots. Every list here is indexed by spot."""

    def __init__(self, samples: FloorSamples, tester: LinkTester, cells: Iterable[Cell]) -> None:
        self._samples = samples
        upright = [cell for cell in sorted(cells) if cell[3] - cell[2] >= BODY_HEIGHT]
        usable = [cell for cell in upright if not tester.pad_at(place_of(cell), PAD_RADIUS + SPACING / 2)]
        usable = [cell for cell in usable if not tester.lift_at(place_of(cell))]
        self._spots = {cell: spot for spot, cell in enumerate(usable)}
        self.places = [place_of(cell) for cell in usable]
        straight = [[self._spots[other] for other in samples.steps(cell) if other in self._spots] for cell in usable]
        self.neighbours = [_with_diagonals(spot, straight) for spot in range(len(usable))]

        # A body overhangs a ledge but stops short of a wall, so the last spot before a wall has more room.
        edges = {
            spot: 0 if any(other[2] < cell[2] - STEP_HEIGHT for other in samples.beside[cell]) else SPACING
            for spot, cell in enumerate(usable)
            if len(self.neighbours[spot]) < 8
        }
        self.room = [FAR] * len(usable)
        self._relax(self.room, edges)
        self.distance = [FAR] * len(usable)  # on foot, to the nearest node
        self.nearest = [NO_NODE] * len(usable)

    def spot_at(self, place: Place) -> int | None:
        cell = self._samples.cell_at(place)
        return self._spots.get(cell) if cell else None

    def claim(self, node: int, place: Place) -> None:
        """Makes a new node the nearest one of every spot that is closer to it on foot than to any other."""
        spot = self.spot_at(place)
        if spot is not None:
            for nearer in self._relax(self.distance, {spot: 0}):
                self.nearest[nearer] = node

    def is_midway(self, spot: int) -> bool:
        """Whether this spot is on the middle line of its corridor, bridge or room."""
        return sum(self.room[other] > self.room[spot] for other, _ in self.neighbours[spot]) <= 1

    def _relax(self, distances: list[int], seeds: dict[int, int]) -> list[int]:
        """Lowers `distances` to those from the seeds, and gives the spots that changed."""
        waiting, changed = sorted((distance, spot) for spot, distance in seeds.items()), []
        while waiting:
            distance, spot = heapq.heappop(waiting)
            if distance < distances[spot]:
                distances[spot] = distance
                changed.append(spot)
                for other, step in self.neighbours[spot]:
                    if distance + step < distances[other]:
                        heapq.heappush(waiting, (distance + step, other))
        return changed


def _with_diagonals(spot: int, straight: list[list[int]]) -> list[tuple[int, int]]:
    """A diagonal neighbour is one that is two steps away by two routes."""
    second = [far for near in straight[spot] for far in straight[near] if far != spot]
    diagonal = {far for far in second if second.count(far) > 1}
    return [(near, SPACING) for near in straight[spot]] + [(far, _DIAGONAL) for far in sorted(diagonal)]
