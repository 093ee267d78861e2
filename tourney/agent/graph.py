"""The map as a bot knows it: navigation points, the links between them, and shortest paths."""

import heapq
import math
from collections.abc import Iterator, Mapping
from enum import Enum

import numpy as np
from attrs import Factory, define

from tourney.agent.physics import STEP_HEIGHT
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Survey
from tourney.gamebots.wire import Vec

WALK_FLAG, JUMP_FLAG, SPECIAL_FLAG = 1, 8, 32
_UNUSABLE_FLAGS = 2 | 128  # flying, proscribed
_HEIGHT_WEIGHT = 3.0  # a link on another floor is much farther away than it looks


class Gait(Enum):
    WALK = 0
    DROP = 1
    JUMP = 2
    DOUBLE_JUMP = 3
    PAD = 4


@define(eq=False)
class Node:
    id: str
    position: Vec  # of a player's centre who stands there
    links: list["Link"] = Factory(list)


@define(eq=False, repr=False)
class Link:
    start: Node
    end: Node
    gait: Gait
    cost: float


class Graph:
    def __init__(self, survey: Survey) -> None:
        points = [point for point in survey.nav_points if point.location]
        self.nodes = {point.id: Node(point.id, point.location) for point in points if point.location}
        for point in points:
            for link in survey.links.get(point.id, ()):
                if link.id in self.nodes and not link.flags & _UNUSABLE_FLAGS and not link.only_translocator:
                    start, end = self.nodes[point.id], self.nodes[link.id]
                    gait = _gait(point, link, start.position, end.position)
                    cost = math.dist(start.position, end.position) + (0.0 if gait is Gait.WALK else 100.0)
                    start.links.append(Link(start, end, gait, cost))
        self._index_floors()

    def _index_floors(self) -> None:
        """Every stretch that can be walked, once; a node with none stands for itself."""
        links = [link for node in self.nodes.values() for link in node.links if link.gait is Gait.WALK]
        stretches = {frozenset((link.start.id, link.end.id)): (link.start, link.end) for link in links}
        linked = {node for stretch in stretches.values() for node in stretch}
        self._stretches = [*stretches.values(), *((node, node) for node in self.nodes.values() if node not in linked)]
        ends = np.array([(a.position, b.position) for a, b in self._stretches]).reshape(-1, 2, 3)
        ends *= (1, 1, _HEIGHT_WEIGHT)
        self._starts, self._ways = ends[:, 0].T.copy(), (ends[:, 1] - ends[:, 0]).T.copy()
        self._inverse_squares = 1 / np.maximum((self._ways**2).sum(axis=0), 1e-9)

    def nodes_around(self, position: Vec) -> tuple[Node, ...]:
        """The ends of the nearest stretch. The nearest node alone is too often behind a wall."""
        if not self._stretches:
            return ()
        offsets = np.array([[position[0]], [position[1]], [position[2] * _HEIGHT_WEIGHT]]) - self._starts
        shares = (offsets * self._ways).sum(axis=0) * self._inverse_squares
        offsets -= self._ways * np.minimum(np.maximum(shares, 0.0), 1.0)
        return self._stretches[(offsets * offsets).sum(axis=0).argmin()]

    def route(self, start: Vec, goal: Vec, surcharges: Mapping[Node, float] = {}) -> list[Link] | None:
        """The A* path, as links. The first leads from `start` onto the graph, and the last ends beside `goal`."""
        exits = self.nodes_around(goal)
        came_by: dict[Node, Link] = {}
        best = next((node for node, _ in self._search(start, goal, surcharges, came_by) if node in exits), None)
        if best is None:
            return None
        links = [came_by[best]]
        while links[-1].start in came_by:
            links.append(came_by[links[-1].start])
        return links[::-1]

    def outward(self, start: Vec) -> Iterator[tuple[Node, float]]:
        """Every node that can be reached, with its distance by path, the nearest first."""
        return self._search(start, None, {}, {})

    def _search(
        self, start: Vec, goal: Vec | None, surcharges: Mapping[Node, float], came_by: dict[Node, Link]
    ) -> Iterator[tuple[Node, float]]:
        here = Node("", start)
        here.links = [Link(here, node, Gait.WALK, math.dist(start, node.position)) for node in self.nodes_around(start)]
        costs, pushed = {here: 0.0}, 0
        frontier = [(0.0, 0, 0.0, here)]
        while frontier:
            _, _, cost, node = heapq.heappop(frontier)
            if cost > costs[node]:
                continue
            if node is not here:
                yield node, cost
            for link in node.links:
                end = link.end
                total = cost + link.cost + (surcharges.get(end, 0.0) if surcharges else 0.0)
                if total < costs.get(end, math.inf):
                    costs[end], came_by[end], pushed = total, link, pushed + 1
                    heapq.heappush(
                        frontier, (total + math.dist(end.position, goal) if goal else total, pushed, total, end)
                    )


def _gait(point: m.NavPoint, link: m.NavLink, start: Vec, end: Vec) -> Gait:
    if point.jump_pad:
        return Gait.PAD
    if link.force_double_jump:
        return Gait.DOUBLE_JUMP
    # As in the game's own maps, the jump flag also marks a fall; only a jump says what it needs.
    if link.flags & JUMP_FLAG:
        return Gait.DROP if link.needed_jump is None and end[2] < start[2] - STEP_HEIGHT else Gait.JUMP
    return Gait.WALK
