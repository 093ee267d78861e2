"""Chooses where to go next: what is needed, or else somewhere not lately seen, and rather onward than back."""

import heapq
import math
from collections import deque

import numpy as np

from tourney.agent import Bot, Category, Item, Vec, Weapon, bearing, turn_between
from tourney.agent.graph import Link, Node, Surcharges
from tourney.agent.physics import FULL_TURN

from .itinerary import RUN_ON
from .polyline import places_ahead

_WEIGHED = 6  # the goals whose routes are looked at
_SIGHTS, _FRESH_AFTER = 8, 40.0
_SIGHTSEEING, _NEARNESS = 0.25, 1500.0
_TRAIL_NODES, _TRAIL_WIDTH, _TRAIL_COST = 25, 220.0, 1.0
_DOUBLING_BACK = 0.02  # how much of its appeal a route keeps if it starts with an about-turn
_FEAT_COST, _FEAT_APPEAL = 4000.0, 0.08  # people seldom go out of their way for a jump, a lift or a pad


class Errands:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._nodes = bot, list(bot.world.graph.nodes.values())
        self._chosen_at: dict[Node, float] = {}
        self._places, self._trail = np.array([n.position for n in self._nodes]).reshape(-1, 3), deque[Vec](maxlen=_TRAIL_NODES)
        feats = (link for node in self._nodes for link in node.links if link.gait not in RUN_ON)
        self._surcharges = {(link.start.id, link.end.id): _FEAT_COST for link in feats}

    @property
    def is_armed(self) -> bool:
        return max(self._bot.inventory.loaded(), default=0) > Weapon.BIO_RIFLE

    def forget(self) -> None:
        self._chosen_at.clear()
        self._trail.clear()

    def shun(self, link: Link) -> None:
        """A link on which the bot got stuck."""
        ends = link.start.id, link.end.id
        self._surcharges[ends] = self._surcharges.get(ends, 0.0) + _FEAT_COST

    def route(self, start: Vec, goal: Vec, surcharges: Surcharges | None = None) -> list[Link]:
        """Empty if there is none."""
        links = self._bot.world.graph.route(start, goal, surcharges or self._surcharges) or []
        return [link for link in links if link.length > 1 or not link.walked]

    def next_route(self, start: Vec, heading: float) -> list[Link]:
        """For a player who will come to `start` running along `heading`."""
        bot, dice = self._bot, self._bot.random
        wishes = [(self._worth(item), item.node) for item in bot.world.available_items() if bot.can_use(item)]
        wishes += [(_SIGHTSEEING, node) for node in dice.choices(self._nodes, k=_SIGHTS if self._nodes else 0)]
        nearness = _NEARNESS * (4 if self.is_armed else 1)
        appeals = {
            node: worth * self._freshness(node) * dice.lognormvariate(0, 0.4) / (nearness + distance)
            for worth, node in wishes
            if node and (distance := math.dist(start, node.position)) > 100
        }
        surcharges = self._trodden() | self._surcharges
        best, most = list[Link](), 0.0
        for node in heapq.nlargest(_WEIGHED, appeals, key=appeals.__getitem__):
            if route := self.route(start, node.position, surcharges):
                corners = [start, *(link.end.position for link in route)]
                turn = turn_between(heading, bearing(start, places_ahead(corners, 0, start, [350])[0]))
                appeal = appeals[node] * _DOUBLING_BACK ** (2 * turn / FULL_TURN) ** 2
                appeal *= _FEAT_APPEAL ** sum(link.gait not in RUN_ON for link in route)
                if appeal > most:
                    best, most = route, appeal
        if best:
            self._chosen_at[best[-1].end] = bot.world.time
            self._trail.extend(link.end.position for link in best)
        return best

    def _trodden(self) -> dict[tuple[str, str], float]:
        """Ground that the last routes covered costs more, so that it goes round rather than back."""
        trail = np.array(self._trail).reshape(-1, 1, 3)
        is_near = (np.linalg.norm((trail - self._places) * (1, 1, 2), axis=2) < _TRAIL_WIDTH).any(axis=0).tolist()
        links = (link for node in self._nodes for link in node.links if is_near[link.end.number])
        return {(link.start.id, link.end.id): _TRAIL_COST * link.length for link in links}

    def _freshness(self, node: Node) -> float:
        return min(1.0, (self._bot.world.time - self._chosen_at.get(node, -math.inf)) / _FRESH_AFTER) ** 2

    def _worth(self, item: Item) -> float:
        kind, bot = item.kind, self._bot
        if kind.category is Category.WEAPON and kind.weapon and kind.weapon not in bot.inventory:
            return kind.desire * (0.6 if self.is_armed else 5.0)
        if kind.category is Category.HEALTH:
            return kind.desire * (3.0 if bot.me.health < 60 else 0.4)
        if kind.weapon:
            return 0.6 if kind.weapon in bot.inventory and bot.inventory.ammo(kind.weapon) < kind.cap / 5 else 0.05
        return kind.desire * 0.4
