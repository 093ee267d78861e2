import random

import numpy as np
import pytest
from artlib import FusionART, FuzzyART

from tests.support.paths import DOCS
from tourney_bots.falcon import Network, Parameters, TdFalcon
from tourney_bots.falcon.state import distance_input

FLAK, LIGHTNING = 6, 8


def table_four():
    network = Network(1, 9)
    network.insert([(108 / 3000, 317 / 3000)], FLAK, 0.838)
    network.insert([(1781 / 3000, 2364 / 3000)], LIGHTNING, 0.781)
    return network


def test_the_papers_flak_rule_matches_300_by_0_930_and_900_by_0_736():
    network = table_four()
    assert network.match(0, distance_input(300), FLAK, 1.0) == pytest.approx([0.930, 1, 0.838], abs=5e-4)
    assert network.match(0, distance_input(900), FLAK, 0.0)[0] == pytest.approx(0.736, abs=5e-4)
    assert [network.best_action(distance_input(distance)) for distance in (300, 900, 2000)] == [FLAK, None, LIGHTNING]
    assert network.learn(distance_input(900), FLAK, 0.0) == 2, "the miss commits a new code"


def test_the_papers_update_takes_0_2_0_8_to_0_19_0_8():
    network = Network(1, 1, Parameters(learning_rate=(0.1, 0.1, 0.1)))
    network.learn([0.2], 0, 0.5)
    network.learn([0.1], 0, 0.5)
    assert network.codes[:, :2].tolist() == [pytest.approx([0.19, 0.8])]
    assert network.ranges_of(0) == [pytest.approx((0.19, 0.2))]


@pytest.mark.parametrize(
    ("operations", "state", "reward"),
    [
        ("fuzzy", [0.48, 0.5], [0.77, 0.2]),
        ("art2", [0.48, 0.52], [0.77, 0.23]),
        ("combinatorial", [0.48, 0.5], [0.77, 0.23]),
    ],
)
def test_each_kind_of_operations_learns_by_its_equation(operations, state, reward):
    network = Network(1, 2, Parameters(operations=operations))
    network.learn([0.5], 1, 0.8)
    network.learn([0.4], 1, 0.5)
    assert network.codes.tolist() == [pytest.approx([*state, 0, 1, 1, 0, *reward])]


@pytest.mark.parametrize("operations", ["fuzzy", "art2", "combinatorial"])
def test_the_winner_is_the_code_that_the_choice_equations_name(operations):
    rng, p = np.random.default_rng(1), Parameters(operations=operations, vigilance=(0, 0, 0))
    is_art2 = {"fuzzy": [0, 0, 0], "art2": [1, 1, 1], "combinatorial": [0, 0, 1]}[operations]

    def term(x, w, field):
        cosine = x @ w / np.linalg.norm(x) / np.linalg.norm(w)
        return p.contribution[field] * (cosine if is_art2[field] else np.minimum(x, w).sum() / (0.1 + w.sum()))

    for _ in range(100):
        network, state, reward = Network(3, 2, p), rng.random(3), rng.random()
        network.add_codes(rng.random((8, 12)))
        fields = np.r_[state, 1 - state], np.array([0, 1, 1, 0]), np.array([reward, 1 - reward])
        by_hand = [sum(map(term, fields, np.split(code, [6, 10]), range(3))) for code in network.codes]
        assert network.learn(state.tolist(), 1, reward) == np.argmax(by_hand)


def test_the_fuzzy_network_agrees_with_artlib():
    rng, p = np.random.default_rng(5), Parameters(operations="fuzzy")
    ours = Network(11, 4, p)
    vigilance = [rho - 1e-9 for rho in p.vigilance]  # with match tracking off, artlib wants a match above it
    theirs = FusionART(
        [FuzzyART(*each) for each in zip(vigilance, p.choice, p.learning_rate, strict=True)],
        list(p.contribution),
        [22, 8, 2],
    )
    for _ in range(250):
        state, action, reward = np.r_[rng.random(), rng.random(10) < 0.15], rng.integers(4), rng.random()
        coded = np.r_[state, 1 - state, np.eye(4)[action], 1 - np.eye(4)[action], reward, 1 - reward]
        theirs.partial_fit(coded[None], match_tracking="MT~")
        assert ours.learn(state.tolist(), action, reward) == theirs.labels_[-1]
    assert 40 < len(ours) < 200
    np.testing.assert_allclose(ours.codes, [np.concatenate(code) for code in theirs.W], atol=1e-12)


