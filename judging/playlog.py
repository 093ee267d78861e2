"""The play log of the ICE paper (Thawonmas, Murakami and Sato 2011, IV-A): how an opponent moves relative to us."""

from collections.abc import Mapping
from math import dist, inf

import attrs

Position = tuple[float, float, float]

# Another opponent takes over as the target when nearer than this share of the target's distance.
_TAKEOVER = 2 / 3
# Sightings more seconds apart than this have lost updates between them, which is a gap in sight.
_MAX_INTERVAL = 1.0


@attrs.define
class Sample:
    """Two successive sightings of an opponent, the second at `t`, `interval` seconds after the first.

    `distance` and `weapon` are the paper's x1 and x2, as of the first sighting. `approach` is x3: how far the
    opponent moved, positive if that took it nearer to where we stood, so that our own movement plays no part.
    """

    t: float
    opponent: str
    distance: float
    weapon: str
    approach: float
    interval: float


class PlayLogger:
    """Makes one observer's play log, by following the opponent that the observer is taken to be fighting."""

    def __init__(self) -> None:
        self.target: str | None = None
        self._sighting: tuple[float, Position, Position, str, float] | None = None

    def observe(self, t: float, position: Position, opponents: Mapping[str, tuple[Position, str]]) -> Sample | None:
        """Call at each update, also with nobody in sight. `opponents` gives each visible one's place and weapon."""
        target, distance = self._choose_target(position, opponents)
        previous = self._sighting if target == self.target else None
        self.target = target
        if target is None:
            self._sighting = None
            return None
        place, weapon = opponents[target]
        self._sighting = (t, position, place, weapon, distance)
        if previous is None:
            return None
        then, our_place, their_place, their_weapon, gap = previous
        if not 0 < t - then <= _MAX_INTERVAL:
            return None
        moved = dist(their_place, place)
        approach = moved if dist(our_place, place) < gap or not moved else -moved
        return Sample(t, target, gap, their_weapon, approach, t - then)

    def interrupt(self, opponent: str | None = None) -> None:
        """Call when `opponent` dies or, with None, when the observer does: a respawn is not a movement."""
        if opponent is None or opponent == self.target:
            self.target = self._sighting = None

    def _choose_target(
        self, position: Position, opponents: Mapping[str, tuple[Position, str]]
    ) -> tuple[str | None, float]:
        nearest, least, to_target = None, inf, inf
        for name, (place, _) in opponents.items():
            distance = dist(position, place)
            if distance < least:
                nearest, least = name, distance
            if name == self.target:
                to_target = distance
        if to_target == inf or least < _TAKEOVER * to_target:
            return nearest, least
        return self.target, to_target
