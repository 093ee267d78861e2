"""Moves the mouse and works the trigger by the learned model."""

import math

import numpy as np

from tourney.agent import UNITS_PER_DEGREE, Bot
from tourney.agent.bot import COMMON_SKILL

from .features import RECORDER_SIZE, AimFeatures, Gun, Look, Sighting, Stroke, squashed
from .mixture import draw_stroke
from .model import FightingModel

# Looseness wanders about a mean. In the recordings, 0 includes shots at people behind walls, which a bot never takes.
_LOOSENESS, _LOOSENESS_A_SKILL, _LOOSENESS_SPREAD, _LOOSENESS_LASTS = -2.0, -0.25, 0.6, 2.5
_STEEPEST = 80.0
_FORESIGHT = 0.05


class Aim:
    """One life's aim. It draws a stroke for each `step`, and deals them out over spans of any length."""

    def __init__(self, bot: Bot, model: FightingModel, step: float, style: list[float], skill: float) -> None:
        self._bot, self._network, self._step = bot, model.networks[step], step
        self._features = AimFeatures(step)
        self._fixed_inputs = [0.0] * RECORDER_SIZE + [math.sinh(each) for each in style]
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
                self._draw(own, view[0] + turned, view[1] + tilted, target, look, gun, may_fire, given)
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
    ) -> None:  # fmt: skip
        rng, share, widest = self._bot.random, self._step / _LOOSENESS_LASTS, self._widest
        self._looseness += share * (self._usual_looseness - self._looseness)
        self._looseness += rng.gauss(0, _LOOSENESS_SPREAD * math.sqrt(2 * share))
        features = self._features.describe(own, yaw, pitch, target, look, gun, 0.0 if look else self._looseness)
        outputs = self._network.outputs(squashed(np.array(features + self._fixed_inputs))).tolist()
        turn, tilt, fires = draw_stroke(outputs, features, self._step, rng, given)
        tilt = max(-widest, -_STEEPEST - pitch, min(widest, _STEEPEST - pitch, tilt))
        self._stroke, self._left = Stroke(max(-widest, min(widest, turn)), tilt, fires and may_fire), self._step
        self._features.note(self._stroke, look)
