"""How human one opponent seems to the stand-in, by the cues that BotPrize's judges said gave bots away."""

import math
import random

from tourney.agent import UNITS_PER_DEGREE, Me, Opponent, Weapon, bearing, turn_between

from .temperament import Temperament

# For each cue: the usual share of the time, which is no evidence, and the weight of twice that. Positive is human.
CUES = {
    "stops to watch": (0.04, 0.3),
    "draws the judging gun": (0.05, 0.3),
    "jumps": (0.15, 0.15),
    "strafes": (0.25, 0.2),
    "never misses": (0.15, -0.25),
    "runs straight at its target": (0.15, -0.25),
    "stands still under fire": (0.05, -0.15),
    "runs backwards": (0.12, -0.1),
    "turns abruptly": (0.06, -0.1),
}
_INSIGHT = 0.4  # set so that verdicts are right about as often as those of BotPrize's judges
_TOO_FAR_TO_TELL = 2500.0
_STILL = 50.0
_DEAD_ON, _FACING = 1.0 * UNITS_PER_DEGREE, 25 * UNITS_PER_DEGREE
_ABRUPT = 60 * UNITS_PER_DEGREE  # between two batches
_HALF_CONVINCED_AFTER = 3.0  # seconds in view


class Impression:
    """The time for which one opponent has shown each cue, and a random hunch about them."""

    def __init__(self, temperament: Temperament, rng: random.Random) -> None:
        self.seconds = 0.0  # in view, and near enough
        self._temperament, self._rng = temperament, rng
        self._hunch = rng.gauss(0, temperament.whim)
        self._shown = dict.fromkeys(CUES, 0.0)
        self._yaw, self._seen_at = 0.0, -math.inf

    def observe(self, other: Opponent, me: Me, cycle: float) -> None:
        if math.dist(me.position, other.position) > _TOO_FAR_TO_TELL:
            return
        self.seconds += cycle
        shown, (vx, vy, _) = self._shown, other.velocity
        off_me = abs(turn_between(other.yaw, bearing(other.position, me.position)))
        judging = other.weapon is Weapon.LINK_GUN
        attacking = other.firing and not judging
        if judging:
            shown["draws the judging gun"] += cycle
        if other.airborne:
            shown["jumps"] += cycle
        if attacking and off_me < _DEAD_ON:
            shown["never misses"] += cycle
        if math.hypot(vx, vy) < _STILL:
            shown["stands still under fire" if attacking else "stops to watch"] += cycle
        else:
            sideways = abs(turn_between(other.yaw, bearing((0, 0, 0), other.velocity))) / UNITS_PER_DEGREE
            if sideways > 140:
                shown["runs backwards"] += cycle
            elif sideways > 40:
                shown["strafes"] += cycle
            elif attacking and off_me < _FACING:
                shown["runs straight at its target"] += cycle
        if other.seen_at - self._seen_at < 1.5 * cycle and abs(turn_between(self._yaw, other.yaw)) > _ABRUPT:
            shown["turns abruptly"] += cycle
        self._yaw, self._seen_at = other.yaw, other.seen_at

    def redraw_hunch(self) -> None:
        self._hunch = 0.8 * self._hunch + 0.6 * self._rng.gauss(0, self._temperament.whim)

    def opinion(self) -> float:
        """Above zero is human. Beyond one either way is fairly sure."""
        evidence = 0.0
        for cue, (usual, weight) in CUES.items():
            excess = self._shown[cue] / max(self.seconds, 1e-9) / usual - 1
            evidence += weight * self._temperament.beliefs[cue] * min(1.5, excess)
        weight = self.seconds / (self.seconds + _HALF_CONVINCED_AFTER)
        return self._temperament.trust + self._hunch + _INSIGHT * evidence * weight
