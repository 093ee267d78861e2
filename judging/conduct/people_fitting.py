"""Fits a `PeopleModel`. People set the norms, and programs only teach which departures from them matter most."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.conduct.aim import aim_marks
from judging.conduct.cues import Marks
from judging.conduct.fitting import Excerpts, bounds_of, importance_of, logistic
from judging.conduct.model import calibration_terms
from judging.conduct.people_model import VANTAGES, Norms, PeopleModel, Unlikeness, Vantage, differences, shares_of
from judging.conduct.variations import VARIATIONS, Variation
from judging.fights.match import Match
from judging.movement.recording import Bools, Floats

FEWEST_SECONDS = 30  # of play near an opponent, with less of which a player is left out
_MOST_SECONDS = {True: 480, False: 1800}  # of each person and of each bot, in each variation
_MOST_FOLDS = 7
_STYLES = 4
_LEAST_SPREAD = 0.01
_USUAL_COST = 0.04  # of a departure that no known program makes: it is what catches new ones
_RIDGE, _CALIBRATION_RIDGE = 0.01, 1e-3


@attrs.frozen(order=True)
class Known:
    """A person, or a whole bot program."""

    human: bool
    name: str


# Who plays in a match, by their names there. Anyone else is only an opponent.
Labelled = tuple[Match, Mapping[str, Known]]
# Each player's marks, by who it is and its name in the matches, since a program may have several.
Logs = dict[tuple[Known, str], Marks]


def logs_of(matches: Iterable[Labelled], variation: Variation, vantages: Sequence[Vantage]) -> dict[Vantage, Logs]:
    found: dict[Vantage, dict[tuple[Known, str], list[Marks]]] = {each: defaultdict(list) for each in vantages}
    for original, known in matches:
        match = variation.of(original)
        for track in (track for track in match.tracks if track.player in known):
            who = known[track.player]
            for vantage, logs in found.items():
                log = logs[who, who.name if who.human else track.player]
                room = round(_MOST_SECONDS[who.human] * vantage.rate) - sum(map(len, log))
                if room > 0 and (aim := variation.aim(match, track, vantage)):
                    log.append(aim_marks(aim)[:room])
    return {vantage: {key: np.vstack(log) for key, log in logs.items() if log} for vantage, logs in found.items()}


@attrs.frozen(eq=False)
class _Rows:
    """Excerpts from one vantage: for each its counts, its length, and the numbers of its player and its variation."""

    counts: Floats
    sizes: Floats
    players: NDArray[np.intp]
    variations: NDArray[np.intp]


class PeopleFitter:
    """Cuts labelled matches into excerpts once, in every variation, and fits models to any of their players."""

    def __init__(self, matches: Sequence[Labelled]) -> None:
        numbers: dict[Known, int] = {}
        parts: dict[Vantage, list[tuple[NDArray[np.generic], ...]]] = {vantage: [] for vantage in VANTAGES}
        for number, variation in enumerate(VARIATIONS):
            found = logs_of(matches, variation, VANTAGES)
            if not number:
                numbers = {who: n for n, who in enumerate(_with_enough_play(found))}
            for vantage, logs in found.items():
                if kept := [key for key, log in logs.items() if key[0] in numbers and len(log) >= vantage.sizes[0]]:
                    owners = np.array([numbers[who] for who, _ in kept])
                    cut = Excerpts.cut([logs[key] for key in kept], owners, vantage.sizes)
                    counts = cut.shares * cut.sizes[:, None]
                    parts[vantage].append((counts, cut.sizes, cut.players, np.full(len(counts), number)))
        self.players = list(numbers)
        self._human = np.array([who.human for who in self.players], bool)
        self._rows = {key: _Rows(*map(np.concatenate, zip(*part, strict=True))) for key, part in parts.items() if part}

    def model(self, credit: str = "", without: Collection[Known] = ()) -> PeopleModel:
        """It needs two people and two programs besides those `without` whom it is fitted."""
        kept = np.array([who not in without for who in self.players])
        programs, people = np.bincount(self._human[kept]).tolist()
        folds = np.where(kept, np.cumsum(kept) % min(people, programs, _MOST_FOLDS), -1)
        parts = {vantage: self._calibrated(vantage, folds) for vantage in VANTAGES}
        return PeopleModel(parts, bounds_of(people, programs), credit)

    def _calibrated(self, vantage: Vantage, player_folds: NDArray[np.intp]) -> Unlikeness:
        """Each fold's people are scored as if from a new game: in a variation that the fit has not seen either."""
        rows = self._rows[vantage]
        folds, human = player_folds[rows.players], self._human[rows.players]
        learned = (folds >= 0) & (rows.sizes >= vantage.sizes[-4])
        scores, importance = np.full(len(folds), np.nan), np.zeros(len(folds))
        for fold in range(player_folds.max() + 1):
            unseen = rows.variations == fold % len(VARIATIONS)
            asked = (folds == fold) & (unseen | ~human)
            scores[asked] = self._fitted(rows, learned & (folds != fold) & ~unseen).scores(rows.counts[asked])
        for size in vantage.sizes:
            alike = ~np.isnan(scores) & (rows.sizes == size)
            if len(set(human[alike])) == 2:  # or the length alone would tell the class
                importance[alike] = importance_of(rows.players[alike], self._human) / len(vantage.sizes)
        used = importance > 0
        terms = calibration_terms(scores[used], rows.sizes[used], vantage.sizes[0], vantage.sizes[-1])
        calibration = logistic(terms, human[used], importance[used], _CALIBRATION_RIDGE)
        return attrs.evolve(self._fitted(rows, learned), calibration=calibration)

    def _fitted(self, rows: _Rows, kept: Bools) -> Unlikeness:
        counts, human = rows.counts[kept], self._human[rows.players[kept]]
        importance = importance_of(rows.players[kept], self._human)
        norms = _norms(counts[human], 2 * importance[human])
        return Unlikeness(norms, *_costs(norms.departures(counts), human, importance), np.zeros(4))


