"""Chooses where to go next: to an item that is needed, or else to a place that needs no turning back."""

import math

from tourney.agent import Bot, Category, Item, Vec, Weapon, flat_distance
from tourney.agent.navigation.graph import Link, Node

from .pathfinder import Pathfinder, Way

_RANDOM_GOALS, _RANDOM_GOAL_WORTH, _FRESH_AFTER = 4, 0.25, 40.0
_SHORTEST, _NEAR_ENOUGH_UNARMED, _NEAR_ENOUGH = 100.0, 1000.0, 6000.0
_RANDOM_SPREAD = 0.3


class UnderstudyGoals:
    """Weighs items and a few random places by their worth and by the cost of the route there."""

    def __init__(self, bot: Bot) -> None:
        self.pathfinder = Pathfinder(bot.world.graph)
        self._bot = bot
        self._chosen_at: dict[Node, float] = {}

    @property
    def is_armed(self) -> bool:
        return max(self._bot.inventory.loaded(), default=0) > Weapon.BIO_RIFLE

    def forget(self) -> None:
        self._chosen_at.clear()
        self.pathfinder.forget_trail()

    def next_route(self, start: Vec, heading: float) -> list[Link]:
        """For a player who will come to `start` running along `heading`, in radians."""
        bot = self._bot
        candidates = [(self._worth(i), i.node) for i in bot.world.available_items() if i.node and bot.can_use(i)]
        ways = self.pathfinder.ways(start, heading, [node for _, node in candidates])
        places = bot.random.choices(list(ways), k=_RANDOM_GOALS if ways else 0)
        candidates += [(_RANDOM_GOAL_WORTH, node) for node in places if not node.lift]
        appeals = [
            (worth * self._ease(node, way) * bot.random.lognormvariate(0, _RANDOM_SPREAD), way)
            for worth, node in candidates
            if (way := ways.get(node)) and way.length > _SHORTEST
        ]
        if not appeals:
            return self._straight_line(start)
        route = max(appeals, key=lambda appeal: appeal[0])[1].links()
        self._chosen_at[route[-1].end] = bot.world.time
        self.pathfinder.add_to_trail(route)
        return route

    def _straight_line(self, start: Vec) -> list[Link]:
        """Where the graph leads nowhere, it tries a straight line."""
        nodes = [
            node for node in self._bot.world.graph.nodes.values() if flat_distance(start, node.position) > _SHORTEST
        ]
        return [Link(Node("", start), self._bot.random.choice(nodes))] if nodes else []

    def _ease(self, node: Node, way: Way) -> float:
        freshness = min(1.0, (self._bot.world.time - self._chosen_at.get(node, -math.inf)) / _FRESH_AFTER)
        if self.is_armed:
            return (freshness * way.length / way.cost) ** 2 / (_NEAR_ENOUGH + way.length)
        return freshness**2 / (_NEAR_ENOUGH_UNARMED + way.cost)

    def _worth(self, item: Item) -> float:
        kind, bot = item.kind, self._bot
        if kind.category is Category.WEAPON and kind.weapon and kind.weapon not in bot.inventory:
            return kind.desire * (0.6 if self.is_armed else 5.0)
        if kind.category is Category.HEALTH:
            return kind.desire * (3.0 if bot.me.health < 85 else 0.4)
        if kind.weapon:
            return 0.6 if kind.weapon in bot.inventory and bot.inventory.ammo(kind.weapon) < kind.cap / 5 else 0.05
        return kind.desire * (2.0 if kind.category in (Category.ARMOUR, Category.DOUBLE_DAMAGE) else 0.4)
