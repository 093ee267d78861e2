"""The four behaviours that the behaviour network chooses among (the paper's section V-B)."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, bearing, turn_between

from .fighting import Fighter
from .items import ItemChooser
from .state import Behaviour

_ESCAPE_ANGLES = 90 * UNITS_PER_DEGREE, 135 * UNITS_PER_DEGREE
_ESCAPE_DISTANCES = 400.0, 1600.0


class Behaviours:
    """Carries out the chosen behaviour for one cycle."""

    def __init__(self, bot: Bot, item_chooser: ItemChooser, fighter: Fighter) -> None:
        self.current = Behaviour.RUN_AROUND
        self._bot, self._item_chooser, self._fighter = bot, item_chooser, fighter
        self._places = [node.position for node in bot.world.graph.nodes.values()]
        self._seen_from_above = [(place[:2], place) for place in self._places]
        self._refuge: Vec | None = None

    def act(self, behaviour: Behaviour, enemy: Opponent | None, hurt: bool) -> None:
        bot, entered, self.current = self._bot, behaviour is not self.current, behaviour
        if behaviour is Behaviour.ENGAGE:
            if enemy and enemy.visible:
                self._fighter.fight(enemy)
            else:
                self._fighter.search(enemy, hurt)
            return
        bot.hold_fire()
        bot.crouch(False)
        bot.look_at(None)
        if behaviour is Behaviour.COLLECT_ITEM:
            self._item_chooser.collect()
        elif behaviour is Behaviour.ESCAPE:
            self._escape(entered)
        elif self._places and (entered or not bot.navigator.busy):
            bot.go_to(bot.random.choice(self._places))

    def _escape(self, entered: bool) -> None:
        bot, item_chooser = self._bot, self._item_chooser
        if entered or self._refuge is None or not bot.navigator.busy:
            self._refuge = self._find_refuge()
        if not (item_chooser.health and item_chooser.fetch(item_chooser.health[0])) and self._refuge:
            bot.go_to(self._refuge)

    def _find_refuge(self) -> Vec | None:
        """A navigation point 90 to 135 degrees to either side of the bot's facing, or any point if there is none."""
        me, aside = self._bot.me, []
        (nearest, farthest), (least, most), here = _ESCAPE_DISTANCES, _ESCAPE_ANGLES, me.position[:2]
        for flat, place in self._seen_from_above:
            if nearest < math.dist(flat, here) < farthest:
                turn = abs(turn_between(me.yaw, bearing(me.position, place)))
                if least <= turn <= most:
                    aside.append(place)
        return self._bot.random.choice(aside or self._places) if self._places else None
