"""Keeps an itinerary going. Jumps, pads and getting unstuck are left to the navigator, which alone can time them."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, flat_distance

from ..acts import NO_KEY, STEP
from .goals import UnderstudyGoals
from .itinerary import Itinerary
from .pathfinder import heading_of

_PLANNED_AHEAD, _MOST_ERRANDS = 1000.0, 3
_FEAT_WITHIN, _TAKES_OVER_WITHIN, _LONGEST_HELP = 130.0, 110.0, 6.0
_BLOCKED_STEPS, _BLOCKED_WITHIN = round(0.6 / STEP), 45.0
_MAKES_NO_WAY_STEPS = round(7 / STEP)


class UnderstudyTravel:
    def __init__(self, bot: Bot, errands: UnderstudyGoals) -> None:
        self.itinerary = Itinerary(bot.me)
        self._bot, self._errands = bot, errands
        self._helped_to: Vec | None = None
        self._helped_until = 0.0
        self._mark, self._pushed, self._on_this_link = bot.me.position, 0, 0

    @property
    def is_helped(self) -> bool:
        """Whether the navigator has the legs."""
        return self._helped_to is not None

    def head_for(self, goal: Vec) -> None:
        if not self.is_helped:
            self.itinerary.links = self._errands.pathfinder.way_to(self._bot.me.position, self._heading(), goal)

    def drop(self) -> None:
        if not self.is_helped:
            self.itinerary.links = []

    def keep_up(self, keys: int) -> None:
        """Called at each step, with the keys of the last."""
        itinerary = self.itinerary
        if self._helped_to:
            self._watch_helper(self._helped_to)
        if not self._helped_to:
            before = len(itinerary.links)
            itinerary.advance()
            self._on_this_link = self._on_this_link + (keys != NO_KEY) if len(itinerary.links) == before else 0
            if itinerary.links and itinerary.is_lost():
                self.head_for(itinerary.links[-1].end.position)
        self._plan_ahead()
        if itinerary.links and not self._helped_to:
            self._call_for_help(keys)

    def _heading(self) -> float:
        return math.radians(self._bot.me.yaw / UNITS_PER_DEGREE)

    def _plan_ahead(self) -> None:
        me, links = self._bot.me, self.itinerary.links
        for _ in range(_MOST_ERRANDS):
            if self.itinerary.length > _PLANNED_AHEAD:
                break
            if links:
                start, end = links[-1].start.position, links[-1].end.position
                links += self._errands.next_route(end, heading_of(start, end))
            else:
                links += self._errands.next_route(me.position, self._heading())

    def _call_for_help(self, keys: int) -> None:
        links, here = self.itinerary.links, self._bot.me.position
        self._pushed += 1
        if keys == NO_KEY or flat_distance(here, self._mark) > _BLOCKED_WITHIN:
            self._mark, self._pushed = here, 0
        index, distance = self.itinerary.next_feat()
        if self._pushed >= _BLOCKED_STEPS or self._on_this_link >= _MAKES_NO_WAY_STEPS:
            index = 0
        elif distance > _FEAT_WITHIN or self._bot.me.airborne:
            return
        self._helped_to, self._helped_until = links[index].end.position, self._bot.world.time + _LONGEST_HELP
        self._pushed = self._on_this_link = 0
        self._bot.go_to(self._helped_to)

    def _watch_helper(self, goal: Vec) -> None:
        bot, links = self._bot, self.itinerary.links
        last = next(index for index, link in enumerate(links) if link.end.position == goal)
        has_come = math.dist(bot.me.position, goal) < _TAKES_OVER_WITHIN and not bot.navigator.leaps_within(0)
        if has_come and not bot.me.airborne:
            del links[: last + 1]
        elif not bot.navigator.busy or bot.world.time > self._helped_until:
            self._errands.pathfinder.shun(links[last])
            links.clear()
        else:
            if last and flat_distance(bot.me.position, links[0].end.position) < _FEAT_WITHIN / 2:
                del links[0]
            return
        self._helped_to = None
