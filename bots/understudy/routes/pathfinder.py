"""Finds the routes that a person would take: few about-turns, no needless jumps, and no retracing of steps."""

import heapq
import math
from collections import deque
from typing import NamedTuple

import numpy as np

from tourney.agent import Vec
from tourney.agent.navigation.graph import Gait, Graph, Link, Node

from .itinerary import NO_JUMP_GAITS

# Each cost is the extra distance that the bot would run to avoid it.
_ABOUT_TURN_COST, _JUMP_COST, _FAILURE_COST = 2500.0, 6000.0, 1000.0
_TRAIL_PENALTY, _ITEM_DISCOUNT = 3.0, 0.9  # shares of a link's length, added and taken off
_TRAIL_NODES, _TRAIL_WIDTH = 25, 220.0
_EASY = (*NO_JUMP_GAITS, Gait.LIFT)


class Way(NamedTuple):
    """A route found by the search, as its last link and the route before that."""

    cost: float
    length: float
    last: Link
    before: "Way | None"

    def links(self) -> list[Link]:
        links, way = [self.last], self.before
        while way:
            links.append(way.last)
            way = way.before
        return [link for link in reversed(links) if link.length > 1 or not link.walked]


class Pathfinder:
    """Searches the map's graph, with extra costs for sharp turns, jumps and the recent trail."""

    def __init__(self, graph: Graph) -> None:
        self._graph, nodes = graph, graph.nodes.values()
        self._places = np.array([node.position for node in nodes]).reshape(-1, 3)
        self._exits = [[(link, _heading(link)) for link in node.links] for node in nodes]
        self._costs = {link: link.cost + _JUMP_COST * (link.gait not in _EASY) for node in nodes for link in node.links}
        self._trail = deque[Vec](maxlen=_TRAIL_NODES)

    def add_to_trail(self, links: list[Link]) -> None:
        self._trail.extend(link.end.position for link in links)

    def forget_trail(self) -> None:
        self._trail.clear()

    def penalise(self, link: Link) -> None:
        if link in self._costs:
            self._costs[link] += _FAILURE_COST

    def way_to(self, start: Vec, heading: float, goal: Vec) -> list[Link]:
        """The route to the node nearest the goal, ignoring the trail. Empty if there is none."""
        node = min(self._graph.nodes_around(goal), key=lambda node: math.dist(node.position, goal), default=None)
        way = node and self._search(start, heading, [0.0] * len(self._places), node).get(node)
        return way.links() if way else []

    def ways(self, start: Vec, heading: float, item_nodes: list[Node]) -> dict[Node, Way]:
        """A route to every node, for a player who runs along `heading`, in radians. Passing items costs less."""
        apart = np.linalg.norm((np.array(self._trail).reshape(-1, 1, 3) - self._places) * (1, 1, 2), axis=2)
        surcharges = _TRAIL_PENALTY * (apart < _TRAIL_WIDTH).any(axis=0)
        surcharges[[node.number for node in item_nodes]] -= _ITEM_DISCOUNT
        return self._search(start, heading, surcharges.tolist(), None)

    def _search(self, start: Vec, heading: float, surcharges: list[float], goal: Node | None) -> dict[Node, Way]:
        """Dijkstra's search. A corner is charged from the cheapest way into its node, which is nearly always right."""
        ways: dict[Node, Way] = {}
        frontier: list[tuple[float, int, float, Node]] = []
        for node in self._graph.nodes_around(start):
            entry = Link(Node("", start), node)
            onward = _heading(entry) if entry.length > 1 else heading
            ways[node] = Way(entry.cost + _corner(heading, onward), entry.length, entry, None)
            heapq.heappush(frontier, (ways[node].cost, node.number, onward, node))
        while frontier:
            cost, number, heading, node = heapq.heappop(frontier)
            if node is goal:
                break
            if cost > (way := ways[node]).cost:
                continue
            for link, onward in self._exits[number]:
                end, total = link.end, cost + self._costs[link] + surcharges[link.end.number] * link.length
                known = ways[end].cost if end in ways else math.inf
                if total < known and (total := total + _corner(heading, onward)) < known:
                    ways[end] = Way(total, way.length + link.length, link, way)
                    heapq.heappush(frontier, (total, end.number, onward, end))
        return ways


def heading_of(start: Vec, end: Vec) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _heading(link: Link) -> float:
    return heading_of(link.start.position, link.end.position)


def _corner(before: float, after: float) -> float:
    """A right angle costs next to nothing."""
    return _ABOUT_TURN_COST * (math.remainder(after - before, math.tau) / math.pi) ** 8
