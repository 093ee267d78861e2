"""Keeps a bot from missing a jump pad by turning early.

Pogamut's navigator heads for a pad's landing when it is still 125 units from the pad, which throws only within 48.
No layout of nodes suits that at a pad beside a wall, and a wider pad would throw those who are passing by.
"""

import math
from typing import Any

from tourney.arena.maps.model import Map, Passage, Place
from tourney.gamebots.values import Vec
from tourney.gamedata.physics import HALF_HEIGHT

_NEAR = 160.0  # 125, and the run from one UPD to the next
_SAME_FLOOR = 100.0


class PadApproach:
    """Knows which pads lead to each landing node."""

    def __init__(self, level: Map) -> None:
        self._ways: dict[tuple[int, int], list[tuple[Place, Place]]] = {}
        for link in level.links:
            if link.passage is Passage.PAD:
                pad, landing = level.nodes[link.start].place, level.nodes[link.end].place
                self._ways.setdefault((round(landing[0]), round(landing[1])), []).append((pad, landing))

    def pad_before(self, goal: Vec, player: Any) -> Place | None:
        """The pad that a player, given by its row, must step on first if it is sent to `goal`."""
        for pad, landing in self._ways.get((round(goal[0]), round(goal[1])), ()):
            feet = player.z - player.half_height
            beside = math.hypot(player.x - pad[0], player.y - pad[1]) < _NEAR and abs(feet - pad[2]) < _SAME_FLOOR
            if beside and not player.launched and abs(goal[2] - HALF_HEIGHT - landing[2]) < _SAME_FLOOR:
                # Unless the landing is too high to run to, a bot that was not on its way to the pad may mean to run.
                was_going = pad[:2] in ((player.goal_x, player.goal_y), (player.next_x, player.next_y))
                if was_going or landing[2] - feet > _SAME_FLOOR:
                    return pad
        return None
