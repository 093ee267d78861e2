import json
import math

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judging.standings import Share
from judging.stats.agreement import agreement
from judging.stats.intervals import share_estimate
from judging.stats.panel import MAX_PLAYERS, assess, prize, verdict
from judging.stats.planning import Comparison, Habits, half_width, need
from judging.stats.power import USUAL_VARIATION
from judging.stats.results import Estimate, Verdict
from judging.stats.skill import skills
from judging.vote_table import VoteTable
from judging.votes import Kind
from tests.support.panels import WORLDS, coverage, simulate, verdicts

KINDS = dict.fromkeys("abcd", Kind.HUMAN) | dict.fromkeys("XYZ", Kind.BOT)
NAMES = tuple(KINDS)


def table(rows):
    """Of (round, judge, target, votes that said human, votes)."""
    numbers = [(r, r * 7 + NAMES.index(p), NAMES.index(j), NAMES.index(p), human, n) for r, j, p, human, n in rows]
    return VoteTable(NAMES, NAMES, *np.array(numbers, np.int64).reshape(-1, 6).T)


def assessed(**cells):
    """`aX=(3, 10)` is ten votes by a on X, of which three said human. No two share a round."""
    votes = [(*pair, i < human, 1) for pair, (human, n) in cells.items() for i in range(n)]
    return assess(table([(i, *vote) for i, vote in enumerate(votes)]), KINDS, 0.1)


def player(found, name):
    return found.players[NAMES.index(name)]


def width(estimate):
    return estimate.high - estimate.low


@pytest.mark.parametrize(("world", "judges", "votes"), [("mixed", 4, 25), ("biased", 4, 100), ("uneven", 12, 50)])
def test_intervals_cover_a_known_truth_where_plain_ones_do_not(world, judges, votes):
    found = coverage(WORLDS[world], judges, votes, trials=150, seed=7)
    for figure in ("raw", "adjusted", "gap"):
        assert found[figure].covered >= 0.92
        assert found[figure].covered <= 0.98 or found[figure].width <= 1.5
    assert found["wilson"].covered < 0.9
    if world == "uneven":
        assert found["adjusted"].error < 0.95 * found["raw"].error


def test_intervals_from_one_round_allow_for_how_rounds_differ():
    assert coverage(WORLDS["mixed"], 32, 24, trials=80, seed=7)["raw"].covered >= 0.93


def test_a_bot_at_the_margin_is_seldom_found_equivalent_and_a_level_one_often():
    at_margin, level = (verdicts(WORLDS["biased"], 12, 150, 40, 7, gap, margin=0.2) for gap in (0.2, 0))
    assert at_margin[Verdict.EQUIVALENT] <= 0.05
    assert level[Verdict.EQUIVALENT] > 0.8


def test_judges_who_disagree_widen_the_interval_of_the_same_share():
    alike = player(assessed(aX=(20, 40), bX=(20, 40), cX=(20, 40), dX=(20, 40)), "X")
    split = player(assessed(aX=(36, 40), bX=(4, 40), cX=(30, 40), dX=(10, 40)), "X")
    assert alike.votes == split.votes
    assert (
        width(share_estimate(alike.votes.value, alike.votes.of)) < width(alike.humanness) < width(split.humanness) / 1.5
    )


def test_adjusting_changes_nothing_when_all_met_equally():
    found = assessed(aX=(9, 10), bX=(4, 10), cX=(2, 10), aY=(5, 10), bY=(1, 10), cY=(0, 10))
    assert [player(found, name).adjusted.value for name in "XY"] == pytest.approx([0.5, 0.2], abs=1e-3)


def test_adjusting_undoes_meeting_the_kind_judge_more_often():
    # a says human 80% of the time and b 20%, whoever it is.
    found = assessed(aX=(144, 180), bX=(4, 20), aY=(16, 20), bY=(36, 180), aZ=(80, 100), bZ=(20, 100))
    assert [player(found, name).humanness.value for name in "XY"] == [0.74, 0.26]
    assert [player(found, name).adjusted.value for name in "XY"] == pytest.approx([0.5, 0.5], abs=0.02)


@pytest.mark.parametrize(
    "cells",
    [
        {},
        {"aX": (3, 50), "ab": (45, 50)},
        dict.fromkeys(("aX", "bX", "cX", "ab", "bc", "ca"), (500, 500)),
    ],
    ids=["no votes", "one judge", "all say human"],
)
def test_without_two_judges_whose_votes_vary_there_is_not_enough_to_say(cells):
    found = assessed(**cells)
    bot = player(found, "X")
    assert (bot.humanness, bot.adjusted, bot.gap, bot.verdict) == (None, None, None, Verdict.TOO_FEW_VOTES)
    assert (found.agreement, found.humans_adjusted) == (None, None)


def test_a_judge_who_always_says_the_same_or_met_one_kind_has_no_sensitivity():
    same, one_kind, fine = assessed(aX=(0, 9), ab=(0, 9), bX=(4, 9), cX=(1, 9), cb=(7, 9)).judges
    assert [(j.d_prime, j.criterion, j.balanced_accuracy) for j in (same, one_kind)] == [(None, None, None)] * 2
    assert fine.d_prime.low > 0


