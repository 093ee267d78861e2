"""Compares the conduct judge with the neural gas, on the same logs of players that neither has seen."""

from collections.abc import Collection, Hashable, Sequence
from itertools import pairwise

import attrs
import numpy as np

from judging.conduct.fitting import IGNORED, Fitter
from judging.conduct.model import CONFIDENCE, verdicts_at
from judging.neural_gas.evaluation import HeldOutTrial, VerdictCounts
from judging.neural_gas.gas import Floats, GasUpdate
from judging.neural_gas.library import UPDATE, Library
from judging.neural_gas.nearest import K, Labels

FEWEST_PLAYERS = 3  # of each class: one to be judged, one to calibrate on and one to learn from
_BANDS = (0, 0.05, 0.2, 0.5, 0.8, 1)


@attrs.frozen
class Band:
    """The forecasts from `low` to `high`: their number, their mean, and the share of them that were on humans."""

    low: float
    high: float
    count: int
    forecast: float
    outcome: float


@attrs.frozen(eq=False)
class Forecasts:
    """For each log: whose it is, whether they count as human, and how likely a judge thought that.

    In every figure the two classes weigh the same.
    """

    players: Sequence[Hashable]
    human: Labels
    probabilities: Floats

    @staticmethod
    def pooled(parts: Sequence["Forecasts"]) -> "Forecasts":
        human, probabilities = zip(*((part.human, part.probabilities) for part in parts), strict=True)
        return Forecasts([each for part in parts for each in part.players], np.hstack(human), np.hstack(probabilities))

    def abstentions(self, confidence: float) -> int:
        return int(np.count_nonzero(verdicts_at(self.probabilities, confidence) == 0))

    def verdicts(self, abstentions: int) -> VerdictCounts:
        """Abstains on this many logs, where it is least sure. Ties are broken at random."""
        said = verdicts_at(self.probabilities, 0.5)
        tie_break = np.random.default_rng(0).random(len(said))
        said[np.lexsort((tie_break, abs(self.probabilities - 0.5)))[:abstentions]] = 0
        return VerdictCounts(self.players, self.human, said)

    def brier(self) -> float:
        return float(np.average((self.probabilities - self.human) ** 2, weights=self._weights()))

    def reliability(self) -> list[Band]:
        places, bands = np.searchsorted(_BANDS[1:-1], self.probabilities, side="right"), []
        for place, (low, high) in enumerate(pairwise(_BANDS)):
            if (inside := places == place).any():
                columns = np.column_stack([self.probabilities, self.human])[inside]
                means = np.average(columns, axis=0, weights=self._weights()[inside])
                bands.append(Band(low, high, int(inside.sum()), *means.tolist()))
        return bands

    def _weights(self) -> Floats:
        return 1 / np.where(self.human, self.human.sum(), (~self.human).sum())


@attrs.frozen
class PairedForecasts:
    """Both judges' forecasts on the same logs. The gas's probability is its neighbours' weighted vote share."""

    gas: Forecasts
    conduct: Forecasts

    def as_the_gas_abstains(self) -> tuple[VerdictCounts, VerdictCounts]:
        """Both judges' verdicts, if each abstains as often as the gas, which does so only on a tie."""
        return self._abstaining(0)

    def as_conduct_abstains(self) -> tuple[VerdictCounts, VerdictCounts]:
        """Both judges' verdicts, if each abstains as often as the conduct judge."""
        return self._abstaining(self.conduct.abstentions(CONFIDENCE))

    def _abstaining(self, count: int) -> tuple[VerdictCounts, VerdictCounts]:
        count = max(count, self.gas.abstentions(0.5), self.conduct.abstentions(0.5))
        return self.gas.verdicts(count), self.conduct.verdicts(count)


class JudgeComparison:
    """Asks both judges about each log of a library that has sightings, with its player held out.

    Each judge is denied that player's whole fold. The gas also learns from the logs that have no sightings.
    """

    def __init__(
        self, library: Library, k: int = K, update: GasUpdate = UPDATE, ignored: Collection[str] = IGNORED
    ) -> None:
        self._players, self._human = library.players(), np.array(library.labels())
        self._asked = np.flatnonzero([log.sightings is not None for log in library.logs])
        self._gas, self._fitter = HeldOutTrial(library, k, update, self._players), Fitter.of(library, ignored)
        self._models = {fold: self._fitter.model(without=fold) for fold in set(self._fitter.folds.tolist())}

    def at(self, size: int) -> PairedForecasts | None:
        """On the first `size` samples of the logs that have as many. None unless both classes have such a log."""
        long_enough = np.flatnonzero([len(marks) >= size for marks in self._fitter.marks])
        asked = self._asked[long_enough]
        players, human = [self._players[index] for index in asked], self._human[asked]
        if human.all() or not human.any():
            return None
        models = [self._models[fold] for fold in self._fitter.folds[long_enough]]
        conduct = [
            model.probability(self._fitter.marks[i][:size]) for model, i in zip(models, long_enough, strict=True)
        ]
        gas = self._gas.vote_shares(asked.tolist(), size)
        return PairedForecasts(Forecasts(players, human, gas), Forecasts(players, human, np.array(conduct)))
