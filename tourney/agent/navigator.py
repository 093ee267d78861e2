"""Takes a bot to a goal along the graph, jumping where a link asks for it and recovering when stuck."""

import math
import random
from collections.abc import Iterable
from enum import Enum

from tourney.agent import physics
from tourney.agent.controls import Controls
from tourney.agent.graph import Gait, Link, Node
from tourney.agent.space import ahead, bearing, flat_distance
from tourney.agent.world import Item, World
from tourney.gamebots import commands as c
from tourney.gamebots.wire import Vec

_REACHED, _REACHED_TAKE_OFF, _REACHED_GOAL = 50.0, 25.0, 30.0
_SAME_FLOOR = 70.0
_SAME_GOAL = 150.0  # a goal that has moved less than this keeps its route
_OFF_COURSE = 200.0
_STALLED_AFTER, _STALLED_WITHIN = 0.7, 35.0
_MOST_SETBACKS = 5
_JUMPS = (Gait.JUMP, Gait.DOUBLE_JUMP)


class Journey(Enum):
    IDLE = 0
    UNDER_WAY = 1
    ARRIVED = 2
    FAILED = 3


class Navigator:
    def __init__(self, world: World, controls: Controls, dice: random.Random) -> None:
        self.state = Journey.IDLE
        self.goal: Vec | None = None
        self.wants_updates = False  # a take-off cannot be timed from four batches a second
        self._world, self._controls, self._dice = world, controls, dice
        self._route: list[Link] = []
        self._planned_goal: Vec = (0.0, 0.0, 0.0)
        self._surcharges: dict[Node, float] = {}
        self._jumped = False
        self._setbacks = 0
        self._sidestep_until = 0.0
        self._mark, self._marked_at = world.me.position, 0.0

    @property
    def busy(self) -> bool:
        return self.state is Journey.UNDER_WAY

    def waypoints(self) -> list[Vec]:
        """The positions still to pass, ending with the goal."""
        return [link.end.position for link in self._route]

    def nearest(self, items: Iterable[Item]) -> Item | None:
        """The nearest of these items by path."""
        graph = self._world.graph
        at = {item.node or next(iter(graph.nodes_around(item.position)), None): item for item in items}
        return (
            next((at[node] for node, _ in graph.outward(self._world.me.position) if node in at), None) if at else None
        )

    def go_to(self, goal: Vec) -> bool:
        if self.busy and math.dist(goal, self._planned_goal) < _SAME_GOAL:
            self.goal = self._route[-1].end.position = goal
            return True
        if not self.busy:
            self._setbacks, self._surcharges, self._sidestep_until = 0, {}, 0.0
            self._set_mark()
        elif self._world.me.airborne and self._route[0].gait is not Gait.WALK:
            return True  # a change of mind in mid-jump would end in the gap
        self.goal = goal
        self._plan(goal)
        return self.busy

    def cancel(self) -> None:
        self.state, self.goal, self._route, self.wants_updates = Journey.IDLE, None, [], False

    def _finish(self, state: Journey) -> None:
        self.state, self._route, self.wants_updates = state, [], False
        if state is Journey.FAILED:
            self._controls.legs = None

    def _plan(self, goal: Vec) -> None:
        route = self._world.graph.route(self._world.me.position, goal, self._surcharges)
        if route is None:
            self._finish(Journey.FAILED)
            return
        last = Link(route[-1].end, Node("", goal), Gait.WALK, 0.0)
        _, aside, above = _progress(route[-1], goal)
        if route[-1].gait is Gait.WALK and aside < _REACHED and abs(above) < _SAME_FLOOR:
            last.start = route.pop().start  # the goal lies on the way to the last node
        self._route, self._planned_goal, self._jumped, self.state = [*route, last], goal, False, Journey.UNDER_WAY

    def follow(self) -> None:
        """Gives the next orders. Called after each batch, and after each update while `wants_updates`."""
        if not self.busy or self._world.time < self._sidestep_until:
            return
        while self._route and self._has_finished_link():
            self._route.pop(0)
            self._jumped = False
        if not self._route:
            self._finish(Journey.ARRIVED)
        elif not self._world.me.airborne and self._is_off_course():
            self._set_back()
        elif self._has_stalled():
            self._recover()
        if self.busy and self._world.time >= self._sidestep_until:
            self._take_link()

    def _has_finished_link(self) -> bool:
        me, link = self._world.me, self._route[0]
        end = link.end.position
        distance = flat_distance(me.position, end)
        if len(self._route) == 1:
            return distance < _REACHED_GOAL and abs(me.position[2] - end[2]) < 2 * _SAME_FLOOR
        following = self._route[1]
        if following.gait is Gait.PAD:
            return distance < 300 and me.velocity[2] > physics.DOUBLE_JUMP_SPEED
        if link.gait is not Gait.WALK and me.airborne:
            return False
        jumps_next = following.gait in _JUMPS
        if distance < (_REACHED_TAKE_OFF if jumps_next else _REACHED):
            return abs(me.position[2] - end[2]) < _SAME_FLOOR + (100 if me.airborne else 0)
        # The server runs on to the second leg by itself, so the node may be behind us already.
        along, aside, above = _progress(following, me.position)
        if following.gait is Gait.WALK:
            return along > 0 and aside < 40 and -_SAME_FLOOR < above < _SAME_FLOOR + (100 if me.airborne else 0)
        level = abs(me.position[2] - end[2]) < _SAME_FLOOR
        return 0 < along < (physics.RUN_UP + 20 if jumps_next else 150) and aside < 30 and level

    def _is_off_course(self) -> bool:
        here, link = self._world.me.position, self._route[0]
        start, end = link.start.position, link.end.position
        if flat_distance(here, end) < _REACHED_GOAL and abs(here[2] - end[2]) > _SAME_FLOOR:
            return True
        if self._jumped and here[2] < end[2] - _SAME_FLOOR and flat_distance(here, start) > 2 * physics.RUN_UP + 40:
            return True
        return here[2] < min(start[2], end[2]) - _SAME_FLOOR or _progress(link, here)[1] > _OFF_COURSE

    def _has_stalled(self) -> bool:
        if flat_distance(self._world.me.position, self._mark) > _STALLED_WITHIN:
            self._set_mark()
        return self._world.time - self._marked_at > _STALLED_AFTER

    def _set_mark(self) -> None:
        self._mark, self._marked_at = self._world.me.position, self._world.time

    def _recover(self) -> None:
        """Jumps aside, then looks for a way that avoids the node it could not reach."""
        here, end = self._world.me.position, self._route[0].end
        self._surcharges[end] = self._surcharges.get(end, 0.0) + 1000
        self._set_back()
        if self.busy:
            turn = self._dice.choice((-1, 1)) * self._dice.uniform(0.2, 0.4) * physics.FULL_TURN
            self._controls.legs = ahead(here, bearing(here, end.position) + turn, 150), None
            self._controls.extras.append(c.Jump())
            self._sidestep_until = self._world.time + 0.45
            self._marked_at = self._sidestep_until

    def _set_back(self) -> None:
        self._setbacks += 1
        self._controls.repeat_orders()
        if self._setbacks > _MOST_SETBACKS or self.goal is None:
            self._finish(Journey.FAILED)
        else:
            self._plan(self.goal)

    def _take_link(self) -> None:
        me, link = self._world.me, self._route[0]
        following = self._route[1] if len(self._route) > 1 else None
        runs_on = following and link.gait is Gait.WALK and following.gait is not Gait.PAD
        self._controls.legs = link.end.position, following.end.position if following and runs_on else None
        near_take_off = (
            bool(following and following.gait in _JUMPS) and flat_distance(me.position, link.end.position) < 150
        )
        self.wants_updates = near_take_off or link.gait is not Gait.WALK
        if link.gait in _JUMPS and not self._jumped and _progress(link, me.position)[0] >= physics.RUN_UP:
            self._jumped = True
            double = link.gait is Gait.DOUBLE_JUMP
            self._controls.extras.append(jump_command(double))


def jump_command(double: bool) -> c.Jump:
    if double:
        return c.Jump(True, physics.JUMP_SPEED + physics.DOUBLE_JUMP_SPEED, physics.DOUBLE_JUMP_DELAY)
    return c.Jump()


def _progress(link: Link, position: Vec) -> tuple[float, float, float]:
    """How far `position` is along the link, from its nearest point seen from above, and over that point."""
    (x, y, z), end = link.start.position, link.end.position
    way_x, way_y = end[0] - x, end[1] - y
    length = math.hypot(way_x, way_y) or 1e-9
    along = ((position[0] - x) * way_x + (position[1] - y) * way_y) / length
    share = min(1.0, max(0.0, along / length))
    aside = math.hypot(position[0] - x - way_x * share, position[1] - y - way_y * share)
    return along, aside, position[2] - z - (end[2] - z) * share
