"""A planned way to a goal, and how far along it a player has come."""

import math

from tourney.agent.navigation.graph import Gait, Graph, Link, Node, Surcharges
from tourney.agent.navigation.lifts import ABOARD, HOPS_OFF, is_ride
from tourney.agent.world import Figure
from tourney.gamebots.values import ZERO, Vec
from tourney.gamedata import physics
from tourney.gamedata.geometry import flat_distance

JUMPS = (Gait.JUMP, Gait.DOUBLE_JUMP)
REACHED = 50.0
_REACHED_TAKE_OFF, _REACHED_GOAL = 25.0, 30.0
_SAME_FLOOR, _JUMP_HEIGHT = 70.0, 100.0
_ON_THE_WAY, _OFF_COURSE, _OFF_LIFT = 60.0, 200.0, 120.0


class Route:
    """The links between a bot and its goal, with the tests for having finished one or strayed from it."""

    def __init__(self, links: list[Link]) -> None:
        self.links = links  # those still to finish; the last ends at the goal

    @staticmethod
    def plan(
        graph: Graph, start: Vec, goal: Vec, surcharges: Surcharges, entries: tuple[Node, ...] = ()
    ) -> "Route | None":
        links = graph.route(start, goal, surcharges, entries)
        if links is None:
            return None
        last = links[-1]
        if last.end.position == goal:
            return Route(links)
        if last.walked and not surcharges and _is_detour(last, goal):
            return Route([*links[:-1], Link(last.start, Node("", goal))])
        return Route([*links, Link(last.end, Node("", goal))])

    def move_goal(self, goal: Vec) -> None:
        last = self.links[-1]
        if last.end.id:
            self.links.append(Link(last.end, Node("", goal)))
        else:
            self.links[-1] = Link(last.start, Node("", goal))

    def entries(self, me: Figure) -> tuple[Node, ...]:
        """The ends of the link under the player's feet, which save a search for the nearest."""
        link = self.links[0]
        if link.walked and link.start.id and link.end.id:
            _, aside, above = link.locate(me.position)
            if aside < _ON_THE_WAY and abs(above) < _SAME_FLOOR:
                return link.start, link.end
        return ()

    def has_finished_link(self, me: Figure, reach: float) -> bool:
        """`reach` is how near a node must be where the way runs on by foot."""
        links, here = self.links, me.position
        link = links[0]
        end = link.end.position
        distance = math.hypot(end[0] - here[0], end[1] - here[1])
        if distance > 400.0:
            return False
        if (
            distance >= reach
            and not link.end.lift
            and len(links) > 1
            and links[1].walked
            and links[1].along(here) <= 0.0
        ):
            return False  # the usual case, in the middle of a walk
        over, climb = here[2] - end[2], me.velocity[2]
        airborne, is_thrown = climb != 0.0, distance < 300.0 and climb > physics.DOUBLE_JUMP_SPEED
        if link.end.lift:
            return distance < ABOARD and not airborne
        if len(links) == 1:
            if is_thrown and any(onward.gait is Gait.PAD for onward in link.end.links):
                return True  # nobody can stop on a pad
            passed = distance < REACHED and link.along(here) > link.length
            landed = link.walked or not airborne
            return (distance < _REACHED_GOAL or passed) and landed and -2 * _SAME_FLOOR < over < _SAME_FLOOR
        following = links[1]
        if not following.walked and following.gait is Gait.PAD:
            return is_thrown
        if airborne and not link.walked:
            return False
        headroom = _SAME_FLOOR + (_JUMP_HEIGHT if airborne else 0.0)
        if following.walked and distance < reach and -_SAME_FLOOR < over < headroom:
            return True
        # The server runs on to the second leg by itself, so the node may be behind us already.
        along, aside, above = following.locate(here)
        if following.walked:
            return along > 0.0 and aside < 40.0 and -_SAME_FLOOR < above < headroom
        if following.gait in JUMPS:
            lined_up = distance < _REACHED_TAKE_OFF or (0 < along < physics.RUN_UP + 20 and aside < 30)
            return lined_up and abs(over) < _SAME_FLOOR and not airborne
        return (distance < REACHED or (0 < along < 150 and aside < 30)) and -_SAME_FLOOR < over < headroom

    def is_lost(self, me: Figure) -> bool:
        """Whether a player on the ground has fallen, been thrown aside, or stopped on the wrong floor."""
        link, here = self.links[0], me.position
        along, aside, _ = link.locate(here)
        if aside > _OFF_COURSE:
            return True
        end = link.end.position
        if is_ride(link):
            level = -_SAME_FLOOR < here[2] - end[2] < HOPS_OFF + _SAME_FLOOR
            return not level and flat_distance(here, link.start.position) > _OFF_LIFT
        if here[2] < end[2] - _SAME_FLOOR:
            fell_short = link.gait in JUMPS and along > 2 * physics.RUN_UP + 40
            if fell_short or here[2] < link.start.position[2] - _SAME_FLOOR:
                return True
        return me.velocity == ZERO and flat_distance(here, end) < _REACHED_GOAL

    def point_ahead(self, here: Vec, distance: float) -> Vec:
        distance += max(0.0, self.links[0].along(here))
        for link in self.links:
            if distance < link.length:
                return link.point(distance)
            distance -= link.length
        return self.links[-1].end.position

    def next_leap(self, here: Vec, within: float) -> Gait | None:
        """The gait of the first link that is not walked, if that is under way or begins within this distance."""
        first = self.links[0]
        if not first.walked:
            return first.gait
        end = first.end.position
        within -= math.hypot(end[0] - here[0], end[1] - here[1])
        if within >= 0.0:
            for link in self.links[1:]:
                if not link.walked:
                    return link.gait
                within -= link.length
                if within < 0.0:
                    break
        return None


def _is_detour(link: Link, goal: Vec) -> bool:
    """Whether the goal lies on the way to the link's end, or the start on the way from there to the goal."""
    along, aside, above = link.locate(goal)
    if along < link.length and aside < _ON_THE_WAY and abs(above) < _SAME_FLOOR:
        return True
    if link.start.id:
        return False
    along, aside, above = Link(link.end, Node("", goal)).locate(link.start.position)
    return along > 0 and aside < 2 * _ON_THE_WAY and abs(above) < _SAME_FLOOR
