"""The map as a bot knows it: navigation points, the links between them, and shortest paths."""

import heapq
import math
from collections.abc import Container, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from attrs import Factory, define

from tourney.agent.navigation.distances import MOST_NODES, ROUNDING, SEVERAL, shared_distances
from tourney.agent.navigation.floor_index import shared_floor_index
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription
from tourney.gamebots.values import Vec, read_flag, read_triple
from tourney.gamedata.physics import STEP_HEIGHT

WALK_FLAG, JUMP_FLAG, SPECIAL_FLAG = 1, 8, 32
UNUSABLE_FLAGS = 2 | 128  # flying, proscribed
_LEAP_COST = 100.0


class Gait(Enum):
    """How a link is travelled."""

    WALK = 0
    DROP = 1
    JUMP = 2
    DOUBLE_JUMP = 3
    PAD = 4
    LIFT = 5  # onto a lift, or off it


_WALK = Gait.WALK  # looking up an enum's members is slow


@define(eq=False)
class Node:
    """A navigation point and the links that leave it. With an empty id, it is a place off the graph."""

    id: str
    position: Vec  # the centre of a player who stands there
    links: list["Link"] = Factory(list)
    number: int = -1  # its index in the graph, or -1
    lift: bool = False  # it is the middle of a lift, and `position` is where that rests


class Link:
    """A straight, one-way connection between two nodes."""

    __slots__ = ("_slope", "_way_x", "_way_y", "cost", "end", "gait", "length", "start", "walked")

    def __init__(self, start: Node, end: Node, gait: Gait = Gait.WALK) -> None:
        self.start, self.end, self.gait, self.walked = start, end, gait, gait is _WALK
        (x, y, z), (end_x, end_y, end_z) = start.position, end.position
        self.length = length = math.hypot(end_x - x, end_y - y) or 1e-9  # seen from above
        self.cost = math.hypot(length, end_z - z) + (0.0 if self.walked else _LEAP_COST)
        self._way_x, self._way_y, self._slope = (end_x - x) / length, (end_y - y) / length, (end_z - z) / length

    def locate(self, position: Vec) -> tuple[float, float, float]:
        """How far `position` is along the link, how far to its side as seen from above, and how far over it."""
        x, y, z = self.start.position
        x, y = position[0] - x, position[1] - y
        along = x * self._way_x + y * self._way_y
        nearest = 0.0 if along < 0.0 else self.length if along > self.length else along
        aside = math.hypot(x - self._way_x * nearest, y - self._way_y * nearest)
        return along, aside, position[2] - z - self._slope * nearest

    def along(self, position: Vec) -> float:
        """The first part of `locate`."""
        x, y, _ = self.start.position
        return (position[0] - x) * self._way_x + (position[1] - y) * self._way_y

    def point(self, along: float) -> Vec:
        x, y, z = self.start.position
        return x + self._way_x * along, y + self._way_y * along, z + self._slope * along


# Extra costs for links, by the ids of their ends. A place off the graph has the id "".
Surcharges = Mapping[tuple[str, str], float]


