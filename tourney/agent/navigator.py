"""Takes a bot to a goal along the graph, jumping and waiting for lifts where it must, and recovering when stuck."""

import math
import random
from collections.abc import Iterable
from enum import Enum

from tourney.agent.controls import Controls, jump_command
from tourney.agent.navigation.graph import Gait, Link
from tourney.agent.navigation.lifts import must_stay_aboard, place_to_wait
from tourney.agent.route import JUMPS, REACHED, Route
from tourney.agent.world import Item, World
from tourney.gamebots.values import Vec
from tourney.gamedata import physics
from tourney.gamedata.geometry import ahead, bearing, flat_distance

# A goal keeps its route until it has moved this far, or by this share of its distance.
_SAME_GOAL, _SAME_GOAL_SHARE = 150.0, 0.3
_NEAR_LEAP = 150.0
_REACHED_VEERING = 90.0
_STALLED_WITHIN, _STALLED_SPEED = 35.0, 60.0
_FLYING_SPEED = 400.0  # up or down: faster than any jump on the spot
_STALLED_AFTER, _DITHERED_AFTER = 0.45, 1.5
_SIDESTEP, _SIDESTEP_SECONDS = 150.0, 0.45
_CAREFUL_SECONDS = 1.5
_SURCHARGE = 1000.0
_MOST_SETBACKS = 5
_LONGEST_WAIT = 8.0  # for a lift, or on one
_CARRIED = (Gait.PAD, Gait.LIFT)


class Journey(Enum):
    """How the bot's last `go_to` stands."""

    IDLE = 0
    UNDER_WAY = 1
    ARRIVED = 2
    FAILED = 3


