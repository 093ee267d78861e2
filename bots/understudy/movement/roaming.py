"""Running about, by the learned model: each act is drawn from what people did in such a situation."""

import math

from tourney.agent import Bot

from ..acts import Act, Leap
from ..routes.itinerary import Itinerary
from .actuator import Actuator
from .features import LOOK_AHEAD, MovementFeatures
from .model import UnderstudyModel
from .sampling import draw_act

_MOOD_LASTS = (20.0, 60.0)
_NO_LEAP_BEFORE_A_JUMP = 450.0


class Roaming:
    """Draws each act along the route from the model, in a mood that changes every minute or sooner."""

    def __init__(self, bot: Bot, model: UnderstudyModel) -> None:
        self._bot, self._model = bot, model
        self._mood: list[float] = []
        self._mood_until = -math.inf

    def act(self, situation: MovementFeatures, actuator: Actuator, itinerary: Itinerary) -> Act:
        bot, way = self._bot, itinerary.ahead(LOOK_AHEAD)
        if bot.world.time >= self._mood_until:
            self._mood = self._model.draw_mood(bot.random)
            self._mood_until = bot.world.time + bot.random.uniform(*_MOOD_LASTS)
        inputs = situation.describe(actuator.yaw, way, self._mood)
        act = draw_act(self._model, inputs, situation.last_act, bot.me.airborne, bot.random)
        if act.leap is not Leap.NONE and itinerary.next_jump()[1] < _NO_LEAP_BEFORE_A_JUMP:
            act = act._replace(leap=Leap.NONE)
        return act
