"""The map as a bot knows it: navigation points, the links between them, and shortest paths."""

import functools
import heapq
import math
from collections.abc import Container, Iterator, Mapping
from enum import Enum
from typing import Any

import numpy as np
from attrs import Factory, define

from tourney.agent.distances import MOST_NODES, distances_to
from tourney.agent.physics import STEP_HEIGHT
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Survey
from tourney.gamebots.wire import Vec

WALK_FLAG, JUMP_FLAG, SPECIAL_FLAG = 1, 8, 32
_UNUSABLE_FLAGS = 2 | 128  # flying, proscribed
_LEAP_COST, _ROUNDING = 100.0, 1e-3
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
    number: int = -1  # off the graph


class Link:
    __slots__ = ("_slope", "_way_x", "_way_y", "cost", "end", "gait", "length", "start", "walked")

    def __init__(self, start: Node, end: Node, gait: Gait = Gait.WALK) -> None:
        self.start, self.end, self.gait, self.walked = start, end, gait, gait is Gait.WALK
        (x, y, z), (end_x, end_y, end_z) = start.position, end.position
        self.length = length = math.hypot(end_x - x, end_y - y) or 1e-9  # seen from above
        self.cost = math.hypot(length, end_z - z) + (0.0 if self.walked else _LEAP_COST)
        self._way_x, self._way_y, self._slope = (end_x - x) / length, (end_y - y) / length, (end_z - z) / length

    def locate(self, position: Vec) -> tuple[float, float, float]:
        """How far `position` is along the link, from its nearest point seen from above, and over that point."""
        x, y, z = self.start.position
        x, y = position[0] - x, position[1] - y
        along = x * self._way_x + y * self._way_y
        nearest = 0.0 if along < 0 else self.length if along > self.length else along
        aside = math.hypot(x - self._way_x * nearest, y - self._way_y * nearest)
        return along, aside, position[2] - z - self._slope * nearest

    def point(self, along: float) -> Vec:
        x, y, z = self.start.position
        return x + self._way_x * along, y + self._way_y * along, z + self._slope * along


Surcharges = Mapping[tuple[str, str], float]  # by the ids of a link's ends; a place off the graph has the id ""


