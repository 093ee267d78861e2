"""A hang in one of our own bots, which run in the tournament's process."""

import threading
import time

import attrs
import pytest

from tests.support.tournaments import faults_in, play, seat
from tourney.agent import Bot
from tourney.supervisor.entrants.driver import TimeLimits

FOR_EVER = 20  # seconds, so that a hang that is not interrupted fails the test and does not stall it


def spin():
    until = time.monotonic() + FOR_EVER
    while time.monotonic() < until:
        try:  # noqa: SIM105
            sum(range(100))
        except Exception:
            pass


def wait():
    threading.Event().wait(FOR_EVER)


def limited(name, program, **limits):
    return attrs.evolve(seat(name, program), time_limits=TimeLimits(**limits))


@pytest.mark.parametrize(
    ("hang", "clock"),
    [
        (spin, {}),
        (spin, {"speed": 2}),
        pytest.param(wait, {}, marks=pytest.mark.skipif("os.name != 'posix'", reason="only a signal ends a wait")),
    ],
)
def test_a_hang_is_a_fault_that_shows_where_and_the_bot_plays_again(tmp_path, hang, clock):
    runs, hangs = [], [hang]

    class Stuck(Bot):
        def on_spawn(self):
            runs.append(self)

        def think(self):
            if hangs:
                hangs.pop()()

    stuck = limited("stuck", Stuck, turn=1, real_time_turn=1)
    outcome = play(tmp_path / "t.db", [stuck, seat("sound", Bot)], minutes=0.25, **clock)

    [faults] = faults_in(tmp_path / "t.db")
    faults = [fault for fault in faults if fault.kind != "lagging"]
    assert [(fault.player, fault.kind) for fault in faults] == [("stuck", "hang")]
    assert f"in {hang.__name__}" in faults[0].detail
    assert (outcome.complete, len(set(runs))) == (True, 2)


def test_a_hang_in_saving_does_not_lose_the_round(tmp_path):
    class Hoarder(Bot):
        def save(self):
            spin()

    assert play(tmp_path / "t.db", [limited("hoarder", Hoarder, start=2)], minutes=0.05).complete
    assert [fault.kind for fault in faults_in(tmp_path / "t.db")[0]] == ["hang"]
