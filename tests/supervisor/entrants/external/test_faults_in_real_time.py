"""A whole tournament in real time, with sound and faulty external bots.

What the faulty ones cost the others in missed batches is measured by `python -m benchmarks.speed.faults`.
"""

import time

import psutil
import pytest

from judging.votes import Kind
from tests.support.tournaments import faults_in, play, raw_bot, reports_of, seat
from tourney.supervisor.entrants.seats import Grant, Seat, bot_seat
from tourney.supervisor.rounds.progress import ConnectionStatus

SEED = 6  # with it, others are drawn to join before the program that is slow to start
BAD = ("crash", "hang", "flood", "babble")


@pytest.mark.alone
def test_with_four_faulty_bots_every_round_ends_each_fault_is_recorded_and_no_process_is_left(tmp_path):
    (tmp_path / "mine.py").write_text("from tourney_bots.hunter import Hunter\nclass Mine(Hunter): pass")
    good = [seat("ours"), bot_seat("./mine.py", tmp_path), bot_seat(raw_bot("late"), tmp_path)]
    bad = [bot_seat(raw_bot(manner, f"{SEED}{manner}", hang_timeout=2), tmp_path) for manner in BAD]
    shown, before, started = [], set(psutil.Process().children(recursive=True)), set()

    def show(progress):
        shown.append((time.time(), progress))
        if len(shown) % 16 == 0:
            started.update(set(psutil.Process().children(recursive=True)) - before)

    seats = [*good, *bad, Seat("native", Kind.NATIVE, grant=Grant(1))]
    outcome = play(tmp_path / "t.db", seats, show, rounds=2, minutes=0.22, seed=SEED)

    assert (outcome.complete, outcome.results.rounds) == (True, 2)
    for faults in faults_in(tmp_path / "t.db"):
        faults = [fault for fault in faults if fault.kind != "lagging"]
        assert {(fault.player, fault.kind) for fault in faults} == {(manner, manner) for manner in BAD}
        assert all(f"about to {fault.kind}" in fault.detail for fault in faults)
        assert all(2 <= sum(fault.kind == manner for fault in faults) <= 5 for manner in BAD), "restarted, not at once"
    assert all(dict(player.faults)[player.name] >= 4 for player in outcome.results.players[len(good) : -1])
    for manner in BAD:
        history = "".join("x" if each.connections[manner] is ConnectionStatus.FAILED else "." for _, each in shown)
        assert ".x" in history and "x." in history  # noqa: PT018

    assert len(started) > 10
    assert [process for process in started if process.is_running()] == []

    for number, late in zip((1, 2), reports_of(tmp_path, "late"), strict=True):
        assert late["batches"] > 40
        early = [each for at, each in shown if each.round == number and at < late["sent_init_at"]]
        statuses = {status for each in early for status in each.connections.values()}
        assert statuses == {ConnectionStatus.CONNECTING}, "nobody may join while a bot is starting"
