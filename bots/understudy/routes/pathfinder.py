"""Finds the ways that a person would take: few about-turns, no needless jumps or pads, and round rather than back."""

import heapq
import math
from collections import deque
from typing import NamedTuple

import numpy as np

from tourney.agent import Vec
from tourney.agent.navigation.graph import Graph, Link, Node

from .itinerary import RUN_ON

# Each is a distance that the bot would rather run.
_AN_ABOUT_TURN, _A_FEAT, _A_MISHAP = 2500.0, 6000.0, 1000.0
_TRODDEN, _TEMPTING = 3.0, 0.9  # shares of a link's length, added and taken off
_TRAIL_NODES, _TRAIL_WIDTH = 25, 220.0


class Way(NamedTuple):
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
    def __init__(self, graph: Graph) -> None:
        self._graph, nodes = graph, graph.nodes.values()
        self._places = np.array([node.position for node in nodes]).reshape(-1, 3)
        self._exits = [[(link, _heading(link)) for link in node.links] for node in nodes]
        self._costs = {link: link.cost + _A_FEAT * (link.gait not in RUN_ON) for node in nodes for link in node.links}
        self._trail = deque[Vec](maxlen=_TRAIL_NODES)

    def tread(self, links: list[Link]) -> None:
        self._trail.extend(link.end.position for link in links)

    def forget_trail(self) -> None:
        self._trail.clear()

    def shun(self, link: Link) -> None:
        if link in self._costs:
            self._costs[link] += _A_MISHAP

    def way_to(self, start: Vec, heading: float, goal: Vec) -> list[Link]:
        """To the nearest of the nodes around the goal, over old ground or new. Empty if there is none."""
        node = min(self._graph.nodes_around(goal), key=lambda node: math.dist(node.position, goal), default=None)
        way = node and self._search(start, heading, [0.0] * len(self._places), node).get(node)
        return way.links() if way else []

    def ways(self, start: Vec, heading: float, tempting: list[Node]) -> dict[Node, Way]:
        """To every node, for a player who runs along `heading`, in radians, and swerves to pass the tempting ones."""
        apart = np.linalg.norm((np.array(self._trail).reshape(-1, 1, 3) - self._places) * (1, 1, 2), axis=2)
        dislikes = _TRODDEN * (apart < _TRAIL_WIDTH).any(axis=0)
        dislikes[[node.number for node in tempting]] -= _TEMPTING
        return self._search(start, heading, dislikes.tolist(), None)

    def _search(self, start: Vec, heading: float, dislikes: list[float], goal: Node | None) -> dict[Node, Way]:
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
                end, total = link.end, cost + self._costs[link] + dislikes[link.end.number] * link.length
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
    return _AN_ABOUT_TURN * (math.remainder(after - before, math.tau) / math.pi) ** 8
