"""The summary claims no more than the intervals support."""

import attrs
import pytest

from judging.standings import Share
from judging.stats.results import Contrast, Estimate, JudgeStats, Panel, PlayerStats, Prize, Verdict
from judging.votes import Kind
from tourney.report.sections import deathmatch, findings
from tourney.report.sections.contrasts import on_contrasts
from tourney.report.sections.humanness import ReportPanel
from tourney.report.wording import NAME_END, NAME_START, number, ranks


def bot(name, count, reach=0.1, verdict=Verdict.TOO_FEW_VOTES):
    """Called human `count` times in 100, beside humans who average 60%."""
    share, gap = count / 100, count / 100 - 0.6
    estimate, prize = Estimate(share, share - reach, share + reach), Prize(share >= 0.5, share >= 0.6)
    return PlayerStats(
        name,
        Kind.BOT,
        Share(count, 100),
        4,
        estimate,
        estimate,
        Estimate(gap, gap - reach, gap + reach),
        verdict,
        prize,
    )


def say(finding, *players, judges=(), contrasts=()):
    stats = Panel(players, judges, Share(60, 100), None, None, contrasts)
    panel = ReportPanel(stats, 0.1, "humanness", "judge", "the humans")
    return finding(panel).replace(NAME_START, "").replace(NAME_END, "")


def test_a_shared_lead_names_each_leader():
    expected = "70.0%, was shared by a (95% interval 60.0 to 80.0) and c (95% interval 60.0 to 80.0)."
    assert expected in say(findings.on_leader, bot("a", 70), bot("b", 20), bot("c", 70))


@pytest.mark.parametrize(("differences", "expected"), [
    ((0.5, 0.4, -0.3), "In play, a was called human more often than b and c; c more often than b."),
    ((-0.5, 0.1, 0.1), "b was called human more often than a. For 2 other pairs, the votes cannot tell"),
    ((0.1, 0.1, None), "no difference between any two entrants. That is no evidence of likeness."),
    ((-0.5,), "less often than b: a difference of −50.0 points (95% interval −70.0 to −30.0, p = 0.049)"),
    ((0.1,), "cannot tell whether a or b is more human"),
])  # fmt: skip
def test_a_lead_is_only_claimed_when_clear(differences, expected):
    contrasts = [
        Contrast(*pair, d and Estimate(d, d - 0.2, d + 0.2), d and (0.0499 if abs(d) > 0.2 else 0.4))
        for pair, d in zip(("ab", "ac", "bc"), differences, strict=False)
    ]
    assert expected in say(on_contrasts, contrasts=contrasts)


def test_each_tied_leader_has_its_own_interval():
    tied = bot("a", 70, reach=0.2), attrs.evolve(bot("b", 70), humanness=None)
    assert say(findings.on_leader, *tied).endswith(
        "a (95% interval 50.0 to 90.0) and b (not enough to say how precise that is)."
    )


@pytest.mark.parametrize(("ratings", "expected"), [
    ({"a": (1500, 1400, 1600)}, "The only skill rating was that of a, 1500 (95% interval 1400 to 1600)."),
    (
        {"a": (1550, 1400, 1700), "b": (1550, 1500, 1600), "c": (1400, 1300, 1500)},
        "The highest skill rating, 1550, was shared by a (95% interval 1400 to 1700) "
        "and b (95% interval 1500 to 1600).",
    ),
])  # fmt: skip
def test_the_skill_of_a_lone_or_a_tied_leader(ratings, expected):
    estimates = {name: Estimate(*rating) for name, rating in ratings.items()}
    sentence = deathmatch._on_skill([*ratings], estimates, dict.fromkeys(ratings, Kind.BOT))
    assert sentence.replace(NAME_START, "").replace(NAME_END, "") == expected


def test_the_prize_says_who_may_have_been_lucky():
    assert say(findings.on_prize, bot("a", 70), bot("b", 55), bot("c", 40)) == (
        "The prize’s bar of 50% was reached by a and b; its other bar, the average of the humans, by a. "
        "For b, the votes do not rule out a true figure below 50%."
    )
    assert say(findings.on_prize, bot("c", 40)).startswith("No entrant reached either")


def test_verdicts_keep_their_direction():
    apart = [bot(name, count, verdict=Verdict.DISTINGUISHABLE) for name, count in (("low", 20), ("high", 90))]
    assert say(findings.on_verdicts, *apart, bot("same", 60, 0.05, Verdict.EQUIVALENT), bot("new", 55)) == (
        "The votes distinguish low from the humans, as less often called human. "
        "The votes distinguish high from the humans, as more often called human. "
        "The votes show same to be equivalent to the humans within 10 percentage points. "
        "For new there are too few votes to show either a difference or equivalence."
    )
    assert say(findings.on_verdicts, bot("new", 55)).endswith("That is no evidence of likeness.")


def test_only_the_panel_is_credited_and_only_when_clear_of_guessing():
    lows = {"clear": (0.51, True), "on the line": (0.5002, True), "a bot": (0.6, False)}
    judges = [
        JudgeStats(name, Kind.HUMAN, on_panel, Share(7, 10), None, None, None, Estimate(0.7, low, 0.9), None, None)
        for name, (low, on_panel) in lows.items()
    ]
    assert "intervals, clear did clearly better than that." in say(findings.on_judges, judges=judges)

    same = bot("same", 60, 0.05, Verdict.EQUIVALENT)
    assert "guessing makes every bot equivalent" in say(findings.on_guessing, same, judges=judges[1:])
    assert say(findings.on_guessing, same, judges=judges) == say(findings.on_guessing, bot("new", 55)) == ""


def test_a_judge_who_always_says_the_same_is_pointed_out():
    said = {"always": (3, 5), "never": (0, 0), "right": (3, 0)}
    judges = [
        JudgeStats(name, Kind.HUMAN, True, Share(3, 8), None, Share(hits, 3), Share(false_alarms, 5), None, None, None)
        for name, (hits, false_alarms) in said.items()
    ]
    assert say(findings.on_constant_judges, judges=judges).endswith("from always and never.")


def test_numbers_and_ranks():
    assert [number(-0.004, 2), number(-1.5, 1), number(2, 0, sign=True), number(None)] == ["0.00", "−1.5", "+2", "–"]
    places = ranks({"a": 1, "b": 3, "c": 3, "d": None, "e": 0})
    assert [places[name].text for name in "abcde"] == ["3", "1", "1", "–", "4"]
