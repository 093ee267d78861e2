"""Carries out acts with ordinary GameBots commands: CONF RotationRate, TURNTO, MOVE, STOP, JUMP and DODGE."""

import cmath
import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, ahead
from tourney.gamedata.physics import ACCELERATION, AIR_CONTROL

from ..acts import KEY_ANGLE, KEYS_LAG, NO_KEY, STEP, Act, Leap, wrapped

_FAR = 400.0  # a MOVE that is never finished before the next
_SLOWEST_TURN = 0.05  # degrees a step


class Actuator:
    """Sends the commands that have the effect of an act's mouse and keys."""

    def __init__(self, bot: Bot) -> None:
        # The view once all commands have taken effect. The reported view lacks what a late command has yet to turn.
        self.yaw, self.pitch = bot.me.yaw / UNITS_PER_DEGREE, 0.0
        self._bot = bot

    def turn(self, turn: float, tilt: float, seconds: float = STEP) -> None:
        """Spreads the turn over these seconds."""
        me = self._bot.me
        if turn or tilt:
            self.yaw, self.pitch = wrapped(self.yaw + turn), self.pitch + tilt
            left = abs(wrapped(self.yaw - me.yaw / UNITS_PER_DEGREE)), abs(self.pitch - me.pitch / UNITS_PER_DEGREE)
            self._bot.limit_turning(max(*left, _SLOWEST_TURN) * UNITS_PER_DEGREE / seconds)
        # Even at rest, since a tag leaves the view to the server.
        self._bot.turn_to(self.yaw * UNITS_PER_DEGREE, self.pitch * UNITS_PER_DEGREE)

    def step(self, act: Act) -> None:
        """Sends the act's keys and leap. Call it before `turn`."""
        if act.keys == NO_KEY:
            self._bot.stop()
        else:
            self._bot.move(self._toward(act))
        if act.leap is Leap.DODGE and act.keys != NO_KEY:
            self._bot.dodge(self._toward(act))
        elif act.leap in (Leap.JUMP, Leap.DOUBLE_JUMP):
            self._bot.jump(double=act.leap is Leap.DOUBLE_JUMP)

    def _toward(self, act: Act) -> Vec:
        me = self._bot.me
        wish = cmath.rect(1, math.radians(self.yaw + act.turn * (0.5 - KEYS_LAG) + act.keys * KEY_ANGLE))
        flight = complex(*me.velocity[:2])
        if me.airborne and (wish * flight.conjugate()).real > 0:
            # In the air a MOVE steers as hard as it can, where a key would only nudge.
            wish = flight + wish * ACCELERATION * AIR_CONTROL * STEP
        return ahead(me.position, math.degrees(cmath.phase(wish)) * UNITS_PER_DEGREE, _FAR)
