"""Moves the mouse and works the trigger by the learned model, corrected for play.

The corrections are the same for every model. They were chosen in the arena, for a low score in the fight test at an
even share of the frags against `hunter`.
"""

import math

import numpy as np

from tourney.agent import UNITS_PER_DEGREE, Bot
from tourney.agent.bot import COMMON_SKILL

from .features import ASIDE, RECORDER_SIZE, AimFeatures, Gun, Look, Sighting, Stroke, miss_after, squashed
from .mixture import MOVEMENTS, draw_stroke
from .model import FINE_STEP, FightingModel

# Looseness wanders about a mean. The recordings' mean, 0, includes shots at people behind walls.
_LOOSENESS, _LOOSENESS_A_SKILL, _LOOSENESS_SPREAD, _LOOSENESS_LASTS = -1.25, -0.25, 0.8, 2.5
# While no shot can come of it, the aim is looser, and the mouse has higher log odds of resting.
_IDLE_LOOSENESS, _IDLE_RESTING, _RESTING = 2.0, 0.45, 0.15
_SLOW_GUN, _RELOADING = 0.5, 0.5  # seconds between shots, and the share of those for which it is idle
# Log odds of firing. The recordings show neither walls nor what lag hid, so they understate how people pick shots.
_EAGERNESS, _ON_TARGET, _A_WIDTH_OFF, _MOST_WIDTHS = 2.0, 7.0, -4.0, 3.0
_FAR_ROUND, _HURRY = 50.0, -1.5  # degrees, and looseness. People who faced so far away had often not yet noticed.
_STEADINESS = 0.55  # much of a recorded turn's spread follows what the network cannot see, and is noise when drawn
_FORESIGHT = 0.06  # seconds. People seem to trail their targets by the lag of the network that they played over.
_STEEPEST = 80.0


class Aim:
    """One life's aim. It draws a stroke for each `step`, and deals them out over spans of any length."""

    def __init__(self, bot: Bot, model: FightingModel, step: float, style: list[float], skill: float) -> None:
        self._bot, self._network, self._step = bot, model.networks[step], step
        self._features = AimFeatures(step)
        self._fixed_inputs = [0.0] * RECORDER_SIZE + [math.sinh(each) for each in style]  # which undoes `squashed`
        self._usual_looseness = self._looseness = _LOOSENESS + _LOOSENESS_A_SKILL * (skill - COMMON_SKILL)
        self._widest = bot.fastest_turn / UNITS_PER_DEGREE * step
        self._stroke, self._left = Stroke(0.0, 0.0), 0.0

    def move(
        self, now: float, seconds: float, view: tuple[float, float], target: Sighting, look: Look, gun: Gun,
        may_fire: bool = False, turn: float | None = None,
    ) -> Stroke:  # fmt: skip
        """The mouse's whole movement in the next `seconds`, from this yaw and pitch. A `turn` that is given is kept."""
        (x, y, z), velocity, step = self._bot.me.position, self._bot.me.velocity, self._step
        given = None if turn is None else turn * step / seconds
        passed, turned, tilted, fires = 0.0, 0.0, 0.0, False
        while passed < seconds - 1e-6:
            if self._left < 1e-6:
                later = passed + _FORESIGHT
                own = Sighting(now + later, (x + velocity[0] * later, y + velocity[1] * later, z), velocity)
                self._stroke = self._draw(own, view[0] + turned, view[1] + tilted, target, look, gun, may_fire, given)
                self._features.note(self._stroke, look)
                self._left = step
            part, stroke = min(self._left, seconds - passed), self._stroke
            turned, tilted = turned + stroke.turn * part / step, tilted + stroke.tilt * part / step
            passed, self._left, fires = passed + part, self._left - part, fires or stroke.fires
        return Stroke(turned if turn is None else turn, tilted, fires and may_fire)

    def note(self, turn: float, tilt: float) -> None:
        """Tells it of a step in which something else moved the mouse."""
        self._features.note(Stroke(turn, tilt), Look.TRAVEL)

    def _draw(
        self, own: Sighting, yaw: float, pitch: float, target: Sighting, look: Look, gun: Gun, may_fire: bool,
        given: float | None,
    ) -> Stroke:  # fmt: skip
        rng, step, widest = self._bot.random, self._step, self._widest
        is_slow, is_hidden = gun.interval > _SLOW_GUN, own.time - target.time > max(0.5, 2 * self._bot.cycle)
        is_idle = not may_fire or is_hidden or (is_slow and self._features.since_pull < _RELOADING * gun.interval)
        looseness = 0.0 if look else self._next_looseness() + _IDLE_LOOSENESS * is_idle
        features = self._features.describe(own, yaw, pitch, target, look, gun, looseness)
        if look is Look.FIGHT and 2 * abs(features[ASIDE]) > _FAR_ROUND and not is_hidden:
            features[-1] = self._usual_looseness + _HURRY
        outputs = self._network.outputs(squashed(np.array(features + self._fixed_inputs))).tolist()
        outputs[MOVEMENTS] += _IDLE_RESTING if is_idle else _RESTING
        turn, tilt, urge = draw_stroke(outputs, features, step, rng, _STEADINESS, given)
        turn = max(-widest, min(widest, turn))
        tilt = max(-widest, -_STEEPEST - pitch, min(widest, _STEEPEST - pitch, tilt))
        if not is_idle and is_slow:
            share = FINE_STEP / step  # the shot leaves as the step begins
            miss = miss_after(features, turn * share, tilt * share, step, gun)
            urge += _ON_TARGET + _A_WIDTH_OFF * min(_MOST_WIDTHS, miss)
        elif not is_idle:
            urge += _EAGERNESS
        return Stroke(turn, tilt, may_fire and urge > 0)

    def _next_looseness(self) -> float:
        share = self._step / _LOOSENESS_LASTS
        self._looseness += share * (self._usual_looseness - self._looseness)
        self._looseness += self._bot.random.gauss(0, _LOOSENESS_SPREAD * math.sqrt(2 * share))
        return self._looseness
