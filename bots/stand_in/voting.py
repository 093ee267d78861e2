"""Decides whom to judge and when, by the rules in force."""

from tourney.agent import Bot, Opponent, Rules

from .impression import Impression
from .temperament import Temperament

_RETHINK_AFTER = (8.0, 30.0)  # further seconds in view
_SURE_ENOUGH_TO_SWITCH, _SURE_ENOUGH_TO_RISK = 0.2, 0.6
_REPEATS = 0.3  # people often give the same verdict again, having forgotten it or to be safe
_ATTENDS_TO = 2  # opponents at once


class StandInVoting:
    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self._bot, self._temperament = bot, temperament
        self._impressions: dict[Opponent, Impression] = {}
        self._due_after: dict[Opponent, float] = {}  # seconds in view
        self._given: dict[Opponent, bool] = {}
        self._owed: dict[Opponent, bool] = {}  # decided, and yet to land
        self._is_fatal = bot.rules is Rules.CEC2011

    def observe(self, noticed: list[Opponent]) -> None:
        bot = self._bot
        for other in noticed[:_ATTENDS_TO] if bot.rules.judging else ():
            if other not in self._impressions:
                self._impressions[other] = Impression(self._temperament, bot.random)
                patience = self._temperament.patience * (2 if self._is_fatal else 1)
                self._due_after[other] = patience * bot.random.lognormvariate(0, 0.5)
            impression = self._impressions[other]
            impression.take_in(other, bot.me, bot.cycle)
            if impression.seconds >= self._due_after[other]:
                self._make_up_mind(other, impression)

    def _make_up_mind(self, other: Opponent, impression: Impression) -> None:
        rng = self._bot.random
        self._due_after[other] = impression.seconds + rng.uniform(*_RETHINK_AFTER)
        impression.second_thoughts()
        opinion, given = impression.opinion(), self._given.get(other)
        human = opinion > 0
        if self._is_fatal:
            tags = given is None and abs(opinion) > _SURE_ENOUGH_TO_RISK
        elif given is None:
            tags = True
        else:
            tags = rng.random() < _REPEATS if human == given else abs(opinion) > _SURE_ENOUGH_TO_SWITCH
        if tags:
            self._owed[other] = human
        else:
            self._owed.pop(other, None)

    def is_open(self, other: Opponent) -> bool:
        """Whether there is still a first verdict to reach."""
        return self._bot.rules.judging and other not in self._given

    def owed(self, other: Opponent) -> bool | None:
        return self._owed.get(other)

    def note_landed(self, other: Opponent, human: bool) -> None:
        self._given[other] = human
        self._owed.pop(other, None)
