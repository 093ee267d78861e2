"""Finds room for the source's points in the solids that were made."""

import math
from collections.abc import Iterable, Iterator

from tourney.agent.physics import FULL_TURN, HALF_HEIGHT
from tourney.agent.space import ahead
from tourney.arena.engine.movement import PAD_RADIUS
from tourney.arena.engine.rays import trace
from tourney.arena.maps.model import Place
from tourney.arena.maps.trials import Trials

OFF_PADS = PAD_RADIUS + 56
_ELBOW_ROOM = 28.0
_FARTHEST = 160
_COMPASS = [(math.cos(eighth * math.tau / 8), math.sin(eighth * math.tau / 8)) for eighth in range(8)]


def places_around(trials: Trials, place: Place, farthest: int = _FARTHEST, step: int = 16) -> Iterator[Place]:
    """Where a player can stand with room on every side, the nearest first."""
    ring = [(0.0, 0.0), *((x * far, y * far) for far in range(step, farthest + 1, step) for x, y in _COMPASS)]
    for dx, dy in ring:
        spot = trials.footing((round(place[0] + dx), round(place[1] + dy), place[2]), 60)
        if spot and _is_roomy(trials, spot) and not trials.pad_at(spot, OFF_PADS):
            yield spot


def _is_roomy(trials: Trials, place: Place) -> bool:
    x, y, z = place
    return all(trials.footing((x + dx * _ELBOW_ROOM, y + dy * _ELBOW_ROOM, z)) for dx, dy in _COMPASS)


def settle(trials: Trials, place: Place, others: Iterable[Place] = (), apart: float = 0.0) -> Place | None:
    near = [other for other in others if math.dist(other, place) < 2 * _FARTHEST + apart]
    return next((spot for spot in places_around(trials, place) if all(math.dist(spot, o) >= apart for o in near)), None)


def best_view(trials: Trials, place: Place) -> int:
    """The yaw at which a player sees farthest."""
    centre = (place[0], place[1], place[2] + HALF_HEIGHT)
    yaws = range(0, FULL_TURN, FULL_TURN // 16)
    return max(yaws, key=lambda yaw: round(trace(trials.terrain, centre, ahead(centre, yaw, 4000.0))[0], 3))
