"""Which item to go for, by the priorities of the paper's section V-B."""

import math
from operator import itemgetter

from tourney.agent import UNITS_PER_DEGREE, Bot, Category, Item, Weapon, bearing, turn_between
from tourney.gamedata.physics import FULL_HEALTH

WITHIN_REACH = 1000.0  # it goes out of its way for an item in sight that is this near
PRIMITIVE = frozenset((Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE))
_REMEMBERED = 2.0  # seconds for which an item that was seen counts as in sight
_GIVE_UP_FOR = 10.0
_ON_THE_WAY = 45 * UNITS_PER_DEGREE
_HEALTH, _WEAPON = Category.HEALTH, Category.WEAPON  # looking up an enum's member is slow
_DISTANCE = itemgetter(0)


class ItemChooser:
    """Lists the useful items in sight, and goes for the one with the highest priority. Rank 0 is the highest."""

    # The paper defines neither. Its discount looks only a few cycles ahead, so "nearby" is what those can reach.
    nearby = 300.0
    low_ammo = 0.75  # of what a weapon comes with

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._goal: Item | None = None
        self._goal_rank = 0
        self.health: list[Item] = []  # of use, in sight and within reach, the nearest first
        self.weapons: list[Item] = []
        self._others: list[Item] = []

    def look(self) -> None:
        """Updates the lists of items. Called once a cycle."""
        bot = self._bot
        here, now = bot.me.position, bot.world.time
        since = now - _REMEMBERED
        self.health, self.weapons, self._others = [], [], []
        near = []
        for item in bot.world.items.values():
            if item.seen_at >= since and item.expected_at <= now:
                distance = math.dist(here, item.position)
                if distance < WITHIN_REACH and bot.can_use(item) and self._effort(item, distance) < WITHIN_REACH:
                    near.append((distance, item))
        if len(near) > 1:
            near.sort(key=_DISTANCE)
        for _, item in near:
            kind = item.kind
            if kind.category is _HEALTH:
                self.health.append(item)
            elif kind.category is _WEAPON and kind.weapon not in bot.inventory.ids:
                self.weapons.append(item)
            else:
                self._others.append(item)

    def _effort(self, item: Item, distance: float) -> float:
        """The item's distance, with a penalty for the detour to a higher floor."""
        rise = item.position[2] - self._bot.me.position[2]
        return distance + 3 * rise if rise > 0.0 else distance

    def is_any_nearby(self, items: list[Item]) -> bool:
        here = self._bot.me.position
        return bool(items) and any(self._effort(item, math.dist(here, item.position)) < self.nearby for item in items)

    def forget(self) -> None:
        self._goal = None

    def is_low(self, weapon: Weapon) -> bool:
        return self._bot.inventory.ammo(weapon) < weapon.facts.initial_ammo * self.low_ammo

    def is_well_armed(self) -> bool:
        return not PRIMITIVE.issuperset(self._bot.inventory.loaded())

    def collect(self) -> None:
        """Keeps to its item until that is taken, or one of a higher priority comes into sight."""
        rank, item = self._best_in_sight()
        if self._goal and not self._is_worth_pursuing(self._goal):
            self._goal = None
        if item and (self._goal is None or rank < self._goal_rank):
            self._goal, self._goal_rank = item, rank
        elif self._goal is None:
            self._goal_rank, self._goal = self._best_remembered()
        if not (self._goal and self.fetch(self._goal)):
            self._fetch_anything()

    def _fetch_anything(self) -> None:
        """With no item of any use it waits, since exploring is another behaviour."""
        bot = self._bot
        self._goal_rank, self._goal = 4, bot.navigator.nearest(filter(bot.can_use, bot.world.available_items()))
        if not (self._goal and self.fetch(self._goal)):
            bot.stop()

    def fetch(self, item: Item) -> bool:
        """Heads for the item. One that proves to be gone or out of reach is left alone for a while."""
        bot = self._bot
        if math.dist(bot.me.position, item.position) > 45 and bot.go_to(item):
            return True
        item.expected_at = max(item.expected_at, bot.world.time + _GIVE_UP_FOR)
        return False

    def _is_worth_pursuing(self, item: Item) -> bool:
        world = self._bot.world
        return item.id in world.items and item.expected_at <= world.time and self._bot.can_use(item)

    def _best_in_sight(self) -> tuple[int, Item | None]:
        me, inventory = self._bot.me, self._bot.inventory
        if me.health < FULL_HEALTH and self.health:
            return 0, self.health[0]
        if self.weapons:
            return 1, self.weapons[0]
        for item in self._others:
            if item.kind.weapon and item.kind.weapon in inventory and self.is_low(item.kind.weapon):
                return 2, item
        for item in self.health + self._others:
            ahead = abs(turn_between(me.yaw, bearing(me.position, item.position))) < _ON_THE_WAY
            if (
                ahead
                and self.is_well_armed()
                and self._effort(item, math.dist(me.position, item.position)) < WITHIN_REACH / 2
            ):
                return 3, item
        return 4, None

    def _best_remembered(self) -> tuple[int, Item | None]:
        """With nothing in sight, the same priorities apply to where the bot knows items to lie."""
        bot = self._bot
        useful = [item for item in bot.world.available_items() if bot.can_use(item)]
        if bot.me.health < FULL_HEALTH * 0.7 and (
            item := bot.navigator.nearest(i for i in useful if i.kind.category is _HEALTH)
        ):
            return 1, item
        if not self.is_well_armed():
            return 2, bot.navigator.nearest(item for item in useful if item.kind.category is _WEAPON)
        return 4, bot.navigator.nearest(
            item for item in useful if item.kind.desire > 1 or item.kind.category is _WEAPON
        )
