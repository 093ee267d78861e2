"""Scores each pair of recordings by a classifier that has seen neither.

Scores from different classifiers are never ranked together: holding a recording out shifts a classifier against
its side, which drags a pooled AUC below 0.5 when there is nothing to find.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from judging.movement.classifiers import Learner
from judging.movement.pairs import Measured, pair_weights, share_above
from judging.movement.recording import Floats

Pairs = list[tuple[int, int]]


@attrs.frozen
class Effort:
    """How much a test trains."""

    groups: int  # on each side. There is a classifier for each pair of groups, which learns from all the others.
    most_rows: int  # of each side, for each classifier
    thinning: int  # where windows overlap, the rest would add time and teach little


MOVEMENT_EFFORT = Effort(groups=4, most_rows=1000, thinning=2)


def held_out_aucs(
    player: Sequence[Measured],
    people: Sequence[Measured],
    rng: np.random.Generator,
    learner: Learner,
    effort: Effort = MOVEMENT_EFFORT,
) -> Floats:
    """A row for each of the player's recordings and a column for each of people's. Pairs on two maps have 0."""
    aucs = np.zeros((len(player), len(people)))
    for pairs in _folds(player, people, rng, effort.groups):
        score = learner(*training_set(*_without(pairs, player, people), rng, effort), rng)
        tested = list(dict.fromkeys(each for i, j in pairs for each in (player[i], people[j])))
        scores = score(np.concatenate([each.rows for each in tested]))
        of = dict(zip(tested, np.split(scores, np.cumsum([len(each.rows) for each in tested[:-1]])), strict=True))
        for i, j in pairs:
            aucs[i, j] = share_above(of[player[i]], of[people[j]])
    return aucs


def on_shared_maps(player: Sequence[Measured], people: Sequence[Measured]) -> tuple[list[Measured], list[Measured]]:
    shared = {each.map for each in player} & {each.map for each in people}
    return [each for each in player if each.map in shared], [each for each in people if each.map in shared]


def _folds(
    player: Sequence[Measured], people: Sequence[Measured], rng: np.random.Generator, groups: int
) -> Iterator[Pairs]:
    """Every pair on one map, once."""
    first, second = _groups(player, rng, groups), _groups(people, rng, groups)
    folds: dict[tuple[int, int], Pairs] = defaultdict(list)
    for i, j in np.argwhere(pair_weights(player, people)).tolist():
        folds[first[i], second[j]].append((i, j))
    for pairs in folds.values():
        if _without(pairs, player, people)[0]:
            yield pairs
        else:  # it would leave no map with both sides to learn from
            for name in sorted({player[i].map for i, _ in pairs}):
                yield [(i, j) for i, j in pairs if player[i].map == name]


def _groups(recordings: Sequence[Measured], rng: np.random.Generator, groups: int) -> dict[int, int]:
    """Each recording's group, with every map spread over the groups."""
    maps = rng.permutation(sorted({each.map for each in recordings})).tolist()
    order = sorted(rng.permutation(len(recordings)).tolist(), key=lambda i: maps.index(recordings[i].map))
    return {i: place % groups for place, i in enumerate(order)}


def _without(
    pairs: Pairs, player: Sequence[Measured], people: Sequence[Measured]
) -> tuple[list[Measured], list[Measured]]:
    first, second = {i for i, _ in pairs}, {j for _, j in pairs}
    return on_shared_maps(
        [each for i, each in enumerate(player) if i not in first],
        [each for j, each in enumerate(people) if j not in second],
    )


def training_set(
    player: Sequence[Measured], people: Sequence[Measured], rng: np.random.Generator, effort: Effort
) -> tuple[Floats, Floats, Floats]:
    rows, weights = [], []
    by_pair = pair_weights(player, people)
    for side, shares in ((people, by_pair.sum(axis=0)), (player, by_pair.sum(axis=1))):
        thinned = [each.rows[:: effort.thinning] for each in side]
        counts = list(map(len, thinned))
        kept = rng.permutation(sum(counts))[: effort.most_rows]
        rows.append(np.concatenate(thinned)[kept])
        weight = np.repeat(shares / counts, counts)[kept]
        weights.append(weight / weight.sum())
    labels = np.repeat([0.0, 1.0], [len(each) for each in rows])
    return np.concatenate(rows), labels, np.concatenate(weights) * len(labels) / 2