def test_past_the_limit_of_size_the_counts_remain():
    def first_bot(bots):
        kinds = {"a": Kind.HUMAN, "b": Kind.HUMAN} | {f"bot{n}": Kind.BOT for n in range(bots)}
        rows = [(0, 2 + n, judge, 2 + n, (n + judge) % 2, 1) for n in range(bots) for judge in (0, 1)]
        return assess(VoteTable(tuple(kinds), tuple(kinds), *np.array(rows).T), kinds, 0.1).players[2]

    small, large = first_bot(10), first_bot(MAX_PLAYERS + 1)
    assert small.votes == large.votes == Share(1, 2)
    assert small.adjusted is not None
    assert large.adjusted is None


ROW = st.tuples(st.integers(0, 2), st.sampled_from("abcdX"), st.sampled_from(NAMES), st.integers(0, 2), st.just(2))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(ROW, max_size=30), st.sampled_from([1, 40]))
@pytest.mark.filterwarnings("error")
def test_any_votes_give_ordered_finite_figures(rows, copies):
    found = assess(table([(r + 3 * i, *rest) for r, *rest in rows for i in range(copies)]), KINDS, 0.1)
    json.dumps(attrs.asdict(found), allow_nan=False)
    for p in found.players:
        for estimate, least in ((p.humanness, 0), (p.adjusted, 0), (p.gap, -1)):
            assert estimate is None or least <= estimate.low <= estimate.value <= estimate.high <= 1


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (-0.09, 0.09, Verdict.EQUIVALENT),
        (-0.09, -0.01, Verdict.EQUIVALENT),
        (-0.3, -0.01, Verdict.DISTINGUISHABLE),
        (0.01, 0.3, Verdict.DISTINGUISHABLE),
        (-0.11, 0.05, Verdict.TOO_FEW_VOTES),
    ],
)
def test_the_verdict_is_read_off_the_gap(low, high, expected):
    assert verdict(Estimate((low + high) / 2, low, high), 0.1) is expected


def test_equivalence_takes_the_longer_arm_on_both_sides():
    assert verdict(Estimate(0.04, -0.04, 0.09), 0.1) is Verdict.TOO_FEW_VOTES


def test_the_prize_at_the_bars_of_2012_and_exactly_on_them():
    # MirrorBot's 52.2% and ICE's 36.0%, against the humans' 41.4%.
    shares = (Share(12, 23), Share(9, 25), Share(58, 140), Share(5, 10))
    passes = [attrs.astuple(prize(share, Share(29, 70))) for share in shares]
    assert passes == [(True, True), (False, False), (False, True), (True, True)]


def test_agreement_matches_the_definition_by_pairs():
    votes = simulate(WORLDS["mixed"], 4, 10, np.random.default_rng(3))[0]
    units = [unit for unit in (votes.human[votes.showing == s] for s in set(votes.showing)) if len(unit) > 1]
    values = np.concatenate(units)
    observed = sum((unit[:, None] != unit).sum() / (len(unit) - 1) for unit in units) / len(values)
    expected = (values[:, None] != values).sum() / (len(values) * (len(values) - 1))
    assert agreement(votes).alpha == pytest.approx(1 - observed / expected)


def test_three_kills_to_one_is_191_points():
    a, b, idle = skills([{("a", "b"): 3000, ("b", "a"): 1000}], dict.fromkeys("abc", Kind.BOT))
    half = 200 * math.log10(3)
    assert (a.rating.value, b.rating.value, idle.rating) == (
        pytest.approx(1500 + half, abs=0.1),
        pytest.approx(1500 - half, abs=0.1),
        None,
    )
    assert width(a.rating) == pytest.approx(1.96 * 400 / math.log(10) / math.sqrt(4000 * 3 / 16), rel=0.01)


def test_skill_is_finite_without_a_death_and_less_sure_when_rounds_differ():
    def rating(*scores):
        return skills([{("a", "b"): won, ("b", "a"): lost} for won, lost in scores], KINDS)[0].rating

    assert 1500 < rating((20, 0)).value < 2200
    assert width(rating(*[(45, 5), (5, 45)] * 3)) > 3 * width(rating(*[(25, 25)] * 6))


HABITS = Habits(on_a_bot=0.75, on_humans=8, bots=6, leaning=0.17, sensitivity=0.01, quirk=0.005, showing=0.005)


def test_a_plan_predicts_the_interval_that_scoring_gives():
    rng = np.random.default_rng(7)
    panels = [assess(*simulate(WORLDS["biased"], 12, 54, rng, gap=0)[:2], 0.1) for _ in range(30)]
    reached = np.median([width(p.humanness) / 2 for found in panels for p in found.players if p.gap])
    assert reached == pytest.approx(half_width(HABITS, 12, 6), rel=0.1)


def test_a_plan_gives_the_fewest_rounds_and_none_where_only_more_judges_help():
    comparison = Comparison(0.2, 2, USUAL_VARIATION)
    rounds = need(HABITS, 12, 6, 0.15, 0.1, comparison).rounds
    assert half_width(HABITS, 12, rounds) <= 0.15 < half_width(HABITS, 12, rounds - 1)
    assert need(HABITS, 4, 6, 0.15, 0.1, comparison).rounds is None