def test_direct_access_takes_the_highest_reward_among_the_allowed_actions():
    network = Network(1, 4)
    for action, reward in enumerate((0.6, 0.9, 0.7, 0.1)):
        network.insert([0.5], action, reward)
    assert [network.best_action([0.5], among) for among in (None, [0, 2], [0])] == [1, 2, 0]
    assert network.best_action([0.5], [3]) is None, "a reward under the vigilance is not satisfactory"
    assert Network(1, 4).best_action([0.5]) is None


def test_a_value_is_read_from_the_closest_state_whatever_its_reward_and_is_neutral_if_unseen():
    network = Network(1, 3)
    network.insert([0.4], 0, 0.9)
    network.insert([0.5], 0, 0.0)
    network.insert([0.9], 1, 0.9)
    assert network.values([0.5]) == [0.0, 0.5, 0.5]


def learner(**parameters):
    return TdFalcon(Network(1, 2, Parameters(**parameters)), random.Random(1))


def test_bounded_q_learning_follows_equations_12_and_13():
    td = learner(teaching="td")
    td.network.insert([0.0], 0, 0.9)
    td.network.insert([1.0], 1, 0.8)
    assert td.learn([0.0], 0, 0.0, None) == pytest.approx(0.855)
    assert td.learn([0.5], 1, 0.75, [1.0]) == pytest.approx(0.5 + 0.5 * (0.75 + 0.5 * 0.8 - 0.5) * 0.5)


def test_by_default_a_reward_is_taught_as_it_is_and_idleness_is_neutral():
    td = learner()
    assert [td.learn([0.5], 0, None, [0.5]) for _ in range(3)] == [0.5] * 3
    assert td.learn([1.0], 1, 0.75, [0.0]) == 0.75
    assert td.learn([0.0], 0, None, [1.0]) > 0.5, "a step toward a reward gains from it"


def test_exploration_has_the_share_epsilon_and_decays_to_nothing():
    td = learner()
    td.network.insert([0.5], 1, 0.9)
    actions = [td.choose([0.5]) for _ in range(4000)]
    assert (td.from_rules / td.decisions, np.mean(actions)) == pytest.approx((0.5, 0.75), abs=0.03)
    for trials_left in range(25, 0, -1):
        assert td.epsilon == pytest.approx(0.02 * trials_left)
        td.end_trial()
    td.end_trial()
    assert td.epsilon == 0


def test_it_learns_the_way_along_a_corridor_with_one_reward_at_the_end():
    td = TdFalcon(Network(1, 2, Parameters(vigilance=(0.95, 1, 0.2))), random.Random(3))
    for _ in range(60):
        place = 0
        while place < 4:
            action = td.choose([place / 4])
            after = max(0, place + (1 if action else -1))
            td.learn([place / 4], action, 1.0 if after == 4 else None, None if after == 4 else [after / 4])
            place = after
    assert [td.network.best_action([place / 4]) for place in range(4)] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "wrong",
    [
        {"vigilance": (1.2, 1, 0.2)},
        {"learning_rate": (0.1, 0.1)},
        {"contribution": (0.5, 0.5, 0.5)},
        {"choice": (0, 0.1, 0.1)},
        {"epsilon": -0.1},
        {"discount": float("nan")},
    ],
)
def test_a_parameter_out_of_range_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Parameters(**wrong)


@pytest.mark.parametrize("example", [([0.5, 0.5], 0, 0.5), ([1.5], 0, 0.5), ([0.5], 2, 0.5), ([0.5], 0, 2.0)])
def test_an_example_of_the_wrong_shape_or_range_is_refused(example):
    with pytest.raises(ValueError, match="expected 1 inputs"):
        Network(1, 2).learn(*example)


def test_the_example_in_the_docs_runs():
    page = (DOCS / "reference" / "shipped-bots.md").read_text(encoding="utf-8")
    names = {}
    exec(page.partition("```python")[2].partition("```")[0], names)
    assert (names["action"], names["learner"].epsilon) == (1, 0.08)
    assert names["network"].values([0.2]) == [0.5, pytest.approx(0.885)]
