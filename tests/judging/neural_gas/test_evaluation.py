import attrs
import numpy as np
import pytest

from judging.neural_gas.evaluation import HeldOutTrial, VerdictCounts
from judging.votes import Kind
from tests.support.log_styles import CHARGER, LURKER, known, library, players


@pytest.fixture(scope="module")
def trial():
    return HeldOutTrial(library(players(Kind.HUMAN, LURKER, 8), players(Kind.BOT, CHARGER, 8)), k=3)


def test_distinct_styles_are_told_apart_but_not_with_shuffled_labels(trial):
    assert trial.verdicts().balanced_accuracy() == 1
    assert trial.shuffled().value == pytest.approx(0.5, abs=0.08)


def test_only_logs_that_are_long_enough_are_judged_at_a_size(trial):
    assert len(trial.verdicts(25).said) == 32
    assert trial.verdicts(61).estimate() is None


def test_a_player_is_never_judged_by_its_own_logs_however_it_is_spelt():
    mimic = [known(name, Kind.BOT, (1500, "shock-rifle", -250), seed) for seed in range(3) for name in ("mim", "MIM")]
    verdicts = HeldOutTrial(library(mimic, players(Kind.HUMAN, LURKER, 3), players(Kind.BOT, CHARGER, 3)), 3).verdicts()
    assert verdicts.said[:6].tolist() == [1] * 6
    assert (verdicts.count(False, 1), verdicts.count(False, -1), verdicts.count(True, 1)) == (6, 6, 6)


@pytest.mark.parametrize(
    ("humans", "bots", "k"), [([2] * 3, [2] * 3, 2), ([1] * 4, [1] * 8, 3), ([2] * 8, [2, 2, 8], 5)]
)
def test_players_who_are_all_alike_score_one_half_however_small_the_library(humans, bots, k):
    """The lists give each player's number of logs. With one player held out at a time, these scored 60 to 67%."""
    rng, pool = np.random.default_rng(0), [known("", Kind.BOT, LURKER, seed) for seed in range(40)]
    owners = [(f"human-{n}", Kind.HUMAN) for n, logs in enumerate(humans) for _ in range(logs)]
    owners += [(f"bot-{n}", Kind.BOT) for n, logs in enumerate(bots) for _ in range(logs)]
    scores = []
    for _ in range(80):
        drawn = zip(owners, rng.permutation(len(pool)), strict=False)
        logs = [attrs.evolve(pool[index], player=player, kind=kind) for (player, kind), index in drawn]
        scores.append(HeldOutTrial(library(logs), k).verdicts().balanced_accuracy())
    assert np.mean([score for score in scores if score is not None]) == pytest.approx(0.5, abs=0.06)


def test_balanced_accuracy_weighs_the_classes_alike_and_skips_abstentions():
    verdicts = VerdictCounts("abcdefg", np.array([1, 1, 1, 0, 0, 0, 0], bool), np.array([1, -1, 0, -1, -1, -1, -1]))
    assert verdicts.balanced_accuracy() == 0.75


def test_many_verdicts_on_few_players_give_no_certainty():
    human, said = np.repeat([True, False], 200), np.repeat([1, -1], 200)
    few, many = VerdictCounts(np.repeat(range(4), 100), human, said), VerdictCounts(range(400), human, said)
    assert few.estimate().low < 0.7
    assert many.estimate().low > 0.97