def _with_enough_play(found: dict[Vantage, Logs]) -> list[Known]:
    enough = [
        {who for (who, _), log in logs.items() if len(log) >= FEWEST_SECONDS * vantage.rate}
        for vantage, logs in found.items()
    ]
    return sorted(set.intersection(*enough))


def _norms(counts: Floats, weights: Floats) -> Norms:
    usual = shares_of(weights @ counts + 1e-3)
    found = differences(counts, usual)
    spread = np.maximum(np.sqrt(weights @ found**2), _LEAST_SPREAD)
    found /= spread
    variances, directions = np.linalg.eigh(found.T * weights @ found)
    # Scaled so that taking a style out leaves as much spread along it as along a single range.
    styles = (directions[:, -_STYLES:] * np.sqrt(1 - np.maximum(variances[-_STYLES:], 1) ** -0.5)).T
    left = found - found @ styles.T @ styles
    return Norms(usual, spread, styles, np.maximum(np.sqrt(weights @ left**2), 0.3))


def _costs(departures: Floats, human: Bools, importance: Floats) -> tuple[Floats, float]:
    """A logistic regression whose weights may not change sign, and are drawn toward `_USUAL_COST`; and its bias."""
    from scipy.optimize import minimize  # slow to load
    from scipy.special import expit

    signs = np.where(human, 1, -1)

    def loss(values: Floats) -> tuple[float, Floats]:
        margins, excess = signs * (values[-1] - departures @ values[:-1]), values[:-1] - _USUAL_COST
        pulls = importance * signs * expit(-margins)
        total = importance @ np.logaddexp(0, -margins) + _RIDGE / 2 * excess @ excess
        return total, np.append(pulls @ departures + _RIDGE * excess, -pulls.sum())

    limits = [(0, None)] * departures.shape[1] + [(None, None)]
    values = minimize(loss, np.zeros(len(limits)), jac=True, method="L-BFGS-B", bounds=limits, tol=1e-6).x
    return values[:-1], float(values[-1])
