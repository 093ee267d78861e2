"""The movement of each tactic (section III-A). The bot keeps looking at its target throughout."""

import math
from itertools import islice

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, ahead, bearing, turn_between

from .collection import ItemGoal
from .features import FeatureReader
from .tactics import Tactic

CIRCLES_WITHIN = 400.0
_ZIGZAG_ANGLE, _ZIGZAG_SECONDS = 35 * UNITS_PER_DEGREE, (0.4, 0.9)
_CIRCLE_ANGLE, _CIRCLE_SECONDS = 80 * UNITS_PER_DEGREE, (1.5, 3.0)
_OPEN_WITHIN = 50 * UNITS_PER_DEGREE
_STRIDE = 250.0
_REFUGES, _REFUGE_KEPT_FOR = 16, 1.5


class Manoeuvres:
    """Moves the bot as a tactic asks: standing, closing in and circling, retreating, or fetching a cure."""

    def __init__(self, bot: Bot, feature_reader: FeatureReader, item_goal: ItemGoal) -> None:
        self._bot, self._feature_reader, self._item_goal = bot, feature_reader, item_goal
        self._tactic: Tactic | None = None
        self._side, self._side_until, self._refuge_until = 1, 0.0, 0.0

    def interrupt(self) -> None:
        """Called when something else moves the bot, so that the next tactic starts afresh."""
        self._tactic = None

    def on_wall(self) -> None:
        self._side_until = 0.0

    def carry_out(self, tactic: Tactic, target: Opponent) -> None:
        bot = self._bot
        if self._is_leaping():
            return
        if tactic is not self._tactic:
            self._tactic, self._item_goal.item, self._refuge_until = tactic, None, 0.0
        if tactic is Tactic.OBSERVE:
            bot.stop()
        elif tactic is Tactic.APPROACH:
            self._approach(target)
        elif tactic is Tactic.RETREAT or not self._recover():
            self._retreat(target)

    def run_to(self, place: Vec, target: Opponent) -> None:
        """Retreats instead if there is no way there."""
        if not self._is_leaping():
            self.interrupt()
            if not self._bot.go_to(place):
                self._retreat(target)

    def _is_leaping(self) -> bool:
        """A new goal in mid-jump would make it fall short."""
        return self._bot.me.airborne and self._bot.navigator.leaps_within(0)

    def _approach(self, target: Opponent) -> None:
        bot = self._bot
        if math.dist(bot.me.position, target.position) < CIRCLES_WITHIN or not bot.go_to(target):
            self._circle(target)
        else:
            self._zigzag()

    def _circle(self, target: Opponent) -> None:
        bot, here = self._bot, self._bot.me.position
        self._change_side_when_due(_CIRCLE_SECONDS)
        ways = [bearing(here, place) for place in bot.world.graph.places_near(here)]
        for side in (self._side, -self._side):
            yaw = bearing(here, target.position) + side * _CIRCLE_ANGLE
            if any(abs(turn_between(yaw, way)) < _OPEN_WITHIN for way in ways):
                self._side = side
                break
        bot.move(ahead(here, bearing(here, target.position) + self._side * _CIRCLE_ANGLE, _STRIDE))

    def _retreat(self, target: Opponent) -> None:
        bot = self._bot
        if bot.world.time >= self._refuge_until or not bot.navigator.busy:
            self._refuge_until = bot.world.time + _REFUGE_KEPT_FOR
            # The length of the route counts against a place, or the bot would run past the target.
            near = islice(bot.world.graph.outward(bot.me.position), _REFUGES)
            best = max(near, key=lambda at: math.dist(at[0].position, target.position) - 0.4 * at[1], default=None)
            if best:
                bot.go_to(best[0].position)
        self._zigzag()

    def _recover(self) -> bool:
        item_goal = self._item_goal
        if item_goal.update():
            return True
        cures = filter(item_goal.is_worthwhile, self._feature_reader.useful_cures())
        return item_goal.fetch(self._bot.navigator.nearest(cures))

    def _zigzag(self) -> None:
        navigator, here = self._bot.navigator, self._bot.me.position
        self._change_side_when_due(_ZIGZAG_SECONDS)
        if navigator.busy:
            way = bearing(here, navigator.point_ahead(_STRIDE))
            navigator.veer(ahead(here, way + self._side * _ZIGZAG_ANGLE, _STRIDE))

    def _change_side_when_due(self, seconds: tuple[float, float]) -> None:
        bot = self._bot
        if bot.world.time >= self._side_until:
            self._side, self._side_until = -self._side, bot.world.time + bot.random.uniform(*seconds)
