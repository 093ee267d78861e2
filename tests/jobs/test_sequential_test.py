from collections import Counter

import numpy as np
import pytest

from tourney.jobs.sequential_test import SequentialResult, SequentialTest


def decide(values, margin=0.1, error_rate=0.05):
    test = SequentialTest(margin, error_rate)
    for count, value in enumerate(values, 1):
        test.add(value)
        if test.verdict is not SequentialResult.UNDECIDED:
            return test.verdict, count
    return SequentialResult.UNDECIDED, len(values)


def test_a_clean_sweep_takes_eight_pairs():
    # The mean of 1.1, 1.2, 1.4, 1.6 and 1.9 to the nth power first passes 2 / 0.05 at n = 8, where it is 46.8.
    assert decide([1.0] * 20) == (SequentialResult.A, 8)
    assert decide([0.0] * 20) == (SequentialResult.B, 8)


def test_bots_that_always_split_a_pair_are_level():
    assert decide([0.5] * 100)[0] is SequentialResult.LEVEL


@pytest.mark.parametrize(
    ("share", "duels", "wrong"),
    [
        (0.5, 1, {SequentialResult.A, SequentialResult.B}),  # one duel decides both, which varies most
        (0.5, 2, {SequentialResult.A, SequentialResult.B}),
        (0.701, 1, {SequentialResult.B, SequentialResult.LEVEL}),
        (0.299, 2, {SequentialResult.A, SequentialResult.LEVEL}),
    ],
)
def test_wrong_verdicts_are_rarer_than_the_error_rate(share, duels, wrong):
    values = np.random.default_rng(1).binomial(duels, share, (200, 400)) / duels
    verdicts = Counter(decide(row, margin=0.2, error_rate=0.1)[0] for row in values.tolist())
    assert sum(verdicts[each] for each in wrong) <= 20
    assert verdicts[SequentialResult.UNDECIDED] == 0