class Navigator:
    """Plans a route to the bot's goal, steers along it, and plans again when the bot is stuck or thrown off it."""

    def __init__(self, world: World, controls: Controls, rng: random.Random) -> None:
        self.state = Journey.IDLE
        self.goal: Vec | None = None
        self.wants_updates = False  # a take-off cannot be timed from four batches a second
        self._world, self._me, self._controls, self._rng = world, world.me, controls, rng
        self._route: Route | None = None
        self._planned_for: Vec | None = None  # None while a new plan waits for the landing
        self._surcharges: dict[tuple[str, str], float] = {}
        self._jumped = self._near_leap = self._veering = False
        self._setbacks = 0
        self._waiting_since: float | None = None  # for a lift, on the present link
        self._sidestep_until = self._careful_until = 0.0
        self._mark, self._marked_at = world.me.position, 0.0

    @property
    def busy(self) -> bool:
        return self._route is not None

    def waypoints(self) -> list[Vec]:
        """The positions still to pass, ending with the goal."""
        return [link.end.position for link in self._route.links] if self._route else []

    def point_ahead(self, distance: float) -> Vec:
        """The position this far along the way, or the goal if that is nearer. Without a journey, the bot's own."""
        return self._route.point_ahead(self._me.position, distance) if self._route else self._me.position

    def leaps_within(self, distance: float) -> bool:
        """Whether a jump, drop, pad or lift is under way or begins within this distance."""
        return self._route is not None and self._route.next_leap(self._me.position, distance) is not None

    def nearest(self, items: Iterable[Item]) -> Item | None:
        """The nearest of these items by path."""
        graph = self._world.graph
        at = {item.node or next(iter(graph.nodes_around(item.position)), None): item for item in items}
        return next((at[node] for node, _ in graph.outward(self._me.position, at)), None) if at else None

    def veer(self, toward: Vec) -> None:
        """Runs this way until the next `think` without giving up the journey. Ignored at a leap or after a setback."""
        if self._route and not self._near_leap and self._world.time >= self._careful_until:
            self._controls.legs, self._veering = (toward, None), True

    def go_to(self, goal: Vec) -> bool:
        me, route = self._me, self._route
        if route and goal == self.goal:
            return True
        self.goal = goal
        if route is None:
            self._sidestep_until = 0.0
            self._set_mark()
        elif self._planned_for and self._is_much_the_same(goal, self._planned_for):
            route.move_goal(goal)
            self._steer()
            return True
        self._setbacks, self._surcharges = 0, {}
        if route and (me.airborne or self._jumped or must_stay_aboard(route.links[0], me.position)):
            self._planned_for = None  # a change of mind in mid-jump would end in the gap, and on a lift in a fall
        else:
            self._plan()
            self._advance()
            self._steer()
        return self._route is not None or self.state is not Journey.FAILED

    def _is_much_the_same(self, goal: Vec, before: Vec) -> bool:
        return math.dist(goal, before) < max(_SAME_GOAL, _SAME_GOAL_SHARE * math.dist(self._me.position, goal))

    def cancel(self) -> None:
        if self.goal is not None:
            self._finish(Journey.IDLE)
            self.goal = None

    def _finish(self, state: Journey) -> None:
        self.state, self._route, self._waiting_since = state, None, None
        self.wants_updates = self._jumped = False
        if state is Journey.FAILED:
            self._controls.legs = None

    def _plan(self) -> None:
        goal, me = self.goal, self._me
        entries = self._route.entries(me) if self._route else ()
        self._route = goal and Route.plan(self._world.graph, me.position, goal, self._surcharges, entries)
        if self._route is None:
            self._finish(Journey.FAILED)
        else:
            self.state, self._planned_for, self._jumped = Journey.UNDER_WAY, goal, False
            if not self._route.links[0].end.lift:
                self._waiting_since = None

    def follow(self) -> None:
        """Steers for the next stage. Called before each `think`, and after each update while `wants_updates`."""
        if self._route is None or self._world.time < self._sidestep_until:
            return
        on_the_ground = not self._me.velocity[2]
        if on_the_ground and self._is_plan_stale(self._route):
            self._plan()
        self._advance()
        self._veering = False
        if self._route is None:
            return
        if on_the_ground and self._route.is_lost(self._me):
            self._note_setback()
        elif self._has_stalled():
            self._recover(self._route)
        self._steer()

    def _is_plan_stale(self, route: Route) -> bool:
        if route.links[0].start.lift and must_stay_aboard(route.links[0], self._me.position):
            return False
        if self.goal is None or self._planned_for is None:
            return self.goal is not None
        # A goal that crept away while far off must not be run at through a wall.
        return len(route.links) <= 2 and math.dist(self.goal, self._planned_for) > _SAME_GOAL

    def _advance(self) -> None:
        reach = _REACHED_VEERING if self._veering else REACHED
        while self._route and self._route.has_finished_link(self._me, reach):
            del self._route.links[0]
            self._jumped, self._waiting_since = False, None
            if not self._route.links:
                self._finish(Journey.ARRIVED)

    def _has_stalled(self) -> bool:
        me = self._me
        if flat_distance(me.position, self._mark) > _STALLED_WITHIN or abs(me.velocity[2]) > _FLYING_SPEED:
            self._set_mark()
            return False
        speed = math.hypot(*me.velocity)
        if not speed:
            self._controls.repeat_move()  # the server ends a move at its goal, and we may have been pushed since
        return self._world.time - self._marked_at > (_STALLED_AFTER if speed < _STALLED_SPEED else _DITHERED_AFTER)

    def _set_mark(self) -> None:
        self._mark, self._marked_at = self._me.position, self._world.time

    def _recover(self, route: Route) -> None:
        """Jumps aside, and then looks for another way."""
        here, end = self._me.position, route.links[0].end
        self._surcharges["", end.id] = self._surcharges.get(("", end.id), 0.0) + _SURCHARGE
        self._note_setback()
        if self._route:
            turn = self._rng.choice((-1, 1)) * self._rng.uniform(0.2, 0.4) * physics.FULL_TURN
            self._controls.legs = ahead(here, bearing(here, end.position) + turn, _SIDESTEP), None
            self._controls.extras.append(jump_command(double=False))
            self._marked_at = self._sidestep_until = self._world.time + _SIDESTEP_SECONDS

    def _note_setback(self) -> None:
        """Counts a setback, makes the present link costlier, and plans again or gives up."""
        self._setbacks += 1
        self._careful_until = self._world.time + _CAREFUL_SECONDS
        self._controls.repeat_move()
        if self._route is None or self._setbacks > _MOST_SETBACKS:
            self._finish(Journey.FAILED)
            return
        link = self._route.links[0]
        ends = link.start.id, link.end.id
        # The first setback costs the link nothing, since a blast may have caused it.
        self._surcharges[ends] = self._surcharges.get(ends, 0.0) + _SURCHARGE * (self._setbacks - 1)
        self._plan()
        self._advance()

    def _steer(self) -> None:
        if self._route is None or self._world.time < self._sidestep_until:
            return
        me, controls, links = self._me, self._controls, self._route.links
        link = links[0]
        runs_on = link.walked and len(links) > 1 and (links[1].walked or links[1].gait not in _CARRIED)
        controls.legs = link.end.position, links[1].end.position if runs_on else None
        if link.end.lift or link.start.lift:
            self._wait_for_lift(link)
        leap = self._route.next_leap(me.position, _NEAR_LEAP)
        if leap is None:
            self._near_leap = self.wants_updates = False
            return
        self._near_leap, self.wants_updates = True, leap is not Gait.DROP or me.airborne
        controls.crouched = controls.walking = False  # neither can leave a ledge or the ground
        takes_off = link.gait in JUMPS and not self._jumped and not me.airborne
        if takes_off and link.along(me.position) >= physics.RUN_UP:
            self._jumped = True
            controls.extras.append(jump_command(link.gait is Gait.DOUBLE_JUMP))

    def _wait_for_lift(self, link: Link) -> None:
        now = self._world.time
        since = now if self._waiting_since is None else self._waiting_since
        if place := place_to_wait(link, self._me.position, self._world.lift_heights, now - since):
            self._controls.legs, self._waiting_since = (place, None), since
            if now - since < _LONGEST_WAIT:
                self._set_mark()  # waiting is not being stuck
