import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from judging.stats.judge_agreement import Said, score_judge

HUMANS = {"p0", "p1", "p2", "p3"}
PLAYERS = [*sorted(HUMANS), "b0", "b1", "b2", "b3"]


def said(judge, says, rounds=1):
    return [Said(judge, n, name, s, 1 - s) for n in range(rounds) for name, s in zip(PLAYERS, says, strict=True)]


def test_the_figures_are_those_of_the_counts():
    own, first, second = [1, 1, 1, 0, 0, 0, 1, 1], [1, 1, 0, 0, 0, 0, 0, 1], [1, 1, 1, 1, 0, 1, 0, 0]
    score = score_judge(said("", own), [*said("x", first), *said("y", second), Said("x", 5, "p0", 0, 1)], HUMANS)
    assert (score.on_humans.value, score.on_bots.value, score.balanced_accuracy.value) == (0.75, 0.5, 0.625)
    assert (score.pairs, score.agreement.value) == (16, 10 / 16)
    assert score.kappa.value == pytest.approx(cohen_kappa_score(own * 2, first + second))


def test_no_judge_is_paired_with_itself():
    votes = [*said("x", [1] * 8), *said("y", [0] * 8)]
    assert score_judge(votes, votes, HUMANS).agreement.value == 0


def test_more_rounds_of_the_same_players_give_no_certainty():
    truth = [1] * 4 + [0] * 4
    one, many = (score_judge(said("", truth, n), said("x", truth, n), HUMANS) for n in (1, 50))
    assert (one.on_humans.value, one.agreement.value) == (1, 1)
    assert many.on_humans.low == pytest.approx(one.on_humans.low)
    assert many.on_humans.low < 0.6


def test_what_cannot_be_said_is_none():
    only_people = said("", [1] * 8)[:4]
    score = score_judge(only_people, said("x", [1] * 8), HUMANS)
    assert (score.on_bots, score.balanced_accuracy, score.kappa, score.agreement.value) == (None, None, None, 1)
    assert score_judge(only_people, [], HUMANS).agreement is None


def test_the_interval_holds_the_true_agreement_when_players_differ():
    rng, held = np.random.default_rng(0), []
    for _ in range(100):
        chances = rng.beta(3, 2, len(PLAYERS))
        votes = [
            Said("x", n, p, s, 1 - s)
            for n in range(6)
            for p, s in zip(PLAYERS, (rng.random(8) < chances) * 1, strict=True)
        ]
        agreement = score_judge(said("", [1] * 8, 6), votes, HUMANS).agreement
        held.append(agreement.low <= 0.6 <= agreement.high)
    assert np.mean(held) >= 0.93
