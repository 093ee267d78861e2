"""Limits the stand-in's steering to what a mouse and four keys can do."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, ahead, bearing, elevation, turn_between
from tourney.gamedata.physics import EYE_BELOW_TOP, HALF_HEIGHT, TURN_RATE

from .temperament import Temperament

KEY_ANGLE = 45 * UNITS_PER_DEGREE
_FLICK_FROM = 12 * UNITS_PER_DEGREE
_SLOWEST_RATE = 600.0
_RATE_STEP = 1.3  # rates are rounded up to a power of this, so that most strokes need no new setting
_WOBBLE_MEMORY = 0.6


class MouseAndKeys:
    """Turns the view in imprecise strokes, and runs only in one of eight directions from the view."""

    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self.yaw = 0.0  # where the view will be at the next think
        self._bot, self._temperament = bot, temperament
        self._wobble_yaw = self._wobble_pitch = 0.0

    def rest(self) -> None:
        me = self._bot.me
        self.yaw = me.yaw
        self._bot.turn_to(me.yaw, me.pitch)

    def turn(self, yaw: float, pitch: float) -> None:
        """One stroke, spread over the cycle. A wide one tends to fall short, and leaves a correction for the next."""
        bot, me = self._bot, self._bot.me
        turn = turn_between(me.yaw, yaw)
        if abs(turn) > _FLICK_FROM:
            turn *= bot.random.gauss(0.92, 0.09)
        widest = TURN_RATE * bot.cycle
        turn = max(-widest, min(widest, turn))
        rate = max(abs(turn), abs(pitch - me.pitch)) / bot.cycle
        bot.limit_turning(_RATE_STEP ** math.ceil(math.log(max(rate, _SLOWEST_RATE), _RATE_STEP)))
        self.yaw = me.yaw + turn
        bot.turn_to(self.yaw, pitch)

    def track(self, position: Vec, velocity: Vec, lead_seconds: float = 0.0, raise_by: float = 0.0) -> None:
        """Aims where the target should be when the stroke ends. The aim lags a moving target, and misses a swerve."""
        me, cycle, gauss = self._bot.me, self._bot.cycle, self._bot.random.gauss
        seconds = (cycle + lead_seconds) * self._temperament.anticipation
        spot = position[0] + velocity[0] * seconds, position[1] + velocity[1] * seconds, position[2] + raise_by
        (x, y, z), (vx, vy, _) = me.position, me.velocity
        eye = x + vx * cycle, y + vy * cycle, z + HALF_HEIGHT - EYE_BELOW_TOP
        shake = self._temperament.wobble_degrees * UNITS_PER_DEGREE * math.sqrt(1 - _WOBBLE_MEMORY**2)
        self._wobble_yaw = self._wobble_yaw * _WOBBLE_MEMORY + gauss(0, shake)
        self._wobble_pitch = self._wobble_pitch * _WOBBLE_MEMORY + gauss(0, shake * 0.6)
        self.turn(bearing(eye, spot) + self._wobble_yaw, elevation(eye, spot) + self._wobble_pitch)

    def place_by_keys(self, heading: float, distance: float = 250.0) -> Vec:
        """A place in whichever of the eight key directions is nearest to this heading."""
        keys = round(turn_between(self.yaw, heading) / KEY_ANGLE)
        return ahead(self._bot.me.position, self.yaw + keys * KEY_ANGLE, distance)