class Graph:
    def __init__(self, survey: Survey) -> None:
        points = [point for point in survey.nav_points if point.location]
        self.nodes = {point.id: Node(point.id, point.location) for point in points if point.location}
        for point in points:
            for link in survey.links.get(point.id, ()):
                if link.id in self.nodes and not link.flags & _UNUSABLE_FLAGS and not link.only_translocator:
                    start, end = self.nodes[point.id], self.nodes[link.id]
                    start.links.append(Link(start, end, _gait(point, link, start.position, end.position)))
        self._node_at = {node.position: node for node in self.nodes.values()}
        for number, node in enumerate(self.nodes.values()):
            node.number = number
        costs = tuple((node.number, link.end.number, link.cost) for node in self.nodes.values() for link in node.links)
        self._distances_to = distances_to(len(self.nodes), costs) if len(self.nodes) <= MOST_NODES else None
        self._index_floors()
        self._nearest_stretch = functools.lru_cache(16)(self._find_nearest_stretch)  # one think asks several times

    def _index_floors(self) -> None:
        """Every stretch that can be walked, once; a node with none stands for itself."""
        links = [link for node in self.nodes.values() for link in node.links if link.walked]
        stretches = {frozenset((link.start.id, link.end.id)): (link.start, link.end) for link in links}
        linked = {node for stretch in stretches.values() for node in stretch}
        self._stretches = [*stretches.values(), *((node, node) for node in self.nodes.values() if node not in linked)]
        ends = np.array([(a.position, b.position) for a, b in self._stretches]).reshape(-1, 2, 3)
        ends *= (1, 1, _HEIGHT_WEIGHT)
        starts, ways = ends[:, 0], ends[:, 1] - ends[:, 0]
        self._lengths = np.sqrt((ways**2).sum(axis=1))
        self._zeros = np.zeros_like(self._lengths)
        ways /= np.maximum(self._lengths, 1e-9)[:, None]
        # Times (x, y, z, 1), these give the distance along each stretch, and the squared distance from its start
        # less a term that is the same for all.
        self._along = np.vstack([ways.T, -(starts * ways).sum(axis=1)])
        self._from_start = np.vstack([-2 * starts.T, (starts**2).sum(axis=1)])

    def nodes_around(self, position: Vec) -> tuple[Node, ...]:
        """The node at this position, or the ends of the nearest stretch: the nearest node is often behind a wall."""
        if node := self._node_at.get(position):
            return (node,)
        if not self._stretches:
            return ()
        return self._nearest_stretch(position)

    def _find_nearest_stretch(self, position: Vec) -> tuple[Node, ...]:
        point = np.array((position[0], position[1], position[2] * _HEIGHT_WEIGHT, 1.0))
        along = point.dot(self._along)
        nearest = np.minimum(np.maximum(along, self._zeros), self._lengths)
        excess = nearest - along
        excess -= along
        excess *= nearest
        excess += point.dot(self._from_start)
        return self._stretches[excess.argmin()]

    def places_near(self, position: Vec) -> list[Vec]:
        """Places on the same floor that a straight run is likely to reach, for footwork in a fight."""
        nodes = self.nodes_around(position)
        return [link.end.position for node in nodes for link in node.links if link.walked]

    def route(
        self, start: Vec, goal: Vec, surcharges: Surcharges | None = None, entries: tuple[Node, ...] = ()
    ) -> list[Link] | None:
        """The A* path, as links. The first leads from `start` to one of `entries`; the last ends beside `goal`."""
        exits, entries = self.nodes_around(goal), entries or self.nodes_around(start)
        came_by: dict[Node, Link] = {}
        left = None if surcharges else self._distances_left(exits, goal)
        for node, _ in self._search(start, entries, exits, goal, surcharges or {}, came_by, left):
            links = []
            while link := came_by.get(node):
                links.append(link)
                node = link.start
            return [Link(Node("", start), node), *reversed(links)]
        return None

    def outward(self, start: Vec, among: Container[Any] | None = None) -> Iterator[tuple[Node, float]]:
        """Every node that can be reached, or only those `among` these, with its distance by path, the nearest first."""
        return self._search(start, self.nodes_around(start), among, None, {}, {}, None)

    def _distances_left(self, exits: tuple[Node, ...], goal: Vec) -> list[float] | None:
        """From each node to the goal, by the best of the one or two exits."""
        if self._distances_to is None or not exits:
            return None
        by_exit = [self._distances_to[node.number] + math.dist(node.position, goal) for node in exits]
        return np.minimum(by_exit[0], by_exit[-1]).tolist()

    def _search(
        self, start: Vec, entries: tuple[Node, ...], wanted: Container[Any] | None, goal: Vec | None,
        surcharges: Surcharges, came_by: dict[Node, Link], left: list[float] | None,
    ) -> Iterator[tuple[Node, float]]:  # fmt: skip
        """Given the distances `left`, it keeps to the shortest paths, and so ends sooner on the same one."""
        dist, push, pop, infinity = math.dist, heapq.heappush, heapq.heappop, math.inf
        costs, frontier, most = {}, list[tuple[float, str, float, Node]](), infinity
        for node in dict.fromkeys(entries):
            cost = costs[node] = dist(start, node.position) + surcharges.get(("", node.id), 0.0)
            push(frontier, (cost + dist(node.position, goal or node.position), node.id, cost, node))
            if left:
                most = min(most, cost + left[node.number] + _ROUNDING)
        while frontier:
            _, _, cost, node = pop(frontier)
            if cost > costs[node]:
                continue
            if wanted is None or node in wanted:
                yield node, cost
            for link in node.links:
                end, total = link.end, cost + link.cost
                if left and total + left[end.number] > most:
                    continue
                if surcharges:
                    total += surcharges.get((node.id, end.id), 0.0)
                if total < costs.get(end, infinity):
                    costs[end], came_by[end] = total, link
                    push(frontier, (total + dist(end.position, goal) if goal else total, end.id, total, end))


def _gait(point: m.NavPoint, link: m.NavLink, start: Vec, end: Vec) -> Gait:
    if point.jump_pad:
        return Gait.PAD
    if link.force_double_jump:
        return Gait.DOUBLE_JUMP
    # As in the game's own maps, the jump flag also marks a fall; only a jump says what it needs.
    if link.flags & JUMP_FLAG:
        return Gait.DROP if link.needed_jump is None and end[2] < start[2] - STEP_HEIGHT else Gait.JUMP
    return Gait.WALK
