"""Contrasts against independent calculations, and a quick version of benchmarks/studies/contrasts.py."""

import attrs
import numpy as np
import pytest
from scipy import optimize, stats

from judging.stats.agreement import agreement
from judging.stats.all_pairs import compare, critical_value
from judging.stats.contrasts import MAX_ENTRANTS
from judging.stats.panel import assess
from judging.stats.total_variance import ALLOWANCE
from judging.vote_table import VoteTable
from judging.votes import Kind
from tests.support.contrast_studies import (
    WORLDS,
    Design,
    Population,
    World,
    apart,
    coverage,
    found_power,
    piloted,
    planned_power,
)

ONE_CLIP = Design("single", 40, 2, 6, each=8, shared_by=4, humans=2)
DESIGNS = [Design("play", 8, 3, 8), ONE_CLIP, Design("pair", 40, 3, 6, each=6, shared_by=4)]


def population(world, design, signals, seed=1):
    return Population(world, design, np.array(signals), np.random.default_rng(seed))


@pytest.mark.parametrize("shares", [2, 3, 10, 400])
def test_the_correction_is_the_studentised_range(shares):
    expected = stats.studentized_range.ppf(0.95, shares, np.inf) / np.sqrt(2)
    assert critical_value(shares, 1e6) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("a", "n", "b", "m"), [(56, 70, 48, 80), (9, 10, 3, 10), (0, 10, 0, 20), (10, 10, 0, 20)])
def test_the_limits_are_where_the_score_test_rejects(a, n, b, m):
    def score(difference):
        def unlikeliness(share):
            return -stats.binom.logpmf(a, n, share + difference) - stats.binom.logpmf(b, m, share)

        bounds = max(0, -difference), min(1, 1 - difference)
        share = optimize.minimize_scalar(unlikeliness, bounds=bounds, options={"xatol": 1e-10}).x
        variance = (share + difference) * (1 - share - difference) / n + share * (1 - share) / m
        return abs(a / n - b / m - difference) / np.sqrt(variance)

    _, low, high, p = np.ravel(compare(*np.array([[a / n], [b / m], [n], [m], [1e6]]), 2))
    assert score(low) == pytest.approx(1.96, abs=1e-3)
    assert high == 1 if a - b == n else score(high) == pytest.approx(1.96, abs=1e-3)
    assert p == pytest.approx(stats.chi2_contingency([[a, n - a], [b, m - b]], False).pvalue if a else 1, rel=1e-3)


def test_a_balanced_design_gives_the_variance_of_the_textbook_analysis():
    """With every judge seeing both bots in every round, it is (judges' mean square + rounds' - the residual) / n."""
    size, rng = 150, np.random.default_rng(3)
    effects = (rng.normal(0, 0.4, shape) for shape in ((size, 1, 1), (1, size, 1), (size, 1, 2), (1, size, 2)))
    said = (sum(effects) + np.array([0.1, -0.1]) > rng.normal(size=(size, size, 2))).astype(np.int64)
    judge, round_, bot = np.indices(said.shape).reshape(3, -1)
    names, kinds = tuple(map(str, range(size))), {"a": Kind.BOT, "b": Kind.BOT}
    votes = VoteTable(names, ("a", "b"), round_, round_ * 2 + bot, judge, bot, said.ravel(), np.ones_like(bot))
    (found,) = assess(votes, kinds, 0.1, viewers=True).contrasts

    d = said[..., 0] - said[..., 1]
    by_judge, by_round = d.mean(axis=1, keepdims=True), d.mean(axis=0, keepdims=True)
    residual = ((d - by_judge - by_round + d.mean()) ** 2).sum() / (size - 1) ** 2
    variance = (size * by_judge.var(ddof=1) + size * by_round.var(ddof=1) - residual) / d.size
    assert found.difference.value == pytest.approx(d.mean(), abs=1e-3)
    reach = stats.t.ppf(0.975, size) * np.sqrt(ALLOWANCE * variance)
    assert (found.difference.high - found.difference.low) / 2 == pytest.approx(reach, rel=0.01)
    assert variance > 10 * d.var() / d.size  # so taking the votes as independent would fail this test


