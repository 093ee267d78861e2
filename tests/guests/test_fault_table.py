"""Whole tournaments in real time, with programs at the table."""

from contextlib import asynccontextmanager

import psutil
from tables import faults_in, play, raw_bot, reports_of, seat

from judging.votes import Kind
from tourney.arena import journal
from tourney.supervisor.gallery import Gallery
from tourney.supervisor.progress import Connection
from tourney.supervisor.round import Round
from tourney.supervisor.seats import Grant, Seat, bot_seat

SEED = 6
BAD = ("crash", "hang", "flood", "babble")


class Onlooker(Gallery):
    def __init__(self):
        self.rounds = []

    @asynccontextmanager
    async def attend(self, round_):
        self.rounds.append(round_)
        yield


def test_with_four_bad_bots_every_round_ends_the_good_miss_little_and_no_process_is_left(tmp_path):
    (tmp_path / "guest.py").write_text("from tourney_bots.hunter import Hunter\nclass Guest(Hunter): pass")
    good = [seat("ours"), bot_seat("./guest.py", tmp_path), bot_seat(raw_bot("fair"), tmp_path)]
    bad = [bot_seat(raw_bot(manner, f"{SEED}{manner}", hang_timeout=2), tmp_path) for manner in BAD]
    onlooker, states, before, started = Onlooker(), [], set(psutil.Process().children(recursive=True)), set()

    def show(progress):
        states.append(progress.connections)
        if len(states) % 8 == 0:
            started.update(set(psutil.Process().children(recursive=True)) - before)

    outcome = play(tmp_path / "t.db", good + bad, show, gallery=onlooker, rounds=2, minutes=0.22, seed=SEED)

    assert (outcome.complete, outcome.results.rounds) == (True, 2)
    for faults in faults_in(tmp_path / "t.db"):
        assert {(fault.player, fault.kind) for fault in faults} == {(manner, manner) for manner in BAD}
        assert all(f"about to {fault.kind}" in fault.detail for fault in faults)
        assert all(2 <= sum(fault.kind == manner for fault in faults) <= 5 for manner in BAD), "restarted, not at once"
    assert {player.name for player in outcome.results.players if player.faults} == set(BAD)
    for manner in BAD:
        history = "".join("x" if each[manner] is Connection.FAILED else "." for each in states)
        assert ".x" in history and "x." in history  # noqa: PT018

    # An update is missed if a newer one was there before it was read, in the supervisor or in the bot.
    entrants = [round_.entrants[index] for round_ in onlooker.rounds for index in range(len(good))]
    missed = sum(each.late_batches for each in entrants) + sum(seen["stale"] for seen in reports_of(tmp_path, "fair"))
    assert min(each.batches for each in entrants) > 40
    assert missed < 0.01 * sum(each.batches for each in entrants)
    assert len(started) > 20
    assert [process for process in started if process.is_running()] == []


def test_a_slow_starter_holds_everybody_back_so_that_joining_says_nothing(tmp_path, monkeypatch):
    joins, hear = [], Round.hear

    def listening(self, news):
        seats = [self.masks.aliases.index(each.name) for each in news.entries if isinstance(each, journal.Entered)]
        joins.extend((self.masks.join_order.index(seat), self.entrants[0].usher.stage.name) for seat in seats)
        order[:] = self.masks.join_order
        return hear(self, news)

    order = []
    monkeypatch.setattr(Round, "hear", listening)
    natives = [Seat(f"native{index}", Kind.NATIVE, grant=Grant(3)) for index in range(2)]
    seats = [bot_seat(raw_bot("late"), tmp_path), seat("a"), seat("b"), seat("c"), *natives]
    play(tmp_path / "t.db", seats, minutes=0.02, speed=2, seed=2)

    assert order.index(0) > 1, "others are drawn to join before it"
    assert [place for place, _ in joins] == list(range(6))
    assert {stage for _, stage in joins} <= {"WAITING", "RESUMING"}, "it had sent its INIT before anybody joined"
