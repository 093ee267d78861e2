"""Decides whom to judge and when, by the rules in force."""

from tourney.agent import Bot, Opponent, Rules

from .impression import Impression
from .temperament import Temperament

_RETHINK_AFTER = (8.0, 30.0)  # further seconds in view
_SURE_ENOUGH_TO_SWITCH, _SURE_ENOUGH_TO_RISK = 0.2, 0.6
_REPEATS = 0.3  # people often give the same verdict again, having forgotten it or to be safe
_ATTENDS_TO = 2  # opponents at once


class StandInVoting:
    """Forms a verdict on each opponent after watching them for a while, and reconsiders it later."""

    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self._bot, self._temperament = bot, temperament
        self._impressions: dict[Opponent, Impression] = {}
        self._due_after: dict[Opponent, float] = {}  # seconds in view
        self._given: dict[Opponent, bool] = {}
        self._pending: dict[Opponent, bool] = {}  # verdicts whose tag has not hit yet
        self._wrong_tag_kills = bot.rules is Rules.CEC2011

    def observe(self, noticed: list[Opponent]) -> None:
        bot = self._bot
        for other in noticed[:_ATTENDS_TO] if bot.rules.judging else ():
            if other not in self._impressions:
                self._impressions[other] = Impression(self._temperament, bot.random)
                patience = self._temperament.patience * (2 if self._wrong_tag_kills else 1)
                self._due_after[other] = patience * bot.random.lognormvariate(0, 0.5)
            impression = self._impressions[other]
            impression.observe(other, bot.me, bot.cycle)
            if impression.seconds >= self._due_after[other]:
                self._decide(other, impression)

    def _decide(self, other: Opponent, impression: Impression) -> None:
        rng = self._bot.random
        self._due_after[other] = impression.seconds + rng.uniform(*_RETHINK_AFTER)
        impression.redraw_hunch()
        opinion, given = impression.opinion(), self._given.get(other)
        human = opinion > 0
        if self._wrong_tag_kills:
            tags = given is None and abs(opinion) > _SURE_ENOUGH_TO_RISK
        elif given is None:
            tags = True
        else:
            tags = rng.random() < _REPEATS if human == given else abs(opinion) > _SURE_ENOUGH_TO_SWITCH
        if tags:
            self._pending[other] = human
        else:
            self._pending.pop(other, None)

    def is_unjudged(self, other: Opponent) -> bool:
        """Whether there is still a first verdict to reach."""
        return self._bot.rules.judging and other not in self._given

    def pending_verdict(self, other: Opponent) -> bool | None:
        return self._pending.get(other)

    def on_tag(self, other: Opponent, human: bool) -> None:
        self._given[other] = human
        self._pending.pop(other, None)
