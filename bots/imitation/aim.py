"""Moves the mouse and works the trigger by the learned model.

The constants are the same for every model. They were chosen in the arena, for a low score in the fight test at an
even share of the frags against `hunter`.
"""

import math
from collections.abc import Iterator

import numpy as np

from tourney.agent import UNITS_PER_DEGREE, Bot
from tourney.agent.bot import COMMON_SKILL

from .features import (
    ASIDE,
    RECORDER_SIZE,
    STROKE,
    AimFeatures,
    Gun,
    Look,
    Sighting,
    Stroke,
    compressed,
    miss_after,
    situation_of,
)
from .mixture import draw_stroke
from .model import FightingModel

# Looseness wanders about a mean, which for the recorded people is 0.
_LOOSENESS, _LOOSENESS_A_SKILL, _LOOSENESS_SPREAD, _LOOSENESS_LASTS = -0.35, -0.25, 1.0, 2.5
_IDLE_LOOSENESS, _CARE = 1.1, -1.2  # added while no shot can come of the aim, and while a slow gun's is due
_SLOW_GUN, _RELOADING = 0.5, 0.5  # seconds between shots, and the share of those for which it is idle
# Log odds of firing. The recordings show neither walls nor what lag hid, so they understate how people pick shots.
_EAGERNESS, _ON_TARGET, _A_WIDTH_OFF, _MOST_WIDTHS = 2.0, 7.0, -4.0, 3.0
_FAR_ROUND, _HURRY = 70.0, -1.5  # degrees, and looseness. People who faced so far away had often not yet noticed.
_STEADINESS = 0.6  # in play, targets vanish and change more abruptly than in training, which already shakes the aim
STEEPEST_PITCH = 80.0
FASTEST_FLICK = 300_000  # as a bot's `fastest_turn`. People's flicks are several times as fast as the common limit.


class Aim:
    """One life's aim. It draws strokes of a fixed length, and deals them out over spans of any length."""

    def __init__(self, bot: Bot, model: FightingModel, style: list[float], skill: float) -> None:
        self._bot, self._network, self._features = bot, model.aim, AimFeatures()
        self._fixed_inputs = [0.0] * RECORDER_SIZE + [math.sinh(each) for each in style]  # which undoes `compressed`
        self._usual_looseness = self._looseness = _LOOSENESS + _LOOSENESS_A_SKILL * (skill - COMMON_SKILL)
        self._widest = bot.fastest_turn / UNITS_PER_DEGREE * STROKE
        self._stroke, self._left = Stroke(0.0, 0.0), 0.0

    def strokes(
        self, now: float, seconds: float, view: tuple[float, float], target: Sighting, look: Look, gun: Gun,
        may_fire: bool = False, turn: float | None = None,
    ) -> Iterator[Stroke]:  # fmt: skip
        """What the mouse does in the next `seconds`, from this yaw and pitch. A `turn` that is given is kept."""
        (x, y, z), velocity = self._bot.me.position, self._bot.me.velocity
        given = None if turn is None else turn * STROKE / seconds
        passed = turned = tilted = 0.0
        while passed < seconds - 1e-6:
            if self._left < 1e-6:
                own = Sighting(now + passed, (x + velocity[0] * passed, y + velocity[1] * passed, z), velocity)
                self._stroke = self._draw(own, view[0] + turned, view[1] + tilted, target, look, gun, may_fire, given)
                self._features.note(self._stroke, look is Look.FIGHT)
                self._left = STROKE
            part = min(self._left, seconds - passed)
            drawn, tilt, fires = self._stroke
            stroke = Stroke(
                (drawn if given is None else given) * part / STROKE, tilt * part / STROKE, fires and may_fire
            )
            turned, tilted, passed = turned + stroke.turn, tilted + stroke.tilt, passed + part
            self._left -= part
            yield stroke

    def note(self, turn: float, tilt: float, seconds: float) -> None:
        """Tells it of a time in which something else moved the mouse."""
        strokes = round(seconds / STROKE)
        each = Stroke(turn / strokes, tilt / strokes)
        for _ in range(strokes):
            self._features.note(each, in_fight=False)

    def _draw(
        self, own: Sighting, yaw: float, pitch: float, target: Sighting, look: Look, gun: Gun, may_fire: bool,
        given: float | None,
    ) -> Stroke:  # fmt: skip
        widest = self._widest
        is_slow, is_hidden = gun.interval > _SLOW_GUN, own.time - target.time > max(0.5, 2 * self._bot.cycle)
        is_idle = not may_fire or is_hidden or (is_slow and self._features.since_pull < _RELOADING * gun.interval)
        looseness = 0.0 if look else self._next_looseness() + (_IDLE_LOOSENESS if is_idle else _CARE * is_slow)
        features = self._features.describe(situation_of(own, target, look, gun), yaw, pitch, looseness)
        if look is Look.FIGHT and 2 * abs(features[ASIDE]) > _FAR_ROUND and not is_hidden:
            features[-1] = self._usual_looseness + _HURRY
        outputs = self._network.outputs(compressed(np.array(features + self._fixed_inputs))).tolist()
        turn, tilt, urge = draw_stroke(outputs, features, self._bot.random, _STEADINESS, given)
        turn = max(-widest, min(widest, turn))
        tilt = max(-widest, -STEEPEST_PITCH - pitch, min(widest, STEEPEST_PITCH - pitch, tilt))
        if not is_idle and is_slow:
            urge += _ON_TARGET + _A_WIDTH_OFF * min(_MOST_WIDTHS, miss_after(features, turn, tilt, gun))
        elif not is_idle:
            urge += _EAGERNESS
        return Stroke(turn, tilt, may_fire and urge > 0)

    def _next_looseness(self) -> float:
        share = STROKE / _LOOSENESS_LASTS
        self._looseness += share * (self._usual_looseness - self._looseness)
        self._looseness += self._bot.random.gauss(0, _LOOSENESS_SPREAD * math.sqrt(2 * share))
        return self._looseness
