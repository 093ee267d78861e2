"""Finds the nearest place to a point where a player has room to stand, clear of walls, ledges, pads and lifts."""

import math
from collections.abc import Iterable, Iterator

from tourney.arena.engine.physics.movement import PAD_RADIUS
from tourney.arena.maps.model import Place
from tourney.maptools.navigation.link_tests import LinkTester

OFF_PADS = PAD_RADIUS + 56  # how far from a pad's centre anything else must be
_OFF_LIFTS = 48.0
_ELBOW_ROOM = 28.0
_FARTHEST = 160
_COMPASS = [(math.cos(eighth * math.tau / 8), math.sin(eighth * math.tau / 8)) for eighth in range(8)]


def places_around(tester: LinkTester, place: Place, farthest: int = _FARTHEST, step: int = 16) -> Iterator[Place]:
    """Where a player can stand with room on every side, the nearest first."""
    ring = [(0.0, 0.0), *((x * far, y * far) for far in range(step, farthest + 1, step) for x, y in _COMPASS)]
    for dx, dy in ring:
        spot = tester.footing((round(place[0] + dx), round(place[1] + dy), place[2]), 60)
        if (
            spot
            and _is_roomy(tester, spot)
            and not tester.pad_at(spot, OFF_PADS)
            and not tester.lift_at(spot, _OFF_LIFTS)
        ):
            yield spot


def _is_roomy(tester: LinkTester, place: Place) -> bool:
    x, y, z = place
    return all(tester.footing((x + dx * _ELBOW_ROOM, y + dy * _ELBOW_ROOM, z)) for dx, dy in _COMPASS)


def settle(tester: LinkTester, place: Place, others: Iterable[Place] = (), apart: float = 0.0) -> Place | None:
    """The nearest such place that is at least `apart` from all the `others`, if there is one."""
    near = [other for other in others if math.dist(other, place) < 2 * _FARTHEST + apart]
    return next((spot for spot in places_around(tester, place) if all(math.dist(spot, o) >= apart for o in near)), None)
