"""Whole tournaments in real time, with programs at the table."""

from contextlib import asynccontextmanager

import psutil
import pytest

from judging.votes import Kind
from tests.support.tournaments import faults_in, play, raw_bot, reports_of, seat
from tourney.arena import journal
from tourney.supervisor.entrants.seats import Grant, Seat, bot_seat
from tourney.supervisor.people import PeopleHooks
from tourney.supervisor.rounds.progress import ConnectionStatus

SEED, LATE = 6, 2  # the seat of a program that takes seconds to start, as a JVM does
BAD = ("crash", "hang", "flood", "babble")


class Onlooker(PeopleHooks):
    def __init__(self):
        self.rounds, self.joins = [], []

    @asynccontextmanager
    async def attend(self, round_):
        def listening(news, hear=round_.hear):
            for entry in news.entries:
                if isinstance(entry, journal.Entered):
                    self.joins.append(
                        (round_.alias_table.by_seat.index(entry.name), round_.entrants[LATE].session.stage.name)
                    )
            return hear(news)

        self.rounds.append(round_)
        round_.hear = listening
        yield


@pytest.mark.alone
def test_with_four_bad_bots_every_round_ends_the_good_miss_little_and_no_process_is_left(tmp_path):
    # One stall of the machine costs over 1% of so short a game. A fault of ours would show both times.
    assert share_missed_at_the_table(tmp_path / "first") < 0.01 or share_missed_at_the_table(tmp_path / "second") < 0.01


def share_missed_at_the_table(tmp_path):
    tmp_path.mkdir()
    (tmp_path / "guest.py").write_text("from tourney_bots.hunter import Hunter\nclass Guest(Hunter): pass")
    good = [seat("ours"), bot_seat("./guest.py", tmp_path), bot_seat(raw_bot("late"), tmp_path)]
    bad = [bot_seat(raw_bot(manner, f"{SEED}{manner}", hang_timeout=2), tmp_path) for manner in BAD]
    onlooker, states, before, started = Onlooker(), [], set(psutil.Process().children(recursive=True)), set()

    def show(progress):
        states.append(progress.connections)
        if len(states) % 16 == 0:
            started.update(set(psutil.Process().children(recursive=True)) - before)

    seats = [*good, *bad, Seat("native", Kind.NATIVE, grant=Grant(1))]
    outcome = play(tmp_path / "t.db", seats, show, people_hooks=onlooker, rounds=2, minutes=0.22, seed=SEED)

    assert (outcome.complete, outcome.results.rounds) == (True, 2)
    for faults in faults_in(tmp_path / "t.db"):
        faults = [fault for fault in faults if fault.kind != "lagging"]
        assert {(fault.player, fault.kind) for fault in faults} == {(manner, manner) for manner in BAD}
        assert all(f"about to {fault.kind}" in fault.detail for fault in faults)
        assert all(2 <= sum(fault.kind == manner for fault in faults) <= 5 for manner in BAD), "restarted, not at once"
    assert all(dict(player.faults)[player.name] >= 4 for player in outcome.results.players[len(good) : -1])
    for manner in BAD:
        history = "".join("x" if each[manner] is ConnectionStatus.FAILED else "." for each in states)
        assert ".x" in history and "x." in history  # noqa: PT018

    assert len(started) > 10
    assert [process for process in started if process.is_running()] == []

    drawn = [seat for round_ in onlooker.rounds for seat in round_.alias_table.join_order]
    assert [seat for seat, _ in onlooker.joins] == drawn, "in the drawn order, and once, whatever the restarts"
    assert drawn.index(LATE) > 0
    assert {stage for _, stage in onlooker.joins} <= {"WAITING", "RESUMING"}, "nobody joined while it was starting"

    # An update is missed if a newer one was there before it was read, in the supervisor or in the bot.
    entrants = [round_.entrants[index] for round_ in onlooker.rounds for index in range(len(good))]
    missed = sum(each.late_batches for each in entrants) + sum(seen["stale"] for seen in reports_of(tmp_path, "late"))
    assert min(each.batches for each in entrants) > 40
    return missed / sum(each.batches for each in entrants)
