"""Decides where to go between fights: a weapon first, health when hurt, and then the good items in turn."""

import math

from tourney.agent import Bot, Category, Item, Journey, Weapon, ahead

from .temperament import Temperament

_LEFT_ALONE_FOR = 20.0
_LOOKED_AT_WITHIN = 1.0


class StandInGoals:
    """Holds the item that the stand-in is heading for, chosen by its worth and distance."""

    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self._bot, self._temperament = bot, temperament
        self._item: Item | None = None
        self._visited_at: dict[Item, float] = {}
        self._major_items = [item for item in bot.world.items.values() if item.kind.desire >= 0.4]
        self._minor_items = [item for item in bot.world.items.values() if item.kind.desire < 0.4]
        self._is_wandering = False

    @property
    def is_armed(self) -> bool:
        return max(self._bot.inventory.loaded(), default=0) > Weapon.BIO_RIFLE

    def drop(self) -> None:
        self._item = None

    def follow(self) -> None:
        """Heads for the item until it is reached or of no more use, and then chooses another."""
        bot, item = self._bot, self._item
        if item:
            is_wanted = self._is_wandering or (item.expected_at <= bot.world.time + 3 and bot.can_use(item))
            is_over = bot.navigator.state in (Journey.ARRIVED, Journey.FAILED) and self._was_heading_for(item)
            if is_wanted and not is_over and bot.go_to(item):
                return
            self._visited_at[item] = bot.world.time
        self._item = self._choose()
        if not (self._item and bot.go_to(self._item)):
            bot.roam()

    def _was_heading_for(self, item: Item) -> bool:
        return self._bot.navigator.goal == (item.node.position if item.node else item.position)

    def _choose(self) -> Item | None:
        bot, now = self._bot, self._bot.world.time
        # Measured from a little way ahead, so that the route flows on rather than doubling back.
        x, y, z = ahead(bot.me.position, bot.me.yaw, 300)
        in_view = [item for item in self._minor_items if now - item.seen_at < _LOOKED_AT_WITHIN]
        best, most, armed = None, 0.0, self.is_armed
        for item in self._major_items + in_view:
            if now - self._visited_at.get(item, -math.inf) < _LEFT_ALONE_FOR:
                continue
            there = item.position
            distance = math.hypot(there[0] - x, there[1] - y, 3 * (there[2] - z))
            if item.expected_at <= now + 3 and bot.can_use(item):
                worth = self._desire(item, armed) / (400 + distance)
            else:
                worth = 2e-5 * min(1.0, distance / 1500)  # only a place to look for opponents
            worth *= 0.6 + bot.random.random()
            if worth > most:
                best, most = item, worth
        self._is_wandering = best is not None and not (best.expected_at <= now + 3 and bot.can_use(best))
        return best

    def _desire(self, item: Item, armed: bool) -> float:
        kind, bot = item.kind, self._bot
        if kind.category is Category.WEAPON:
            return (
                kind.desire * (1.0 if armed else 6.0) * (2 if kind.weapon == self._temperament.favourite_weapon else 1)
            )
        if kind.category is Category.HEALTH:
            return kind.desire * (5.0 if bot.me.health < 50 else 1.5 if bot.me.health < 80 else 0.4)
        if kind.category is Category.AMMO and kind.weapon:
            is_short = kind.weapon in bot.inventory and bot.inventory.ammo(kind.weapon) < kind.cap / 4
            return 0.5 if is_short else 0.02
        return 0.05 if kind.category is Category.ADRENALINE else kind.desire
