"""Tracks the understudy's progress along its route."""

import math
from collections.abc import Sequence

from tourney.agent import Me, Vec, flat_distance
from tourney.agent.navigation.graph import Gait, Link

from .polyline import locate, places_ahead

_PASSED_WITHIN, _CUT_WITHIN = 45.0, 140.0
_OFF_COURSE, _OFF_FLOOR = 260.0, 90.0
NO_JUMP_GAITS = (Gait.WALK, Gait.DROP)


class Itinerary:
    """The route ahead, as links of the map's graph. It is followed loosely, and extended before it runs out."""

    def __init__(self, me: Me) -> None:
        self.links: list[Link] = []  # those still to finish
        self._me = me

    @property
    def length(self) -> float:
        return sum(link.length for link in self.links) - (self._locate(0)[0] if self.links else 0)

    def ahead(self, distances: Sequence[float]) -> list[Vec]:
        if not self.links:
            return [self._me.position] * len(distances)
        corners = [self.links[0].start.position, *(link.end.position for link in self.links)]
        return places_ahead(corners, 0, self._me.position, distances)

    def advance(self) -> None:
        while self.links and self._has_passed():
            del self.links[0]

    def _has_passed(self) -> bool:
        link, me = self.links[0], self._me
        _, left, aside = self._locate(0)
        on_another_floor = not me.airborne and abs(me.position[2] - link.end.position[2]) > _OFF_FLOOR
        if link.gait not in NO_JUMP_GAITS or on_another_floor:
            return False
        if flat_distance(me.position, link.end.position) < _PASSED_WITHIN or left == 0:
            return True
        return left < _CUT_WITHIN and len(self.links) > 1 and self._locate(1)[2] < aside

    def is_lost(self) -> bool:
        """Whether the player has strayed, or fallen to another floor."""
        link, me = self.links[0], self._me
        lowest, highest = sorted((link.start.position[2], link.end.position[2]))
        _, left, aside = self._locate(0)
        on_the_floor = lowest - _OFF_FLOOR < me.position[2] < highest + _OFF_FLOOR and left > 0
        return not me.airborne and (aside > _OFF_COURSE or not on_the_floor)

    def next_jump(self) -> tuple[int, float]:
        """The index of the first link with a jump, jump pad or lift, and the distance to its start."""
        distance = -self._locate(0)[0] if self.links else 0.0
        for index, link in enumerate(self.links):
            if link.gait not in NO_JUMP_GAITS:
                return index, distance
            distance += link.length
        return -1, math.inf

    def _locate(self, index: int) -> tuple[float, float, float]:
        link = self.links[index]
        return locate(link.start.position, link.end.position, self._me.position)
