"""A round on its own, given journals by hand in place of a server's."""

import pytest

from judging.votes import Rules, Tag
from tests.support.tournaments import seat
from tourney.arena import journal as j
from tourney.arena.maps.catalogue import load_map
from tourney.gamebots import commands as c
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.facts import Away, Fault
from tourney.record.reader import TournamentReader
from tourney.record.tally import Tally
from tourney.record.writer import TournamentWriter
from tourney.supervisor.entrants.seats import person_seat
from tourney.supervisor.rounds.joining import JOIN_TIMEOUT
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.progress import ConnectionStatus
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round

RESTART = [c.ConfigureGame(restart=True)]
RULES, LENGTH = Rules.BOTPRIZE2012, 60.0
ADA = 2  # her seat


@pytest.fixture
def reports():
    return []


@pytest.fixture
def round_(tmp_path, reports):
    seats = [seat("early"), seat("late"), person_seat("Ada", "", "", on_ut2004=False)]
    players = [each.for_the_record() for each in seats]
    with TournamentWriter(tmp_path / "t.db", rules=RULES, seed=1, settings={}, players=players) as writer:
        recorder = Recorder(writer, Tally(RULES, players), 1, reports.append)
        yield Round(RoundPlan(1, load_map("hollow"), 1, LENGTH, RULES), seats, {}, recorder)


@pytest.fixture
def recorded(round_, tmp_path):
    def close_and_read():
        """The state, faults and tags of each attempt in the file."""
        round_.close()
        with TournamentReader(tmp_path / "t.db") as file:
            return [(each.finished, file.faults(each), file.tags(each)) for each in file.attempts]

    return close_and_read


def spawn(round_, *seats):
    for slot in seats:
        round_.on_journal(j.Journal(1.0, [j.Entered(slot, "", round_.alias_table.by_seat[slot]), j.Spawn(slot)]))


def begin(round_):
    spawn(round_, 0, 1, ADA)
    assert round_.commands_for_the_server(1.0) == RESTART
    round_.on_journal(j.Journal(10.0, [j.Restarted(10.0)]))


def test_it_starts_when_all_have_spawned_and_is_over_when_its_time_is_up(round_, recorded, reports):
    assert round_.commands_for_the_server(0.0) == []
    spawn(round_, 0, 1, ADA)
    assert (round_.commands_for_the_server(1.0), round_.phase) == (RESTART, Phase.STARTING)
    round_.on_journal(j.Journal(10.0, [j.Restarted(10.0)]))
    round_.on_journal(j.Journal(9.9 + LENGTH, []))
    assert round_.phase is Phase.PLAYING
    round_.on_journal(j.Journal(10.0 + LENGTH, []))
    assert (round_.phase, round_.played) == (Phase.OVER, LENGTH)
    assert recorded() == [(True, [], [])]
    assert set(reports[-1].connections.values()) == {ConnectionStatus.PLAYING}


def test_after_a_time_out_it_starts_without_the_missing_and_names_the_bots_among_them(round_, recorded, reports):
    spawn(round_, 0)
    assert round_.commands_for_the_server(JOIN_TIMEOUT - 1) == []
    round_.report()
    assert reports[-1].note == "waiting for late, Ada"
    assert round_.commands_for_the_server(JOIN_TIMEOUT) == RESTART
    assert reports[-1].connections["late"] is ConnectionStatus.MISSING
    [(finished, faults, _)] = recorded()
    assert (finished, [(fault.player, fault.kind) for fault in faults]) == (False, [("late", "missing")])


def test_a_dismissed_person_is_not_awaited_and_a_hurried_round_waits_for_nobody(round_, recorded, reports):
    spawn(round_, 0)
    round_.dismiss("Ada")
    assert round_.commands_for_the_server(5.0) == []
    round_.report()
    assert (reports[-1].note, reports[-1].connections["Ada"]) == ("waiting for late", ConnectionStatus.LEFT)
    assert round_.entrants[ADA].out
    round_.hurry()
    assert round_.commands_for_the_server(5.0) == RESTART
    [(_, faults, _)] = recorded()
    assert [(fault.player, fault.kind) for fault in faults] == [("late", "missing")]


def test_a_held_round_gets_ready_and_starts_only_when_it_is_released(round_):
    round_.hold()
    assert (round_.commands_for_the_server(0.0), round_.phase) == ([], Phase.HELD)
    spawn(round_, 0, 1, ADA)
    for waited in (1.0, 2 * JOIN_TIMEOUT):
        assert (round_.commands_for_the_server(waited), round_.phase) == ([], Phase.READY)
    round_.release()
    assert round_.commands_for_the_server(2 * JOIN_TIMEOUT) == RESTART


def test_before_the_start_it_cannot_be_ended_and_leaves_no_trace(round_, recorded):
    round_.end_early()
    round_.add_fault("server", "paused", "")
    assert (round_.phase, recorded()) == (Phase.JOINING, [])


def test_only_a_ballot_on_an_opponent_during_play_is_recorded(round_, recorded):
    round_.cast_ballot("Ada", round_.aliases["early"], True)
    begin(round_)
    for alias in (round_.aliases["late"], round_.aliases["Ada"], "Nobody"):
        round_.cast_ballot("Ada", alias, True)
    round_.end_early()
    round_.cast_ballot("Ada", round_.aliases["early"], True)
    assert recorded() == [(True, [], [Tag(1, 0.0, "Ada", "late", True)])]


def test_a_long_absence_is_a_fault(round_, recorded):
    begin(round_)
    round_.note_absence("Ada", Away.OFFLINE)
    round_.on_journal(j.Journal(10.0 + 10 * GAME_SECONDS_PER_SECOND, []))
    [(_, faults, _)] = recorded()
    assert faults == [Fault(round_.played, "Ada", "away", "nobody controlled their body for 10 s")]
