"""How well a library judges players that it does not hold."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.neural_gas.gas import Floats, GasUpdate
from judging.neural_gas.library import UPDATE, Library
from judging.neural_gas.nearest import K, KnownGases, Labels, Search, lead, vote_share, whitening

_RESAMPLES, _SHUFFLES = 2000, 200


@attrs.frozen
class ShareEstimate:
    """An accuracy, or a ratio of errors, with 95% limits from resampling."""

    value: float
    low: float
    high: float


@attrs.frozen(eq=False)
class VerdictCounts:
    """A judge's verdicts beside the truth, from which its accuracy is worked out.

    For each verdict: whom it is on, whether they count as human, and 1 for "human", -1 for "bot" or 0 for none.
    """

    players: Sequence[Hashable]
    human: Labels
    said: NDArray[np.int64]

    def count(self, human: bool, said: int) -> int:
        return int(np.count_nonzero((self.human == human) & (self.said == said)))

    def balanced_accuracy(self) -> float | None:
        """The mean of the two classes' accuracies. None unless both had a verdict."""
        tallies = [self._tallies(human).sum(axis=0) for human in (True, False)]
        return float(np.mean([right / of for right, of in tallies])) if all(of for _, of in tallies) else None

    def estimate(self) -> ShareEstimate | None:
        """With a 95% interval that resamples whole players, since the verdicts on one are not independent."""
        value = self.balanced_accuracy()
        if value is None:
            return None
        return _around(value, self._resampled(everyone=False))

    def error_ratio(self, other: "VerdictCounts") -> ShareEstimate | None:
        """These verdicts' balanced error over that of others on the same players, who are resampled together."""
        mine, theirs = self.balanced_accuracy(), other.balanced_accuracy()
        if mine is None or theirs is None or theirs == 1:
            return None
        ratios = (1 - self._resampled(everyone=True)) / (1 - other._resampled(everyone=True))
        return _around((1 - mine) / (1 - theirs), ratios)

    def _resampled(self, everyone: bool) -> Floats:
        rng, accuracies = np.random.default_rng(0), []
        for human in (True, False):
            tallies = self._tallies(human, everyone)
            # The Bayesian bootstrap. Its prior adds two players at half weight, one always misjudged and one never.
            # Without it, two players who happened to be easy would give certainty.
            size = tallies[:, 1].mean()
            weights = rng.dirichlet([*[1.0] * len(tallies), 0.5, 0.5], _RESAMPLES)
            right, of = (weights @ np.vstack([tallies, (0, size), (size, size)])).T
            accuracies.append(right / of)
        return np.mean(accuracies, axis=0)

    def _tallies(self, human: bool, everyone: bool = False) -> Floats:
        """For each player of this class that had a verdict, or for `everyone`, the right verdicts and all of them."""
        tallies = {self.players[i]: [0, 0] for i in np.flatnonzero(self.human == human).tolist() if everyone}
        for index in np.flatnonzero((self.human == human) & (self.said != 0)).tolist():
            tally = tallies.setdefault(self.players[index], [0, 0])
            tally[0] += bool(self.said[index] > 0) == human
            tally[1] += 1
        return np.array(list(tallies.values()), dtype=float).reshape(-1, 2)


def _around(value: float, resampled: Floats) -> ShareEstimate:
    low, high = np.quantile(resampled, (0.025, 0.975))
    return ShareEstimate(value, min(value, float(low)), max(value, float(high)))


def folds_of(players: Sequence[Hashable], human: Sequence[bool]) -> NDArray[np.intp]:
    """The fold of each log. There is one for each player of the smaller class, and the larger is shared out among them.

    A player held out alone would leave their own class the smaller, and with few players that decides the vote.
    """
    classes = [{player for player, label in zip(players, human, strict=True) if label == each} for each in (0, 1)]
    count = min(map(len, classes))
    folds = {player: place % count for each in classes for place, player in enumerate(sorted(each, key=str))}
    return np.array([folds[player] for player in players])


