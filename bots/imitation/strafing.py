"""The feet in a fight: how long people run to one side, and how far they close in or back off meanwhile."""

import math
from typing import Any

import attrs

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, bearing, flat_distance, turn_between
from tourney.files.versioned_json import numbers

from .dense_network import Floats

BEAT, BEATS = 0.1, 20  # seconds, and the number of ages that a run can have
SLANTS = (-67.5, -45.0, -22.5, 0.0, 22.5, 45.0, 67.5)  # degrees from straight across; positive closes in
RANGES = (0.6, 1.0, 1.6)  # the borders of near and far, as shares of the usual distance for the weapon
_TOO_SHORT = 110.0
_STEEPEST = 45.0  # the server's aim hardly misses anyone who runs straighter at it, or away
# The recorded slants hardly depend on the distance, so a lean of up to this many degrees holds the weapon's range.
_LEAN, _LEANS_TO, _FULL_LEAN_AT = 35.0, 0.6, 300.0


@attrs.frozen(eq=False)
class Rhythm:
    """Tables of shares, counted while people fought on the ground."""

    stops: Floats  # by age, for a run and for a stand: the share that end within the next beat
    next_sides: Floats  # after a run: to the other side, or a stand
    slants: Floats  # by range, the share of each of SLANTS

    def as_json(self) -> dict[str, Any]:
        return {name: table.round(3).tolist() for name, table in attrs.asdict(self).items()}

    @staticmethod
    def from_json(content: Any) -> "Rhythm":
        shapes = {"stops": (2, BEATS), "next_sides": (1, 2), "slants": (len(RANGES) + 1, len(SLANTS))}
        tables = {}
        for name, (rows, columns) in shapes.items():
            table = numbers(content.get(name) if isinstance(content, dict) else None, name, columns, limit=1)
            if len(table) != rows or table.min() <= 0:
                raise ValueError(f"{name} must have {rows} rows of shares above 0")
            tables[name] = table
        return Rhythm(**tables)


class Strafing:
    """Picks the place to run to, in the learned rhythm. Places are on the map's graph, so it keeps off ledges."""

    def __init__(self, bot: Bot, rhythm: Rhythm) -> None:
        self.side = bot.random.choice((-1, 1))
        self._bot, self._rhythm = bot, rhythm
        self._slant: float | None = None  # None stands still
        self._place: Vec | None = None
        self._until = -math.inf

    def on_wall(self) -> None:
        self._until = -math.inf

    def place(self, enemy: Vec, liked_distance: float, now: float) -> Vec | None:
        """None is to stand still."""
        bot, here = self._bot, self._bot.me.position
        if now >= self._until:
            self._begin(math.dist(here, enemy) / liked_distance, now)
        if self._slant is not None and (not self._place or flat_distance(here, self._place) < _TOO_SHORT):
            too_far = (math.dist(here, enemy) - _LEANS_TO * liked_distance) / _FULL_LEAN_AT
            slant = self._slant + _LEAN * max(-1.0, min(1.0, too_far))
            wanted = bearing(here, enemy) + self.side * (90 - max(-_STEEPEST, min(_STEEPEST, slant))) * UNITS_PER_DEGREE
            places = [place for place in bot.world.graph.places_near(here) if flat_distance(here, place) > _TOO_SHORT]
            self._place = min(places, key=lambda place: abs(turn_between(wanted, bearing(here, place))), default=None)
        return self._place

    def _begin(self, distance: float, now: float) -> None:
        rng, rhythm = self._bot.random, self._rhythm
        stands = self._slant is not None and rng.random() < rhythm.next_sides[0, 1]
        self._slant = self._place = None
        if not stands:
            self.side = -self.side
            [self._slant] = rng.choices(SLANTS, rhythm.slants[sum(distance > each for each in RANGES)].tolist())
        stops, beats = rhythm.stops[int(stands)].tolist(), 1
        while rng.random() > stops[min(beats, BEATS) - 1]:
            beats += 1
        self._until = now + (beats - 0.5) * BEAT