class Graph:
    """The navigation points from a handshake, with the links that a player on foot can take."""

    def __init__(self, description: GameDescription, most_nodes_for_table: int = MOST_NODES) -> None:
        """Up to `most_nodes_for_table`, all shortest paths are worked out in advance. The routes are the same."""
        points = [point for point in description.nav_points if point.location]
        self.nodes = {point.id: Node(point.id, point.location) for point in points if point.location}
        movers = {mover.id: mover for mover in description.movers}
        for point in points:
            if point.lift_center:
                node = self.nodes[point.id]
                node.lift, node.position = True, _at_rest(node.position, movers.get(point.mover or ""))
        # Nobody gets to these by standing on the lift.
        jumped_to = {point.id for point in points if read_flag(point.details.get("LiftJumpExit", "False"))}
        for point in points:
            for link in description.links.get(point.id, ()):
                if point.lift_center and link.id in jumped_to:
                    continue
                if link.id in self.nodes and not link.flags & UNUSABLE_FLAGS and not link.only_translocator:
                    start, end = self.nodes[point.id], self.nodes[link.id]
                    start.links.append(Link(start, end, _gait(point, link, start, end)))
        self._node_at = {node.position: node for node in self.nodes.values()}
        for number, node in enumerate(self.nodes.values()):
            node.number = number
        costs = tuple(tuple((link.end.number, link.cost) for link in node.links) for node in self.nodes.values())
        self._distances = shared_distances(costs) if len(self.nodes) <= most_nodes_for_table else None
        self._index_floors()

    def _index_floors(self) -> None:
        """Indexes each walkable link once, as a segment. A node that has none is a segment of no length."""
        links = [link for node in self.nodes.values() for link in node.links if link.walked]
        segments = {frozenset((link.start.id, link.end.id)): (link.start, link.end) for link in links}
        linked = {node for segment in segments.values() for node in segment}
        self._segments = [*segments.values(), *((node, node) for node in self.nodes.values() if node not in linked)]
        self._nearest_segment = shared_floor_index(tuple((a.position, b.position) for a, b in self._segments)).nearest

    def nodes_around(self, position: Vec) -> tuple[Node, ...]:
        """The node at this position, or the ends of the nearest segment: the nearest node is often behind a wall."""
        if node := self._node_at.get(position):
            return (node,)
        return self._segments[self._nearest_segment(position)] if self._segments else ()

    def places_near(self, position: Vec) -> list[Vec]:
        """Places on the same floor that a straight run is likely to reach, for footwork in a fight."""
        nodes = self.nodes_around(position)
        return [link.end.position for node in nodes for link in node.links if link.walked]

    def route(
        self, start: Vec, goal: Vec, surcharges: Surcharges | None = None, entries: tuple[Node, ...] = ()
    ) -> list[Link] | None:
        """The A* path, as links. The first leads from `start` to one of `entries`; the last ends beside `goal`."""
        exits, entries = self.nodes_around(goal), entries or self.nodes_around(start)
        bound = None
        if self._distances and not surcharges and (best := self._best_ends(start, entries, exits, goal)):
            length, node, last = best
            links, first_link = [Link(Node("", start, []), node)], self._distances.first_link[last.number]
            while node is not last and (place := first_link[node.number]) != SEVERAL:
                link = node.links[place]
                links.append(link)
                node = link.end
            if node is last:
                return links
            bound = self._distances.length[last.number], length + ROUNDING  # A* chooses among equal paths
        came_by: dict[Node, Link] = {}
        for node, _ in self._search(start, entries, exits, goal, surcharges or {}, came_by, bound):
            links = []
            while node in came_by:
                links.append(came_by[node])
                node = came_by[node].start
            return [Link(Node("", start), node), *reversed(links)]
        return None

    def outward(self, start: Vec, among: Container[Any] | None = None) -> Iterator[tuple[Node, float]]:
        """Every node that can be reached, or only those `among` these, with its distance by path, the nearest first."""
        return self._search(start, self.nodes_around(start), among, None, {}, {}, None)

    def _best_ends(
        self, start: Vec, entries: tuple[Node, ...], exits: tuple[Node, ...], goal: Vec
    ) -> tuple[float, Node, Node] | None:
        """The shortest path's length up to its last node, its first node and its last. None if there is a tie."""
        assert self._distances
        best, least, second = None, math.inf, math.inf
        for last in exits:
            lengths, beyond = self._distances.length[last.number], math.dist(last.position, goal)
            for first in entries:
                length = math.dist(start, first.position) + lengths[first.number]
                if length + beyond < least:
                    best, least, second = (length, first, last), length + beyond, least
                elif length + beyond < second:
                    second = length + beyond
        return best if second - least > ROUNDING else None

    def _search(
        self, start: Vec, entries: tuple[Node, ...], wanted: Container[Any] | None, goal: Vec | None,
        surcharges: Surcharges, came_by: dict[Node, Link], bound: tuple[Sequence[float], float] | None,
    ) -> Iterator[tuple[Node, float]]:  # fmt: skip
        """`bound` has each node's distance from the exit, and the most that a path there can take. It saves time."""
        dist, push, pop, infinity = math.dist, heapq.heappush, heapq.heappop, math.inf
        left, most = bound or (None, infinity)
        costs: dict[Node, float] = {}
        frontier: list[tuple[float, str, float, Node]] = []
        for node in dict.fromkeys(entries):
            cost = costs[node] = dist(start, node.position) + surcharges.get(("", node.id), 0.0)
            push(frontier, (cost + dist(node.position, goal or node.position), node.id, cost, node))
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


def _at_rest(position: Vec, mover: m.Mover | None) -> Vec:
    """A handshake gives a lift's middle where it is at that moment."""
    if mover is None or "BasePos" not in mover.details:
        return position
    raised = mover.location[2] - read_triple(mover.details["BasePos"])[2]
    return position[0], position[1], round(position[2] - raised, 2)


def _gait(point: m.NavPoint, link: m.NavLink, start: Node, end: Node) -> Gait:
    if point.jump_pad:
        return Gait.PAD
    if start.lift or end.lift:
        return Gait.LIFT
    if link.force_double_jump:
        return Gait.DOUBLE_JUMP
    # As in the game's own maps, the jump flag also marks a fall; only a jump says what it needs.
    if link.flags & JUMP_FLAG:
        falls = link.needed_jump is None and end.position[2] < start.position[2] - STEP_HEIGHT
        return Gait.DROP if falls else Gait.JUMP
    return Gait.WALK