@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: design.task)
def test_the_intervals_of_equal_bots_hold_all_at_once(design):
    held = [coverage(population(WORLDS[world], design, [-0.2] * design.bots), 200)[0] for world in ("rounds", "odd")]
    assert 0.94 <= np.mean(held) <= 0.985


def test_planned_power_is_met():
    rng, world = np.random.default_rng(1), WORLDS["logistic"]
    bots = apart(world, ONE_CLIP, 0.28, rng)
    planned = planned_power(ONE_CLIP, piloted(world, ONE_CLIP, bots.signals[:2], rng), 0.28)
    assert 0.6 < planned < 0.9
    assert found_power(bots, 400) == pytest.approx(planned, abs=0.05)


def test_p_is_under_a_twentieth_exactly_when_the_interval_excludes_zero():
    value, low, high, p = population(WORLDS["odd"], Design("play", 5, 8, 6), np.linspace(-2, 2, 8)).contrasts(40)
    assert 0.1 < (p < 0.05).mean() < 0.9
    assert np.array_equal(p < 0.05, (low > 0) | (high < 0))
    assert ((low >= -1) & (low <= value) & (value <= high) & (high <= 1)).all()


def test_what_moves_both_bots_alike_cancels_and_what_moves_one_does_not():
    def width(**effects):
        _, low, high, _ = population(World(**effects), Design("play", 24, 2, 12), [0, 0]).contrasts(10)
        return (high - low).mean()

    plain = width()
    assert max(width(leaning=0.8), width(round=0.8)) < 1.1 * plain
    assert min(width(quirk=0.8), width(seat=0.8)) > 1.6 * plain


@pytest.mark.parametrize("seed", range(40))
def test_scraps_of_votes_give_a_sound_interval_or_none(seed):
    rng = np.random.default_rng(seed)
    task = ("play", "single", "pair")[seed % 3]
    design = Design(task, *rng.integers([2, 2, 1, 1, 1], [6, 4, 4, 7, 4]).tolist())
    bots = population(WORLDS["odd"], design, rng.normal(0, 2, design.bots), seed)
    votes = bots.study()
    votes = votes.where(rng.random(len(votes)) < rng.uniform(0.3, 1.5))
    panel = assess(votes, bots.kinds, 0.1, viewers=task != "play", paired=task == "pair")
    assert len(panel.contrasts) == design.bots * (design.bots - 1) // 2
    has_interval = {player.name for player in panel.players if player.adjusted}
    for each in panel.contrasts:
        assert (each.p is not None) == (each.difference is not None) == ({each.a, each.b} <= has_interval)
        if found := each.difference:
            assert -1 <= found.low <= found.value <= found.high <= 1
            assert found.high - found.low > 0.2
            assert each.differs == (found.low > 0 or found.high < 0)


def test_one_round_is_marked_and_too_many_entrants_are_not_compared():
    def panel(design):
        bots = population(WORLDS["clips"], design, np.zeros(design.bots))
        return assess(bots.study(), bots.kinds, 0.1, viewers=True)

    assert [panel(attrs.evolve(ONE_CLIP, rounds=rounds)).one_round for rounds in (1, 2)] == [True, False]
    assert panel(attrs.evolve(ONE_CLIP, bots=MAX_ENTRANTS + 1)).contrasts is None


def test_the_interval_of_agreement_holds_that_of_a_huge_study():
    alpha = agreement(population(WORLDS["clips"], attrs.evolve(ONE_CLIP, judges=20_000), [0, 0]).study()).alpha
    bots = population(WORLDS["clips"], ONE_CLIP, [0, 0])
    found = [agreement(bots.study()) for _ in range(300)]
    assert 0.93 <= np.mean([each.low <= alpha <= each.high for each in found]) <= 0.99
