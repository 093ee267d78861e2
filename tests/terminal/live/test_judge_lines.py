"""What the organiser is told of the judges, on the screen and in a pipe."""

import io

import pytest
from rich.console import Console

from tourney.supervisor.organiser import Attendance, Attendee
from tourney.terminal.live.feed import Feed
from tourney.terminal.live.judge_lines import JudgeLines
from tourney.terminal.live.organiser_screen import OrganiserScreen


def attendance(*people, seats=2, in_lobby=False, **more):
    return Attendance("Round 1/6", "", people, seats, {}, False, in_lobby, **more)


def piped(seconds, at):
    lines = JudgeLines()
    return [line for tenth in range(seconds * 10) for line in lines.news(at(tenth), tenth / 10)]


def test_figures_that_change_all_the_time_are_printed_once_a_minute():
    lines = piped(150, lambda n: attendance(Attendee("Ann", "playing", fps=58 + n % 2, delay=0.012), in_play=True))
    assert lines == ["Ann: playing", *["Frame rates and delays: Ann 58 fps 12 ms"] * 3]


def test_a_judge_who_falls_behind_is_reported_sooner():
    lines = piped(20, lambda n: attendance(Attendee("Ann", "playing", delay=80 if n > 50 else 0.01), in_play=True))
    assert lines[1:] == ["Frame rates and delays: Ann 10 ms", "Frame rates and delays: Ann 80.0 s (slow)"]


def test_a_link_that_flaps_makes_few_lines_and_the_last_is_true():
    def at(tenth):
        offline = tenth % 2 == 1 or tenth > 300
        return attendance(Attendee("Ann", "offline" if offline else "ready", waited_for=offline))

    lines = piped(70, at)
    assert lines == [*["Ann: ready", "Ann: offline"] * 5, "Waiting for: Ann"]


def test_who_is_waited_for_and_who_got_no_seat_are_said_once():
    now = attendance(Attendee("Ann", "here", True), in_lobby=True, turned_away=(("Bo", "no mouse"),))
    assert piped(60, lambda _: now) == ["Ann: here", "Bo got no seat: no mouse", "Waiting for: Ann, 1 more to join"]


@pytest.mark.parametrize(("width", "height"), [(80, 24), (80, 18), (140, 40)])
def test_the_screen_has_every_judges_figures(width, height):
    people = [Attendee(f"Judge {n}", "loading", n == 15, fps=40 + n, delay=n / 100) for n in range(16)]
    console = Console(file=io.StringIO(), width=width, height=height)
    console.print(OrganiserScreen(attendance(*people, seats=16), "", "", 0, None, Feed()))
    words = " ".join(console.file.getvalue().split())
    assert all(f"Judge {n} loading {40 + n} fps {n * 10} ms" in words for n in range(16))
    assert "Waiting for: Judge 15" in words
    assert "fps: frames a second" in words
