"""Fits the judge to known players, and calibrates it on players that each fit has not seen."""

from collections.abc import Collection, Hashable, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.conduct.cues import CUES, FAMILIES, STARTS, Marks, marks
from judging.conduct.model import FEWEST_SAMPLES, LONGEST_CALIBRATED, ConductModel, calibration_terms, features
from judging.neural_gas.evaluation import VerdictCounts
from judging.neural_gas.gas import Floats
from judging.neural_gas.library import Library
from judging.neural_gas.nearest import Labels
from judging.sightings import Sightings

# Any bot that judges draws the Link Gun as people do, so the weapon in hand would be a cue that is easy to fake.
IGNORED = frozenset({"weapon"})
_MOST_FOLDS = 6
_CALIBRATED_SIZES = (FEWEST_SAMPLES, 25, 50, LONGEST_CALIBRATED)
_MOST_EXCERPTS = 20_000  # of each size
_RIDGE, _CALIBRATION_RIDGE = 3e-4, 1e-4
_FAMILY_OF = np.repeat([cue.family for cue in CUES], np.diff(STARTS))


@attrs.frozen(eq=False)
class Excerpts:
    """Stretches of logs: for each its shares of samples in each range, its length and its player's number."""

    shares: Floats
    sizes: Floats
    players: NDArray[np.intp]

    @staticmethod
    def cut(logs: Sequence[Marks], players: NDArray[np.intp], sizes: Sequence[int]) -> "Excerpts":
        excerpts = []
        for size in sizes:
            stride = size * (1 + sum(map(len, logs)) // size // _MOST_EXCERPTS)
            for log, player in zip(logs, players, strict=True):
                excerpts += [
                    (log[at : at + size].mean(0), size, player) for at in range(0, len(log) - size + 1, stride)
                ]
        return Excerpts(*map(np.array, zip(*excerpts, strict=True)))


class Fitter:
    """Fits conduct models to logs, which `human` labels. Players are split into folds, so that some can be held out."""

    def __init__(
        self, logs: Sequence[Sightings], players: Sequence[Hashable], human: Sequence[bool],
        ignored: Collection[str] = IGNORED,
    ) -> None:  # fmt: skip
        labels = dict(zip(players, human, strict=True))
        # By class, so that each class is spread over the folds, and by name, so that the files' order does not matter.
        numbers = {player: n for n, player in enumerate(sorted(labels, key=lambda each: (labels[each], str(each))))}
        self._human = np.array([labels[player] for player in numbers])
        self._folds = np.arange(len(numbers)) % _MOST_FOLDS
        owners = self._owners = np.array([numbers[player] for player in players])
        self.folds = self._folds[owners]  # of each log
        self.marks = [marks(log) for log in logs]
        self._used = ~np.isin(_FAMILY_OF, list(ignored))
        self._for_training = Excerpts.cut(self.marks, owners, [FEWEST_SAMPLES])
        self._for_calibration = Excerpts.cut(self.marks, owners, _CALIBRATED_SIZES)
        self._rows = features(self._for_training.shares[:, self._used])
        self._fitted: dict[frozenset[int], Floats] = {}

    @staticmethod
    def of(library: Library, ignored: Collection[str] = IGNORED) -> "Fitter":
        """A fitter for those of the library's logs that have sightings, in their order."""
        rows = zip((log.sightings for log in library.logs), library.players(), library.labels(), strict=True)
        logs, players, human = zip(*(row for row in rows if row[0] is not None), strict=True)
        return Fitter(logs, players, human, ignored)

    def model(self, without: int | None = None) -> ConductModel:
        """Nothing of the fold `without` goes into it. It needs two players of each class among the rest."""
        left_out = frozenset(() if without is None else (without,))
        bots, humans = np.bincount(self._human[self._folds != without]).tolist()
        return ConductModel(*self._weights(left_out), self._calibration(left_out), bounds_of(humans, bots))

    def held_out(self) -> VerdictCounts:
        """The verdict on each whole log, by the sign of its score in a fit without its player's fold."""
        said = []
        for log, fold in zip(self.marks, self.folds.tolist(), strict=True):
            weights, bias = self._weights(frozenset((fold,)))
            said.append(features(log.mean(0)) @ weights + bias)
        return VerdictCounts(self._owners.tolist(), self._human[self._owners], np.sign(said).astype(np.int64))

    def reliance(self, model: ConductModel) -> dict[str, float]:
        """Each family's share of the gap between the two classes' mean scores."""
        players = self._for_training.players
        signed = np.where(self._human[players], 1, -1) * self._importance(players)
        gaps = signed @ features(self._for_training.shares) * model.weights
        return {family: float(gaps[family == _FAMILY_OF].sum() / (gaps.sum() or 1)) for family in FAMILIES}

    def _calibration(self, left_out: frozenset[int]) -> Floats:
        excerpts, folds = self._for_calibration, self._folds[self._for_calibration.players]
        scores, importance = np.zeros((2, len(folds)))
        for fold in set(folds.tolist()) - left_out:
            weights, bias = self._weights(left_out | {fold})
            scores[folds == fold] = features(excerpts.shares[folds == fold]) @ weights + bias
        human, kept = self._human[excerpts.players], ~np.isin(folds, list(left_out))
        for size in _CALIBRATED_SIZES:
            alike = kept & (excerpts.sizes == size)
            if len(set(human[alike])) == 2:  # or the length alone would tell the class
                importance[alike] = self._importance(excerpts.players[alike]) / len(_CALIBRATED_SIZES)
        return logistic(calibration_terms(scores, excerpts.sizes), human, importance, _CALIBRATION_RIDGE)

    def _weights(self, left_out: frozenset[int]) -> tuple[Floats, float]:
        if left_out not in self._fitted:
            kept = ~np.isin(self._folds[self._for_training.players], list(left_out))
            players = self._for_training.players[kept]
            importance = self._importance(players)
            self._fitted[left_out] = logistic(self._rows[kept], self._human[players], importance, _RIDGE)
        weights = np.zeros(len(self._used))
        weights[self._used] = self._fitted[left_out][:-1]
        return weights, float(self._fitted[left_out][-1])

    def _importance(self, players: NDArray[np.intp]) -> Floats:
        return importance_of(players, self._human)


def importance_of(players: NDArray[np.intp], human: Labels) -> Floats:
    """Each class has half the weight, and each of its players an equal part of that. `human` goes by player."""
    counts = np.bincount(players, minlength=len(human))
    in_class = np.bincount(human[counts > 0], minlength=2)
    return 0.5 / counts[players] / in_class[human[players].astype(int)]


def bounds_of(humans: int, bots: int) -> tuple[float, float]:
    """Jeffreys's rule: after n players of a class, the next is unlike them all with a chance of 0.5 / (n + 1)."""
    return 1 / (2 * humans + 3), 1 - 1 / (2 * bots + 3)


def logistic(rows: Floats, human: Labels, importance: Floats, ridge: float) -> Floats:
    """Fits a logistic regression, and gives its weights followed by its intercept."""
    from sklearn.linear_model import LogisticRegression  # slow to load

    fit = LogisticRegression(C=1 / ridge, solver="newton-cholesky").fit(rows, human, importance)
    return np.append(fit.coef_[0], fit.intercept_)
