"""Decides where the bot goes: an important item nearby, any item close by, or where the enemy was."""

import math

from tourney.agent import Bot, Category, Item, Journey, Opponent, Vec

from .cues import SECOND

_IMPORTANT_WITHIN, _ANY_WITHIN = 1700.0, 1000.0
_SEEKS_ENEMY_FOR = 20 * SECOND
_AREA = 500.0
_THERE = 100.0
_HURT_BELOW, _BIG_HEALTH = 50, 100
_AVOID_SECONDS = 15.0


class MirrorGoals:
    """Holds the item or the enemy that the bot is heading for, and replaces it when it is gone."""

    def __init__(self, bot: Bot) -> None:
        self.enemy: Opponent | None = None
        self._bot = bot
        self._item: Item | None = None
        self._area: Vec | None = None  # where the enemy was when it set out for them
        self._avoid_until: dict[Item, float] = {}

    def drop(self) -> None:
        self._item = self._area = None

    def give_up(self) -> None:
        """Leaves its item alone for a while, since it could not get it."""
        if self._item:
            self._avoid_until[self._item] = self._bot.world.time + _AVOID_SECONDS
        self.drop()

    def follow(self) -> None:
        """Moves toward the goal for one cycle, choosing another if need be."""
        bot = self._bot
        if not bot.navigator.busy:
            self.give_up()
        if item := self._choose_item():
            self._item, self._area = item, None
            bot.go_to(item)
            return
        if self._item:
            self._item = None
            bot.stop()
        if not (self.enemy and bot.world.time - self.enemy.seen_at <= _SEEKS_ENEMY_FOR and self._seek(self.enemy)):
            bot.roam()

    def _choose_item(self) -> Item | None:
        """It keeps to an item until that is gone, or an important one comes within reach."""
        bot = self._bot
        kept = self._item if self._item and self._is_wanted(self._item) else None
        if kept and self._is_important(kept):
            return kept
        near = [i for i in bot.world.items.values() if bot.distance_to(i) <= _IMPORTANT_WITHIN and self._is_wanted(i)]
        return (
            bot.navigator.nearest(filter(self._is_important, near))
            or kept
            or bot.navigator.nearest(item for item in near if bot.distance_to(item) <= _ANY_WITHIN)
        )

    def _is_wanted(self, item: Item) -> bool:
        world = self._bot.world
        is_there = item.id in world.items and max(item.expected_at, self._avoid_until.get(item, 0.0)) <= world.time
        return is_there and self._bot.can_use(item)

    def _is_important(self, item: Item) -> bool:
        kind = item.kind
        if kind.category is Category.WEAPON:
            return kind.weapon not in self._bot.inventory
        if kind.category is Category.HEALTH:
            return kind.amount >= _BIG_HEALTH or self._bot.me.health < _HURT_BELOW
        return kind.category in (Category.ARMOUR, Category.DOUBLE_DAMAGE)

    def _seek(self, enemy: Opponent) -> bool:
        """Goes from place to place around the enemy. Returns False if there is no route."""
        bot = self._bot
        if self._area and math.dist(self._area, enemy.position) <= _AREA:
            return True
        places = [place for place in bot.world.graph.places_near(enemy.position) if bot.distance_to(place) > _THERE]
        self._area = enemy.position
        bot.go_to(bot.random.choice(places) if places else enemy.position)
        if bot.navigator.state is Journey.FAILED:
            self.enemy = self._area = None
        return self.enemy is not None
