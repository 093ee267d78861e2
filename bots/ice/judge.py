"""Watches the targeted opponent, and reaches a verdict once its play log is long enough (section IV).

The paper's bot never judges a shorter log. This one does near the round's end, when waiting would lose the vote.
"""

from collections import defaultdict
from typing import Any

from judging.neural_gas.encoding import Encoding, readings_of
from judging.neural_gas.gas import Gas, GasUpdate
from judging.neural_gas.library import LONGEST_LOG
from judging.neural_gas.nearest import KnownGases, Search
from judging.playlog import Sample
from tourney import agent

FEWEST_SAMPLES = 10
_EPOCHS_A_THINK, _COMPARISONS_A_THINK = 10, 40
_GROWTH = 1.5  # a verdict is reconsidered each time its log has grown by this factor


def judged_sizes(threshold: int) -> list[int]:
    """The sizes at which a log is judged."""
    sizes = [threshold]
    while sizes[-1] < LONGEST_LOG:
        sizes.append(min(LONGEST_LOG, round(sizes[-1] * _GROWTH)))
    return sizes


class IceJudge:
    """The base of ice's two judges: holds the verdict on each opponent, by id, and the tags already given.

    If `final`, the rules count only the first tag, so an opponent who has been tagged gets no other verdict.
    """

    def __init__(self, final: bool) -> None:
        self._final = final
        self._verdicts: dict[str, bool | None] = {}
        self._tags: dict[str, bool] = {}

    def add_sample(self, sample: Sample) -> None:
        """Takes the next sample of the play log."""

    def judge_short_logs(self) -> None:
        """Called each cycle near the round's end, to judge the logs that are below the threshold."""

    def advance(self) -> None:
        """Called each cycle, for work that is spread over several."""

    def pending_verdict(self, opponent: str) -> bool | None:
        """The verdict that still has to be given by a tag (True is human), or None."""
        verdict = self._verdicts.get(opponent)
        return None if verdict == self._tags.get(opponent) or self._is_settled(opponent) else verdict

    def note_tag(self, opponent: str, human: bool) -> None:
        self._tags[opponent] = human

    def _is_settled(self, opponent: str) -> bool:
        return self._final and opponent in self._tags


class ConductJudge(IceJudge):
    """Takes its verdicts from the conduct judge, `tourney.agent.Judge`. It is not in the paper."""

    def __init__(self, bot: agent.Bot, model: dict[str, Any], threshold: int, final: bool) -> None:
        super().__init__(final)
        self._world, self._judge, self._threshold = bot.world, agent.Judge(bot, model), threshold

    def add_sample(self, sample: Sample) -> None:
        opinion = self._judge.opinion(self._world.opponents[sample.opponent])
        if opinion.samples >= self._threshold:
            self._verdicts[sample.opponent] = opinion.human

    def judge_short_logs(self) -> None:
        self._threshold = FEWEST_SAMPLES  # applies from the next sighting, which a tag needs anyway


class GasJudge(IceJudge):
    """The paper's judge: fits a neural gas to an opponent's log, and lets the k nearest known players' gases vote."""

    def __init__(
        self, known: KnownGases, encoding: Encoding, k: int, threshold: int, update: GasUpdate, final: bool
    ) -> None:
        super().__init__(final)
        self._known, self._encoding, self._k, self._update = known, encoding, k, update
        self._sizes = judged_sizes(threshold)
        self._logs: dict[str, list[Sample]] = defaultdict(list)
        self._judged_size: dict[str, int] = defaultdict(int)
        self._work: dict[str, Gas | Search] = {}

    def add_sample(self, sample: Sample) -> None:
        log = self._logs[sample.opponent]
        if len(log) < LONGEST_LOG and not self._is_settled(sample.opponent):
            log.append(sample)
            if len(log) in self._sizes:
                self._begin(sample.opponent)

    def judge_short_logs(self) -> None:
        for opponent, log in self._logs.items():
            is_due = max(FEWEST_SAMPLES, _GROWTH * self._judged_size[opponent]) <= len(log) < self._sizes[0]
            if is_due and opponent not in self._work:
                self._begin(opponent)

    def _begin(self, opponent: str) -> None:
        log = self._logs[opponent]
        self._judged_size[opponent] = len(log)
        self._work[opponent] = Gas(self._encoding.points(readings_of(log)), self._update)

    def advance(self) -> None:
        """Does a fixed share of the work, so that no cycle is slow and no result depends on the clock."""
        if not self._work:
            return
        opponent, work = next(iter(self._work.items()))
        if isinstance(work, Gas):
            work.train(_EPOCHS_A_THINK)
            if work.trained:
                self._work[opponent] = Search(self._known, work.neurons, self._k)
        elif work.advance(_COMPARISONS_A_THINK).done:
            self._verdicts[opponent] = work.says_human()
            del self._work[opponent]
