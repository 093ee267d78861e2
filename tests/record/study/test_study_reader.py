"""Reading a study: votes with their truth, exclusions, and changes to the design."""

import sqlite3
from contextlib import closing

import attrs
import pytest

from tests.support.studies import START, write_design, write_play, write_study
from tourney.errors import InputError
from tourney.record.study.design import ExcludedAnswer, ExclusionRules
from tourney.record.study.exclusions import failed_rules, rules_in_words
from tourney.record.study.facts import Stage, Task
from tourney.record.study.reader import Study


@pytest.fixture
def path(tmp_path):
    return write_study(tmp_path, people=6, dropouts=1, inattentive=1, pairs=2)


def test_votes_come_with_their_players_and_the_truth(path):
    study = Study(path)
    assert [who.stage for who in study.participants] == [Stage.JUDGING] + [Stage.FINISHED] * 7
    assert study.excluded() == {"p-0001": ("unfinished",), "p-0002": ("max_failed_checks",)}
    own = [vote for vote in study.votes() if vote.participant == "p-0003"]
    assert [vote.task for vote in own] == [Task.SINGLE] * 8 + [Task.PAIR] * 2
    assert {(vote.players[0], vote.humans[0]) for vote in own[:8]} == {
        ("rex", False), ("fido", False), ("Ann Lee", True), ("Bo", True)
    }  # fmt: skip
    assert sorted(vote.humans for vote in own[8:]) == [(False, True), (True, False)]
    assert (study.changes, study.notes) == ([], [])


def test_a_rule_that_is_changed_after_the_first_vote_is_reported_even_if_it_was_never_served(path):
    study = Study(write_design(path.parent, pairs=2, exclude={"max_failed_checks": 2}))
    (change,) = study.changes
    assert str(change).startswith("exclude.max_failed_checks was changed from 0 to 2 on ")
    assert (change.of_exclusions, change.votes_before, change.at > START) == (True, len(study.votes()), True)
    assert list(study.excluded()) == ["p-0001"]
    assert list(study.excluded(study.first_design)) == ["p-0001", "p-0002"]


@pytest.mark.parametrize(
    ("rule", "vote"),
    [
        ({"min_watched_share": 0.9}, {"watched_seconds": 4.0}),
        ({"min_response_seconds": 1.0}, {"response_seconds": 0.5}),
        ({"min_frame_rate": 15.0}, {"frame_rate": 9.0}),
        ({"same_answer": True}, {"says_human": True}),
        ({"answers": (ExcludedAnswer("experience", "Never"),)}, {}),
    ],
)
def test_each_rule_excludes_those_who_fail_it(path, rule, vote):
    who, rules = Study(path).participants[2], ExclusionRules(**rule)
    who.answers = {"experience": "Over 1,000 hours"}
    assert failed_rules(who, rules) == ()
    who.answers = {"experience": "Never"}
    for position, trial in who.trials.items():
        if trial.task.scored:
            who.trials[position] = attrs.evolve(trial, vote=attrs.evolve(trial.vote, **vote))
    assert failed_rules(who, rules) == tuple(rule)
    assert set(rule) < set(rules_in_words(rules))


def test_another_tournament_in_the_place_of_the_one_that_was_judged_is_refused(path):
    (path.parent / "play.db").unlink()
    write_play(path.parent / "play.db")
    with pytest.raises(InputError, match="no longer among its files"):
        Study(path)


def test_a_results_file_that_is_newer_or_damaged_or_something_else_is_refused(path):
    results = path.with_suffix(".results.db")
    whole = results.read_bytes()
    with closing(sqlite3.connect(results)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, cause in ((results.read_bytes(), "upgrade"), (whole[:9000], "damaged"), (b"", "is not a study's")):
        results.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            Study(path)
