"""Limits the stand-in's steering to what a mouse and four keys can do."""

import math
from collections import deque

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, Weapon, ahead, bearing, elevation, turn_between
from tourney.gamedata.physics import TURN_RATE

from ..imitation.aim import Aim
from ..imitation.features import Look, Sighting
from ..imitation.guns import gun_of, set_trigger
from ..imitation.model import shipped_fighting
from .temperament import Temperament

KEY_ANGLE = 45 * UNITS_PER_DEGREE
_FLICK_FROM = 12 * UNITS_PER_DEGREE
_WATCHING_ERRORS, _LETS_DRIFT = (4 * UNITS_PER_DEGREE, 3 * UNITS_PER_DEGREE), 12 * UNITS_PER_DEGREE
_SLOWEST_RATE = 600.0
_RATE_STEP = 1.3  # rates are rounded up to a power of this, so that most strokes need no new setting
_REACHED_WITHIN = 2.0  # since the server rounds angles


class MouseAndKeys:
    """Steers in one stroke a cycle, aims in one for each update, and runs in one of eight directions from the view."""

    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self.yaw = 0.0  # where the view will be at the next think
        self._bot, self._temperament = bot, temperament
        self._views = deque[tuple[float, float, bool]]()  # yaw, pitch and trigger, from the stroke under way on
        self._fires_alt: bool | None = None  # None while the trigger is not the aim's to work
        self.on_spawn()

    def on_spawn(self) -> None:
        self._pitch = 0.0  # which the server reports too coarsely to aim by
        self.drop_strokes()
        self._aim = Aim(self._bot, shipped_fighting(), self._temperament.aim_style, self._temperament.aim_skill)

    def rest(self) -> None:
        self._steer(0.0, 0.0)

    def turn(self, yaw: float, pitch: float) -> None:
        """A wide stroke tends to fall short, and leaves a correction for the next."""
        bot, me = self._bot, self._bot.me
        turn = turn_between(me.yaw, yaw)
        if abs(turn) > _FLICK_FROM:
            turn *= bot.random.gauss(0.92, 0.09)
        widest = TURN_RATE * bot.cycle
        self._steer(max(-widest, min(widest, turn)), pitch - self._pitch)

    def watch(self, target: Sighting) -> None:
        """Steers the view after someone. The learned aim is kept for attacks, since it would slow a rehearsal down."""
        bot, (seen_at, (x, y, z), (vx, vy, _)) = self._bot, target
        age = bot.world.time - seen_at + bot.cycle / 2
        here, there = bot.me.position, (x + vx * age, y + vy * age, z)
        aside, above = (bot.random.gauss(0, spread) for spread in _WATCHING_ERRORS)
        yaw = bearing(here, there) + aside
        if abs(turn_between(bot.me.yaw, yaw)) < bot.random.expovariate(1 / _LETS_DRIFT):
            self.rest()
        else:
            self.turn(yaw, (self._pitch + elevation(here, there)) / 2 + above)

    def _steer(self, turn: float, tilt: float) -> None:
        """Spreads it over the cycle."""
        bot = self._bot
        self._aim.note(turn / UNITS_PER_DEGREE, tilt / UNITS_PER_DEGREE, bot.cycle)
        if rate := max(abs(turn), abs(tilt)) / bot.cycle:
            bot.limit_turning(_RATE_STEP ** math.ceil(math.log(max(rate, _SLOWEST_RATE), _RATE_STEP)))
        self.yaw, self._pitch = bot.me.yaw + turn, self._pitch + tilt
        bot.turn_to(self.yaw, self._pitch)

    def aim(self, target: Sighting, may_fire: bool, alt: bool) -> None:
        """Begins a cycle of the learned aim, which also works the trigger if it `may_fire`."""
        bot = self._bot
        self.yaw, pitch, self._fires_alt = bot.me.yaw, self._pitch, alt if may_fire else None
        view = self.yaw / UNITS_PER_DEGREE, pitch / UNITS_PER_DEGREE
        gun = gun_of(bot.inventory.current or Weapon.ASSAULT_RIFLE, alt)
        self.drop_strokes()
        strokes = self._aim.strokes(bot.world.time, bot.cycle, view, target, Look.FIGHT, gun, may_fire)
        for turn, tilt, fires in strokes:
            self.yaw, pitch = self.yaw + turn * UNITS_PER_DEGREE, pitch + tilt * UNITS_PER_DEGREE
            self._views.append((self.yaw, pitch, fires))
        while self.has_strokes_left and self._views[-1] == self._views[-2]:  # a last rest needs no update
            self._views.pop()
        bot.limit_turning(bot.fastest_turn)
        self._begin_stroke()

    @property
    def has_strokes_left(self) -> bool:
        return len(self._views) > 1

    def drop_strokes(self) -> None:
        self._views.clear()

    def on_update(self) -> None:
        """Begins the next stroke if the last is done, which it is not at an update that came with the batch."""
        if abs(turn_between(self._bot.me.yaw, self._views[0][0])) < _REACHED_WITHIN:
            self._views.popleft()
            self._begin_stroke()

    def _begin_stroke(self) -> None:
        bot, (yaw, self._pitch, fires) = self._bot, self._views[0]
        bot.turn_to(yaw, self._pitch)
        if self._fires_alt is not None:
            set_trigger(bot, fires, self._fires_alt)

    def place_by_keys(self, heading: float, distance: float = 250.0) -> Vec:
        """A place in whichever of the eight key directions is nearest to this heading."""
        keys = round(turn_between(self.yaw, heading) / KEY_ANGLE)
        return ahead(self._bot.me.position, self.yaw + keys * KEY_ANGLE, distance)
