"""Evolves the tactic hierarchy from logs (section III-B), and tests it on whole rounds that it has not seen."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy import stats

from judging.neural_gas.gas import Floats
from judging.standings import Share
from tourney.errors import InputError
from tourney.seeds import derive

from ..features import Features
from ..model import Hierarchy
from ..network import NeatNetwork, Neuron
from ..tactics import TAUGHT, Tactic
from .evolution import Fitness, evolve
from .tactic_log import LoggedRound

FEWEST_ROWS = 50
_HELD_OUT_SHARE = 0.25
_FEWEST_CHOICES, _BY_CHANCE = 10, 0.05
# For each network: the tactics that it tells apart, and those for which it answers yes.
_QUESTIONS = {
    "active_or_passive": (TAUGHT, [Tactic.APPROACH, Tactic.OBSERVE]),
    "approach_or_observe": ([Tactic.APPROACH, Tactic.OBSERVE], [Tactic.APPROACH]),
    "recover_or_retreat": ([Tactic.RECOVER, Tactic.RETREAT], [Tactic.RECOVER]),
}


@attrs.frozen(eq=False)
class Rows:
    """The decisions of several logged rounds, joined into arrays."""

    features: Floats
    tactics: NDArray[np.int64]
    previous: NDArray[np.int64]  # a round's first row has its own tactic

    @staticmethod
    def of(rounds: Sequence[LoggedRound]) -> "Rows":
        return Rows(
            np.vstack([each.features for each in rounds]),
            np.concatenate([each.tactics for each in rounds]),
            np.concatenate([each.tactics[:1] + each.tactics[:-1] for each in rounds]),
        )

    @property
    def changes(self) -> NDArray[np.bool_]:
        return self.tactics != self.previous


@attrs.frozen
class Accuracy:
    """How often a guess matches the teacher: over all rows, and over those where the tactic changes."""

    overall: Share
    at_changes: Share | None  # None if the tactic never changed


class VersusMajority(Enum):
    """How a hierarchy compares with always guessing the most common tactic."""

    BETTER = auto()
    NO_BETTER = auto()
    TOO_FEW = auto()  # held-out choices to tell which is better


def split_rounds(rounds: Sequence[LoggedRound], seed: int) -> tuple[list[LoggedRound], list[LoggedRound]]:
    """The rounds to train on, and those to hold out. A single round cannot be split."""
    count = max(1, round(len(rounds) * _HELD_OUT_SHARE)) if len(rounds) > 1 else 0
    held_out = random.Random(derive(seed, "held out")).sample(rounds, count)
    training = [each for each in rounds if each not in held_out]
    tactics = [tactic for each in training for tactic in each.tactics]
    aside = f" once {count} of the {len(rounds)} rounds {'is' if count == 1 else 'are'} held out" if count else ""
    if len(tactics) < FEWEST_ROWS:
        raise InputError(
            f"there are {len(tactics)} rows to learn from{aside}, and {FEWEST_ROWS} are needed: teach more"
        )
    if len(set(tactics)) == 1:
        raise InputError(f"the only tactic in the logs{aside} is {tactics[0].word}: teach with at least two")
    return training, held_out


def agreement(answers: NDArray[np.bool_], changes: NDArray[np.bool_]) -> Fitness:
    """Minus the cross-entropy. The rows at which the tactic changes weigh as much together as all the others.

    Otherwise the fittest network repeats the last tactic, and a bot that does so never changes its own.
    """
    weights = 1 / np.bincount(changes)[changes.astype(int)]
    weights /= weights.sum()
    wrong = np.where(answers, -1e-6, 1 + 1e-6)
    return lambda outputs: float(np.log(np.abs(outputs[0] - wrong)) @ weights)


def train_hierarchy(
    rows: Rows, seed: int, generations: int, population: int, on_generation: Callable[[], None]
) -> Hierarchy:
    networks = {}
    for name, (among, yes) in _QUESTIONS.items():
        asked = np.isin(rows.tactics, among)
        answers = np.isin(rows.tactics[asked], yes)
        if answers.any() and not answers.all():
            fitness = agreement(answers, rows.changes[asked])
            cases = rows.features[asked]
            networks[name] = evolve(cases, fitness, derive(seed, name), generations, population, on_generation)
        else:
            networks[name] = _always(bool(answers.any()))
    return Hierarchy(**networks)


def _always(answer: bool) -> NeatNetwork:
    """For a choice that the teacher only ever made one way."""
    inputs = len(Features._fields)
    return NeatNetwork(inputs, (Neuron(10.0 if answer else -10.0, (), ()),), (inputs,))


def compare(hierarchy: Hierarchy, training: Rows, held_out: Rows) -> dict[str, Accuracy]:
    """The accuracy of the hierarchy and of three baselines, which also know only the training rows."""
    successions = np.zeros((len(TAUGHT), len(TAUGHT)))
    np.add.at(successions, (training.previous[training.changes], training.tactics[training.changes]), 1)
    np.fill_diagonal(successions, -1)
    guesses = {
        "the hierarchy": _choices(hierarchy, held_out),
        "the majority class": np.full(len(held_out.tactics), _commonest(training)),
        "the most common next tactic": successions.argmax(axis=1)[held_out.previous],
        "repeat the last tactic": held_out.previous,
    }
    return {name: _accuracy(guess == held_out.tactics, held_out.changes) for name, guess in guesses.items()}


def versus_majority(hierarchy: Hierarchy, training: Rows, held_out: Rows) -> VersusMajority:
    """A one-sided t-test. Its unit is the teacher's choice, since the rows between two choices are much alike."""
    gains = (_choices(hierarchy, held_out) == held_out.tactics).astype(int) - (held_out.tactics == _commonest(training))
    if gains.sum() <= 0:
        return VersusMajority.NO_BETTER
    by_choice = np.bincount(held_out.changes.cumsum(), gains)
    if len(by_choice) < _FEWEST_CHOICES:
        return VersusMajority.TOO_FEW
    margin = stats.t.isf(_BY_CHANCE, len(by_choice) - 1) * stats.sem(by_choice)
    return VersusMajority.BETTER if by_choice.mean() > margin else VersusMajority.TOO_FEW


def _choices(hierarchy: Hierarchy, rows: Rows) -> NDArray[np.int64]:
    return np.array([hierarchy.choose(Features._make(row)) for row in rows.features.tolist()])


def _commonest(rows: Rows) -> int:
    return int(Counter(rows.tactics.tolist()).most_common(1)[0][0])


def _accuracy(right: NDArray[np.bool_], changes: NDArray[np.bool_]) -> Accuracy:
    at_changes = Share(int(right[changes].sum()), int(changes.sum())) if changes.any() else None
    return Accuracy(Share(int(right.sum()), len(right)), at_changes)
