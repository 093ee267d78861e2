"""Which weapon to hold, where to point it, and when to pull the trigger. The server's aim is never used for it."""

import math

from tourney.agent import Bot, Weapon
from tourney.gamedata.physics import GRAVITY, HALF_HEIGHT, RADIUS
from tourney.gamedata.weapons import FireMode, rate

_WORTH_A_SWITCH, _RETHINKS_AFTER = 0.12, (1.0, 3.0)
_LONGEST_LEAD, _FARTHEST = 0.8, 3500.0
_SPRAYED_WITHIN, _AIMED_WITHIN = 7.0, 1.5  # degrees beyond the target's edge
_RAPID = 0.35


class UnderstudyWeapons:
    """Chooses a weapon for the distance, and fires when the aim is close enough for that weapon."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._rethink_at = bot, 0.0

    @property
    def _mode(self) -> FireMode:
        return (self._bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.modes[0]

    def choose(self, distance: float | None) -> None:
        bot, loaded = self._bot, self._bot.inventory.loaded()
        held = bot.inventory.current
        if held in loaded and bot.world.time < self._rethink_at:
            return
        self._rethink_at = bot.world.time + bot.random.uniform(*_RETHINKS_AFTER)
        guns = [weapon for weapon in loaded if weapon is not Weapon.SHIELD_GUN] or loaded
        bot.switch_to(max(guns, key=lambda gun: rate(gun, distance) + _WORTH_A_SWITCH * (gun is held), default=None))

    def allowance(self, distance: float, target_is_above: bool) -> tuple[float, float]:
        """The seconds by which to lead the target, and how far above its centre to aim."""
        mode = self._mode
        flight = distance / mode.speed if mode.speed else 0.0
        if mode.lobbed:
            return min(flight, _LONGEST_LEAD), GRAVITY * flight * flight / 2 - mode.lift * flight
        return min(flight, _LONGEST_LEAD), -HALF_HEIGHT if mode.splash_radius and not target_is_above else 0.0

    def work_trigger(self, error: float, distance: float) -> None:
        bot, mode = self._bot, self._mode
        width = math.degrees(math.atan2(RADIUS + mode.splash_radius / 3, distance))
        if mode.fires_on_release:
            fires = not (bot.me.firing and distance < mode.reach)
        else:
            fires = distance < _FARTHEST and error < width + (
                _SPRAYED_WITHIN if mode.interval < _RAPID else _AIMED_WITHIN
            )
        if fires:
            bot.shoot()
        else:
            bot.hold_fire()
