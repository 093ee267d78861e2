"""Keeps the itinerary filled. Jumps, pads, lifts and getting unstuck are left to the navigator."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, flat_distance

from ..acts import NO_KEY, STEP
from .goals import UnderstudyGoals
from .itinerary import Itinerary
from .pathfinder import heading_of

_PLANNED_AHEAD, _MOST_GOALS = 1000.0, 3
_JUMP_WITHIN, _TAKES_OVER_WITHIN, _LONGEST_HANDOVER = 130.0, 110.0, 6.0
_BLOCKED_STEPS, _BLOCKED_WITHIN = round(0.6 / STEP), 45.0
_NO_PROGRESS_STEPS = round(7 / STEP)


class UnderstudyTravel:
    """Extends and repairs the route, and hands steering to the navigator and back."""

    def __init__(self, bot: Bot, goals: UnderstudyGoals) -> None:
        self.itinerary = Itinerary(bot.me)
        self._bot, self._goals = bot, goals
        self._navigator_goal: Vec | None = None
        self._navigator_until = 0.0
        self._mark, self._pushed, self._on_this_link = bot.me.position, 0, 0

    @property
    def navigator_steers(self) -> bool:
        """Whether the navigator is moving the bot, in place of the learned model."""
        return self._navigator_goal is not None

    def head_for(self, goal: Vec) -> None:
        if not self.navigator_steers:
            self.itinerary.links = self._goals.pathfinder.way_to(self._bot.me.position, self._heading(), goal)

    def drop(self) -> None:
        if not self.navigator_steers:
            self.itinerary.links = []

    def update(self, keys: int) -> None:
        """Called at each step, with the keys of the last."""
        itinerary = self.itinerary
        if self._navigator_goal:
            self._take_back_when_done(self._navigator_goal)
        if not self._navigator_goal:
            before = len(itinerary.links)
            itinerary.advance()
            self._on_this_link = self._on_this_link + (keys != NO_KEY) if len(itinerary.links) == before else 0
            if itinerary.links and itinerary.is_lost():
                self.head_for(itinerary.links[-1].end.position)
        self._plan_ahead()
        if itinerary.links and not self._navigator_goal:
            self._hand_over_if_needed(keys)

    def _heading(self) -> float:
        return math.radians(self._bot.me.yaw / UNITS_PER_DEGREE)

    def _plan_ahead(self) -> None:
        me, links = self._bot.me, self.itinerary.links
        for _ in range(_MOST_GOALS):
            if self.itinerary.length > _PLANNED_AHEAD:
                break
            if links:
                start, end = links[-1].start.position, links[-1].end.position
                links += self._goals.next_route(end, heading_of(start, end))
            else:
                links += self._goals.next_route(me.position, self._heading())

    def _hand_over_if_needed(self, keys: int) -> None:
        links, here = self.itinerary.links, self._bot.me.position
        self._pushed += 1
        if keys == NO_KEY or flat_distance(here, self._mark) > _BLOCKED_WITHIN:
            self._mark, self._pushed = here, 0
        index, distance = self.itinerary.next_jump()
        if self._pushed >= _BLOCKED_STEPS or self._on_this_link >= _NO_PROGRESS_STEPS:
            index = 0
        elif distance > _JUMP_WITHIN or self._bot.me.airborne:
            return
        rides = links[index].end.lift and index + 1 < len(links)
        self._navigator_goal = links[index + rides].end.position
        self._navigator_until = self._bot.world.time + _LONGEST_HANDOVER * (1 + rides)
        self._pushed = self._on_this_link = 0
        self._bot.go_to(self._navigator_goal)

    def _take_back_when_done(self, goal: Vec) -> None:
        bot, links = self._bot, self.itinerary.links
        last = next(index for index, link in enumerate(links) if link.end.position == goal)
        has_come = math.dist(bot.me.position, goal) < _TAKES_OVER_WITHIN and not bot.navigator.leaps_within(0)
        if has_come and not bot.me.airborne:
            del links[: last + 1]
        elif not bot.navigator.busy or bot.world.time > self._navigator_until:
            self._goals.pathfinder.penalise(links[last])
            links.clear()
        else:
            if last and flat_distance(bot.me.position, links[0].end.position) < _JUMP_WITHIN / 2:
                del links[0]
            return
        self._navigator_goal = None