def largest_k(players: Sequence[Hashable], human: Sequence[bool]) -> int:
    """If all the logs outside a fold voted, the vote would be a tie."""
    return len(players) - int(np.bincount(folds_of(players, human)).max()) - 1


class HeldOutTrial:
    """Judges each log by the logs of the other folds alone. Even the covariance and the class weights leave it out."""

    def __init__(
        self, library: Library, k: int = K, update: GasUpdate = UPDATE, players: Sequence[Hashable] = ()
    ) -> None:
        """`players` says whose each log is, if not by its identity."""
        self._library, self._k, self._update = library, k, update
        self._players = players or [log.identity for log in library.logs]
        numbers = {player: number for number, player in enumerate(dict.fromkeys(self._players))}
        self._numbers = np.array([numbers[player] for player in self._players])
        self._human = np.array(library.labels())
        self._folds = folds_of(self._players, library.labels())
        self._gases = library.gases(update)
        points = [library.encoding.points(log.readings) for log in library.logs]
        pooled, folds = np.vstack(points), np.repeat(self._folds, [len(each) for each in points])
        self._whiteners = [whitening(pooled[folds != fold]) for fold in range(folds.max() + 1)]

    @cached_property
    def _whole(self) -> dict[int, NDArray[np.intp]]:
        return self._neighbours(dict(enumerate(self._gases)))

    def verdicts(self, size: int | None = None) -> VerdictCounts:
        """On whole logs, or on the first `size` readings of those that have as many."""
        if size is None:
            return self._vote(self._whole, self._human)
        logs = self._library.logs
        gases = {
            i: self._library.gas(log, self._update, size) for i, log in enumerate(logs) if len(log.readings) >= size
        }
        return self._vote(self._neighbours(gases), self._human)

    def vote_shares(self, asked: Sequence[int], size: int) -> Floats:
        """How much of the vote says human, on the first `size` readings of the logs at these places."""
        found = self._neighbours({i: self._library.gas(self._library.logs[i], self._update, size) for i in asked})
        human, folds = self._human, self._folds
        return np.array([vote_share(human[found[i]], human[folds != folds[i]]) for i in asked])

    def shuffled(self) -> ShareEstimate | None:
        """The mean balanced accuracy when the labels are shuffled among each fold's players, and its central 95%."""
        rng = np.random.default_rng(0)
        firsts = np.unique(self._numbers, return_index=True)[1]
        labels, folds = self._human[firsts], self._folds[firsts]
        places = folds.argsort().argsort()  # of the players, when they are sorted by fold
        orders = (np.lexsort((rng.random(len(folds)), folds)) for _ in range(_SHUFFLES))
        shuffles = (labels[order][places][self._numbers] for order in orders)
        scores = [
            score for each in shuffles if (score := self._vote(self._whole, each).balanced_accuracy()) is not None
        ]
        return ShareEstimate(float(np.mean(scores)), *np.quantile(scores, (0.025, 0.975)).tolist()) if scores else None

    def _neighbours(self, gases: dict[int, Floats]) -> dict[int, NDArray[np.intp]]:
        found = {}
        for fold, whitener in enumerate(self._whiteners):
            others = np.flatnonzero(self._folds != fold)
            known = KnownGases(self._gases[others], self._human[others], whitener)
            for index in gases.keys() & np.flatnonzero(self._folds == fold).tolist():
                found[index] = others[Search(known, gases[index], self._k).advance().nearest()]
        return dict(sorted(found.items()))

    def _vote(self, neighbours: dict[int, NDArray[np.intp]], human: Labels) -> VerdictCounts:
        leads = [lead(human[near], human[self._folds != self._folds[i]]) for i, near in neighbours.items()]
        return VerdictCounts([self._players[i] for i in neighbours], human[list(neighbours)], np.sign(np.array(leads)))
