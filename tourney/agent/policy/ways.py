"""Finds the way from a position to a node. `routes` has the arrays of `routes.route_tables` as its attributes."""

import math
from typing import Any

from tourney.agent.navigation.graph import Gait

NOWHERE = -1
HEIGHT_WEIGHT = 3.0  # a link on another floor is much farther away than it looks
WALKED, DROPPED, JUMPED, DOUBLE_JUMPED, BY_PAD, BY_LIFT = (gait.value for gait in Gait)
SAME_FLOOR = 70.0
_ON_THE_WAY = 50.0


def nearest_segment(routes: Any, x: float, y: float, z: float) -> Any:
    """The nearest node is often behind a wall, and the nearest walked link seldom."""
    nearest, least = 0, math.inf
    for index in range(len(routes.segments)):
        segment = routes.segments[index]
        dx, dy, dz = x - segment.x, y - segment.y, z * HEIGHT_WEIGHT - segment.z
        share = (dx * segment.way_x + dy * segment.way_y + dz * segment.way_z) * segment.inverse_square
        share = min(1.0, max(0.0, share))
        dx, dy, dz = dx - share * segment.way_x, dy - share * segment.way_y, dz - share * segment.way_z
        square = dx * dx + dy * dy + dz * dz
        if square < least:
            nearest, least = index, square
    return routes.segments[nearest]


def flat_gap(a: Any, x: float, y: float) -> float:
    return math.sqrt((a.x - x) * (a.x - x) + (a.y - y) * (a.y - y))


def node_near(routes: Any, x: float, y: float, z: float) -> int:
    segment = nearest_segment(routes, x, y, z)
    nearer_start = flat_gap(routes.nodes[segment.start], x, y) <= flat_gap(routes.nodes[segment.end], x, y)
    return segment.start if nearer_start else segment.end


def first_node(routes: Any, segment: Any, me: Any, goal: int) -> tuple[int, float]:
    """The end of the player's segment by which the goal is nearer, and the length of that path."""
    by_start = flat_gap(routes.nodes[segment.start], me.x, me.y) + float(routes.lengths[segment.start, goal])
    by_end = flat_gap(routes.nodes[segment.end], me.x, me.y) + float(routes.lengths[segment.end, goal])
    return (segment.start, by_start) if by_start <= by_end else (segment.end, by_end)


def along_link(start: Any, end: Any, me: Any) -> tuple[float, float]:
    """Seen from above: how far the player is along a link, and how far to its side."""
    length = max(flat_gap(start, end.x, end.y), 1.0)
    way_x, way_y, x, y = (end.x - start.x) / length, (end.y - start.y) / length, me.x - start.x, me.y - start.y
    return x * way_x + y * way_y, abs(x * way_y - y * way_x)


def next_stage(routes: Any, node: int, me: Any, goal: int) -> tuple[int, int]:
    """The node to head for and the gait that it takes: `node` on foot, or the one after it once `node` is passed."""
    following = int(routes.next_nodes[node, goal])
    if following == NOWHERE:
        return node, WALKED
    gait, start = int(routes.gaits[node, following]), routes.nodes[node]
    along, aside = along_link(start, routes.nodes[following], me)
    passed = along > -_ON_THE_WAY and aside < _ON_THE_WAY and (gait != BY_PAD or me.vz != 0)
    return (following, gait) if passed else (node, WALKED)
