"""Keeps a bot from missing a jump pad or a lift by turning early.

Pogamut's navigator heads for the next node when it is still 125 units from a pad, which throws only within 48.
No layout of nodes suits that at a pad beside a wall, and a wider pad would throw those who are passing by.
"""

import math
from typing import Any

from tourney.arena.maps.model import Map, MapNode, NodeKind, Place
from tourney.gamebots.values import Vec
from tourney.gamedata.physics import HALF_HEIGHT

_NEAR = 160.0  # 125, and the run from one UPD to the next
_SAME_FLOOR = 80.0


class EarlyTurns:
    """Knows the pads and lifts that lead to each node."""

    def __init__(self, level: Map) -> None:
        self._ways: dict[tuple[int, int], list[tuple[MapNode, float]]] = {}
        for link in level.links:
            if level.nodes[link.start].kind in (NodeKind.PAD, NodeKind.LIFT):
                x, y, z = level.nodes[link.end].place
                self._ways.setdefault((round(x), round(y)), []).append((level.nodes[link.start], z))

    def missed(self, goal: Vec, player: Any) -> Place | None:
        """The pad or lift that a player, given by its row, must step on first if it is sent to `goal`."""
        for node, end_z in self._ways.get((round(goal[0]), round(goal[1])), ()):
            (x, y, z), feet = node.place, player.z - player.half_height
            near = math.hypot(player.x - x, player.y - y) < _NEAR and feet > z - _SAME_FLOOR
            if not near or player.launched or abs(goal[2] - HALF_HEIGHT - end_z) > _SAME_FLOOR:
                continue
            too_high = end_z > feet + _SAME_FLOOR
            if node.kind is NodeKind.LIFT and too_high:
                return node.place
            # A bot that was not on its way to the pad may mean to run to a landing on its own floor.
            was_going = (x, y) in ((player.goal_x, player.goal_y), (player.next_x, player.next_y))
            if node.kind is NodeKind.PAD and feet < z + _SAME_FLOOR and (too_high or was_going):
                return node.place
        return None
