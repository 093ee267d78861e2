"""`breakpoint()` in a bot, whether it runs in the tournament's process or in its own."""

import inspect
import os
import sys
import threading

import attrs
import pytest

from tests.support.tournaments import faults_in, play, seat
from tourney.agent import Bot
from tourney.supervisor.entrants.driver import TimeLimits
from tourney.supervisor.entrants.seats import bot_seat

TIME_OUT = 0.8


class Stopping(Bot):
    turns = 0

    def think(self):
        self.turns += 1
        if self.turns in (3, 5):
            breakpoint()
        self.roam()


class Keyboard:
    """Types lines. A number is a pause of that many seconds."""

    closed = False

    def __init__(self, lines):
        self.lines = list(lines)

    def isatty(self):
        return True

    def readline(self):
        if isinstance(self.lines[0], float):
            threading.Event().wait(self.lines.pop(0))
        return self.lines.pop(0) + "\n"


@pytest.fixture(params=["ours", "external"])
def stopping(request, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
    if request.param == "ours":
        return attrs.evolve(seat("mine", Stopping), time_limits=TimeLimits(turn=TIME_OUT))
    (tmp_path / "mine.py").write_text(f"from tourney.agent import Bot\n{inspect.getsource(Stopping)}")
    return bot_seat(f"./mine.py:hang-timeout={TIME_OUT}", tmp_path)


@pytest.fixture
def type_in(monkeypatch):
    def install(*lines):
        monkeypatch.setattr(os, "isatty", lambda _: True)
        monkeypatch.setattr(sys, "stdin", keyboard := Keyboard(lines))
        return keyboard

    return install


def test_the_game_waits_for_the_debugger_and_quit_stops_it(tmp_path, stopping, type_in, capsys):
    ask = "p f'turn {self.turns}'"
    keyboard = type_in(1.5 * TIME_OUT, ask, "next", "next", ask, "self.turns = 0", "continue", ask, "quit")
    outcome = play(tmp_path / "t.db", [stopping, seat("other", Bot)], minutes=0.2)

    printed = capsys.readouterr().err
    assert [printed.count(f"'turn {number}'") for number in (3, 5)] == [2, 1]
    assert (outcome.complete, outcome.error, keyboard.lines) == (False, None, [])
    assert faults_in(tmp_path / "t.db") == [[]]


def test_without_a_terminal_the_bot_plays_on_and_one_fault_says_why(tmp_path, stopping, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert play(tmp_path / "t.db", [stopping, seat("other", Bot)], minutes=0.1).complete

    [[fault]] = faults_in(tmp_path / "t.db")
    assert fault.kind == "breakpoint"
    assert "there is no terminal" in fault.detail
    assert ("mine.py, line 8" if stopping.external else "test_breakpoints.py, line") in fault.detail
