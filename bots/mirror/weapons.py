"""Chooses a weapon, and fires it only at a target that the bot already faces."""

from tourney.agent import Bot, Opponent, Weapon

from .cues import degrees_off

_FIRES_WITHIN, _POINT_BLANK = 3500.0, 300.0
_DEGREES, _DEGREES_WITH_SPLASH, _DEGREES_POINT_BLANK = 14.0, 18.0, 26.0
_KEEPS_WEAPON_FOR = 2.0  # a switch costs a third of this


class MirrorWeapons:
    """Holds the best weapon for the target's distance, and works the trigger."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._reconsider_at = 0.0
        self._range: float | None = None  # of the last target seen, so that losing sight causes no switch

    def engage(self, target: Opponent | None) -> bool:
        """Fires if it has a shot at the target, and returns whether it does."""
        bot = self._bot
        if target and target.visible:
            self._range = bot.distance_to(target)
        self._choose_weapon()
        if target and target.visible and self._has_shot(target):
            bot.shoot(target)
            return True
        bot.hold_fire()
        return False

    def _choose_weapon(self) -> None:
        inventory, now = self._bot.inventory, self._bot.world.time
        if now >= self._reconsider_at or inventory.current not in inventory.loaded():
            best = inventory.best(self._range)
            self._bot.switch_to(best)
            if best is not inventory.current:
                self._reconsider_at = now + _KEEPS_WEAPON_FOR

    def _has_shot(self, target: Opponent) -> bool:
        bot, weapon = self._bot, self._bot.inventory.current
        distance, off = bot.distance_to(target), degrees_off(bot.me, target)
        if weapon is None or (weapon is Weapon.SHIELD_GUN and (distance > _POINT_BLANK or bot.me.firing)):
            return False  # the Shield Gun strikes when the trigger is let go
        if distance <= _POINT_BLANK:
            return off <= _DEGREES_POINT_BLANK
        allowed = _DEGREES_WITH_SPLASH if weapon.facts.modes[0].splash_radius else _DEGREES
        return distance < _FIRES_WITHIN and off <= allowed
