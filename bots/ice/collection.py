"""The item-collection state (section V-A), in which the bot has no target."""

import math
from enum import Enum

from tourney.agent import Bot, Category, Item, Journey, Weapon
from tourney.gamedata.physics import FULL_TURN

_HURT_BELOW, _ENOUGH_WEAPONS = 70, 2
_AVOID_SECONDS = 10.0
_BUMPS_APART = 1.5  # a second bump within this time means that the jump did not help
_GLANCE_SECONDS, _GLANCES_APART = 0.75, (8.0, 20.0)
_STARTING_WEAPONS = (Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE)


class ItemNeed(Enum):
    """The kind of item that the bot is looking for."""

    HEALTH = 0
    ANY_WEAPON = 1
    AMMO = 2
    ARMOUR = 3
    ANYTHING = 4


def good_weapons(bot: Bot) -> list[Weapon]:
    """The loaded weapons, other than those that every player starts with."""
    return [weapon for weapon in bot.inventory.loaded() if weapon not in _STARTING_WEAPONS]


class ItemGoal:
    """The item that the bot is fetching. One that it could not get is avoided for a while."""

    def __init__(self, bot: Bot) -> None:
        self.item: Item | None = None
        self._bot = bot
        self._avoid_until: dict[Item, float] = {}

    def is_worthwhile(self, item: Item) -> bool:
        bot = self._bot
        return max(item.expected_at, self._avoid_until.get(item, 0.0)) <= bot.world.time and bot.can_use(item)

    def update(self) -> bool:
        """Drops an item that is reached, out of reach or of no more use. Returns whether there is still one."""
        if self.item and self._bot.navigator.state in (Journey.ARRIVED, Journey.FAILED):
            self.give_up()
        elif self.item and not (self._bot.navigator.busy and self.is_worthwhile(self.item)):
            self.item = None
        return self.item is not None

    def fetch(self, item: Item | None) -> bool:
        self.item = item
        if item and not self._bot.go_to(item):
            self.give_up()
        return self.item is not None

    def give_up(self) -> None:
        if self.item:
            self._avoid_until[self.item], self.item = self._bot.world.time + _AVOID_SECONDS, None


class ItemCollection:
    """Fetches the items that the bot needs most, and looks behind it now and then."""

    def __init__(self, bot: Bot, item_goal: ItemGoal) -> None:
        self._bot, self._item_goal = bot, item_goal
        self._need: ItemNeed | None = None
        self._bumped_at = self._looks_back_until = self._plans_again_at = -math.inf
        self._next_glance = bot.world.time + bot.random.uniform(*_GLANCES_APART)

    def enter(self) -> None:
        self._need = self._item_goal.item = None
        self._looks_back_until = -math.inf
        self._bot.stop()

    def on_wall(self) -> None:
        bot = self._bot
        if bot.me.airborne or bot.navigator.leaps_within(150):
            return  # a jump now would spoil the one that the path needs
        if bot.world.time - self._bumped_at < _BUMPS_APART:
            self._item_goal.give_up()
        else:
            bot.jump()
        self._bumped_at = bot.world.time

    def look_back(self) -> None:
        bot = self._bot
        if bot.world.time >= self._looks_back_until:
            bot.turn_to(bot.me.yaw + FULL_TURN / 2)
            self._looks_back_until = bot.world.time + _GLANCE_SECONDS
            self._next_glance = bot.world.time + bot.random.uniform(*_GLANCES_APART)

    def act(self) -> None:
        bot = self._bot
        bot.hold_fire()
        if bot.inventory.current in (Weapon.LINK_GUN, *_STARTING_WEAPONS):
            bot.switch_to(bot.inventory.best())
        if bot.world.time >= self._next_glance:
            self.look_back()
        if bot.world.time >= self._looks_back_until:
            bot.look_at(None)
        needs = self._needs()
        is_on_its_way = self._item_goal.update() or (bot.navigator.busy and bot.world.time < self._plans_again_at)
        if needs[0] is not self._need or not is_on_its_way:
            self._need = needs[0]
            self._choose_item(needs)

    def _needs(self) -> list[ItemNeed]:
        """The most pressing first. A later need is used when the map has nothing for the earlier ones."""
        bot, armed = self._bot, len(good_weapons(self._bot))
        pressing = (
            (ItemNeed.HEALTH, bot.me.health < _HURT_BELOW),
            (ItemNeed.ANY_WEAPON, armed < _ENOUGH_WEAPONS),
            (ItemNeed.AMMO, armed < _ENOUGH_WEAPONS),
            (ItemNeed.ARMOUR, bot.me.armour == 0),
        )
        return [*(need for need, felt in pressing if felt), ItemNeed.ANYTHING]

    def _choose_item(self, needs: list[ItemNeed]) -> None:
        bot = self._bot
        useful = [item for item in bot.world.items.values() if self._item_goal.is_worthwhile(item)]
        for need in needs:
            if items := [item for item in useful if self._meets(need, item)]:
                choice = bot.random.choice(items) if need is ItemNeed.ANY_WEAPON else bot.navigator.nearest(items)
                if self._item_goal.fetch(choice):
                    return
        bot.roam()
        self._plans_again_at = bot.world.time + _AVOID_SECONDS / 2

    def _meets(self, need: ItemNeed, item: Item) -> bool:
        kind = item.kind
        if kind.weapon is Weapon.LINK_GUN and self._bot.judging_gun:
            return False
        if kind.category is Category.AMMO:
            return need in (ItemNeed.AMMO, ItemNeed.ANYTHING) and kind.weapon in self._bot.inventory
        wanted = {
            Category.HEALTH: ItemNeed.HEALTH,
            Category.WEAPON: ItemNeed.ANY_WEAPON,
            Category.ARMOUR: ItemNeed.ARMOUR,
        }
        return kind.category is not Category.ADRENALINE and need in (wanted.get(kind.category), ItemNeed.ANYTHING)
