"""Which round a row of the log is of, where players keep their names and only the mod's aliases change."""

from types import SimpleNamespace

import pytest

from judging.votes import Kind
from tourney.record.facts import Attempt, PlayerRecord
from tourney.record.vote_logs.mod_rounds import ModRounds
from tourney.record.vote_logs.rows import LoggedPlayer

KINDS = {"hunter": Kind.BOT, "ice": Kind.BOT, "Ada": Kind.HUMAN, "Bo": Kind.HUMAN}
ROUNDS = ModRounds(SimpleNamespace(players=[PlayerRecord(*each) for each in KINDS.items()]))


def match(aliases):
    """Each person tags both bots and the other person."""
    players = [LoggedPlayer(kind, name, alias) for (name, kind), alias in zip(KINDS.items(), aliases, strict=True)]
    return [(judge, target) for judge in players[2:] for target in players if target != judge]


def attempt(key, aliases):
    return Attempt(key, key, "DM-Hall", 0, dict(zip(KINDS, aliases, strict=True)), True, 60.0)


@pytest.mark.parametrize("recorded", [("ABCD", "EFCG"), ("ABxy", "EFxy")], ids=["people known", "people unknown"])
def test_two_matches_of_one_map_and_minute_are_told_apart_though_an_alias_recurs(recorded):
    attempts = [attempt(key, aliases) for key, aliases in enumerate(recorded)]
    found = ROUNDS.attempts_of(match("ABCD") + match("EFCG"), attempts)
    assert [each.key for each in found] == [0] * 6 + [1] * 6


def test_a_match_that_was_no_round_is_left_out_though_it_has_the_same_names_and_one_alias():
    assert ROUNDS.attempts_of(match("AQRS"), [attempt(1, "ABCD")]) == [None] * 6
