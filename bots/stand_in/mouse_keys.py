"""Limits the stand-in's steering to what a mouse and four keys can do."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, Weapon, ahead, turn_between

from ..imitation.aim import Aim
from ..imitation.features import Look, Sighting
from ..imitation.guns import gun_of
from ..imitation.model import COARSE_STEP, shipped_fighting
from .temperament import Temperament

KEY_ANGLE = 45 * UNITS_PER_DEGREE
_FLICK_FROM = 12 * UNITS_PER_DEGREE
_SLOWEST_RATE = 600.0
_RATE_STEP = 1.3  # rates are rounded up to a power of this, so that most strokes need no new setting


class MouseAndKeys:
    """Turns the view in one stroke a cycle, and runs only in one of eight directions from the view."""

    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self.yaw = 0.0  # where the view will be at the next think
        self._bot, self._temperament = bot, temperament
        self.on_spawn()

    def on_spawn(self) -> None:
        temperament = self._temperament
        self._aim = Aim(self._bot, shipped_fighting(), COARSE_STEP, temperament.aim_style, temperament.aim_skill)

    def rest(self) -> None:
        me = self._bot.me
        self.yaw = me.yaw
        self._aim.note(0.0, 0.0)
        self._bot.turn_to(me.yaw, me.pitch)

    def turn(self, yaw: float, pitch: float) -> None:
        """Steers. A wide stroke tends to fall short, and leaves a correction for the next."""
        bot, me = self._bot, self._bot.me
        turn = turn_between(me.yaw, yaw)
        if abs(turn) > _FLICK_FROM:
            turn *= bot.random.gauss(0.92, 0.09)
        widest = bot.fastest_turn * bot.cycle
        turn, tilt = max(-widest, min(widest, turn)), pitch - me.pitch
        self._aim.note(turn / UNITS_PER_DEGREE, tilt / UNITS_PER_DEGREE)
        self._stroke(turn, tilt)

    def aim(self, target: Sighting, look: Look = Look.FIGHT, may_fire: bool = False, alt: bool = False) -> bool:
        """One stroke of the learned aim. Returns whether it pulls the trigger."""
        bot = self._bot
        view = bot.me.yaw / UNITS_PER_DEGREE, bot.me.pitch / UNITS_PER_DEGREE
        gun = gun_of(bot.inventory.current or Weapon.ASSAULT_RIFLE, alt)
        turn, tilt, fires = self._aim.move(bot.world.time, bot.cycle, view, target, look, gun, may_fire)
        self._stroke(turn * UNITS_PER_DEGREE, tilt * UNITS_PER_DEGREE)
        return fires

    def _stroke(self, turn: float, tilt: float) -> None:
        """Spreads it over the cycle."""
        bot = self._bot
        rate = max(abs(turn), abs(tilt)) / bot.cycle
        bot.limit_turning(_RATE_STEP ** math.ceil(math.log(max(rate, _SLOWEST_RATE), _RATE_STEP)))
        self.yaw = bot.me.yaw + turn
        bot.turn_to(self.yaw, bot.me.pitch + tilt)

    def place_by_keys(self, heading: float, distance: float = 250.0) -> Vec:
        """A place in whichever of the eight key directions is nearest to this heading."""
        keys = round(turn_between(self.yaw, heading) / KEY_ANGLE)
        return ahead(self._bot.me.position, self.yaw + keys * KEY_ANGLE, distance)
