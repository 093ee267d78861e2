import numpy as np
import pytest

from judging.votes import Kind, Rules, Tag
from tests.support.tournaments import seat
from tourney.arena import journal as j
from tourney.record.facts import Frag, Penalty
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.rounds.referee import Referee
from tourney.tracks import HIT

BOT, PERSON, STAND_IN = 2, 0, 1  # slots, which are not seats


def started(rules, third=Kind.STAND_IN, second=Kind.HUMAN):
    seats = [seat("bot"), seat("person", kind=second), seat("stand-in", kind=third)]
    referee = Referee(1, 60.0, rules, seats, AliasTable(["A", "B", "C"], {}, [0, 1, 2]))
    entries = [j.Entered(BOT, "", "A"), j.Entered(PERSON, "", "B"), j.Entered(STAND_IN, "", "C")]
    before = [j.Death(4.0, BOT, PERSON, "XWeapons.DamTypeRocket"), j.Tagged(4.0, PERSON, BOT, True)]
    assert referee.facts(j.Journal(10.0, [*entries, *before, j.Restarted(10.0)])) == []
    return referee


def test_facts_are_named_and_timed_from_the_start_and_end_with_the_round():
    referee = started(Rules.BOTPRIZE2012)
    entries = [
        j.Death(12.5, BOT, PERSON, "Rocket"),
        j.Death(13.0, BOT, -1, "Engine.Fell"),
        j.Tagged(70.0, PERSON, BOT, True),
    ]

    facts = referee.facts(j.Journal(70.1, [*entries, j.Tagged(70.025, PERSON, BOT, False)]))

    assert facts == [
        Frag(2.5, "person", "bot", "Rocket"),
        Frag(3.0, None, "bot", "Engine.Fell"),
        Tag(1, 60.0, "person", "bot", True),
    ]
    assert (referee.played, referee.take_penalties()) == (60.0, [])


@pytest.mark.parametrize(
    ("target", "says_human", "loser", "points"),
    [
        (PERSON, True, PERSON, 10),
        (PERSON, False, BOT, -10),
        (STAND_IN, False, STAND_IN, 10),
        (STAND_IN, True, BOT, -10),
    ],
)
def test_under_cec2011_the_first_tag_kills_and_later_ones_do_nothing(target, says_human, loser, points):
    referee = started(Rules.CEC2011)
    referee.facts(
        j.Journal(12.0, [j.Tagged(11.0, BOT, target, says_human), j.Tagged(12.0, BOT, target, not says_human)])
    )

    assert referee.take_penalties() == [j.PenaltyOrder(loser, BOT, points)]
    [penalty] = referee.facts(
        j.Journal(12.0, [j.PenaltyApplied(12.0, True), j.Death(12.0, loser, -1, "Engine.DamageType")])
    )
    assert (penalty.points, penalty.fatal) == (points, True)


def test_in_a_rehearsal_calling_a_stand_in_human_is_right():
    referee = started(Rules.CEC2011, second=Kind.BOT)
    referee.facts(j.Journal(11.0, [j.Tagged(11.0, BOT, STAND_IN, True)]))
    assert referee.close() == [Penalty(1.0, "bot", "stand-in", right=True, fatal=False)]


def test_tracks_are_cut_to_the_round_and_go_by_seat():
    rows = np.array(
        [(9, BOT, PERSON, 2, 7), (11, BOT, -1, 0, 9), (12, STAND_IN, PERSON, 2, 7), (71, BOT, PERSON, 2, 7)], HIT
    )
    [(name, kept)] = started(Rules.DEATHMATCH).tracks(j.Journal(71.0, [], {"hits": rows}))
    assert (name, kept.tolist()) == ("hits", [(1, 0, -1, 0, 9), (2, 2, 1, 2, 7)])
