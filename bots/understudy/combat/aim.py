"""Aims as a person does with a mouse."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, bearing, elevation
from tourney.agent.bot import COMMON_SKILL
from tourney.gamedata.physics import EYE_BELOW_TOP, HALF_HEIGHT

from ..acts import STEP, wrapped
from ..movement.actuator import Actuator
from .awareness import DelayedSighting

_GAIN, _FASTEST, _QUICKENS_BY = 0.6, 50.0, 22.0  # degrees a step
_STROKE_NOISE = 0.12  # a share of the stroke: big movements are the inexact ones
_TREMOR, _TREMOR_MEMORY = 0.8, 0.8  # degrees, at the common skill
_LONGEST_GUESS = 1.2  # seconds


class Aim:
    """Follows a target's motion, closes a share of the remaining error in each step, and shakes a little."""

    def __init__(self, bot: Bot, actuator: Actuator) -> None:
        self.error = 180.0  # as it seems to the bot, in degrees, once the stroke is made
        self._bot, self._actuator = bot, actuator
        self._tremor = 0j

    def stroke_to(self, yaw: float, pitch: float, last_turn: float, drift: float = 0.0) -> tuple[float, float]:
        """The turn and tilt of one step. The wanted `yaw` is that at the step's end, and has moved by `drift`."""
        bot, actuator, gauss = self._bot, self._actuator, self._bot.random.gauss
        shake = _TREMOR * 0.8 ** (bot.skill - COMMON_SKILL) * math.sqrt(1 - _TREMOR_MEMORY**2)
        self._tremor = self._tremor * _TREMOR_MEMORY + complex(gauss(0, shake), gauss(0, shake * 0.6))
        off, low = wrapped(yaw + self._tremor.real - actuator.yaw), pitch + self._tremor.imag - actuator.pitch
        most = min(_FASTEST, abs(last_turn) + _QUICKENS_BY)
        turn = max(-most, min(most, drift + _GAIN * (off - drift))) * gauss(1, _STROKE_NOISE)
        tilt = max(-most, min(most, _GAIN * low)) * gauss(1, _STROKE_NOISE)
        self.error = math.hypot(off - turn, low - tilt)
        return turn, tilt

    def follow(
        self, seen: DelayedSighting, now: float, last_turn: float, lead: float = 0.0, above: float = 0.0
    ) -> tuple[float, float]:
        """Assumes that the target runs on as it did when last seen, so one that swerves is missed."""
        eye, spot = self._line(seen, now, STEP, lead)
        yaw, before = (bearing(*line) / UNITS_PER_DEGREE for line in ((eye, spot), self._line(seen, now, 0, lead)))
        pitch = elevation(eye, (spot[0], spot[1], spot[2] + above)) / UNITS_PER_DEGREE
        return self.stroke_to(yaw, pitch, last_turn, wrapped(yaw - before))

    def _line(self, seen: DelayedSighting, now: float, later: float, lead: float) -> tuple[Vec, Vec]:
        me, seconds = self._bot.me, min(now - seen.time, _LONGEST_GUESS) + later + lead
        (x, y, z), (vx, vy, _) = me.position, me.velocity
        (far_x, far_y, far_z), (far_vx, far_vy, _) = seen.position, seen.velocity
        eye = x + vx * later, y + vy * later, z + HALF_HEIGHT - EYE_BELOW_TOP
        return eye, (far_x + far_vx * seconds, far_y + far_vy * seconds, far_z)
