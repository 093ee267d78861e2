"""Runs `tourney ice teach`."""

import sys
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

import attrs
from rich.console import Console

from tourney.arena.warm_up import warm_up
from tourney.errors import InputError
from tourney.files.versioned_json import check_writable
from tourney.plurals import count
from tourney.record.known_players import SUFFIX, write_logs
from tourney.seeds import derive
from tourney.supervisor.entrants.seats import arrange_seats
from tourney.supervisor.settings import Settings, load_settings
from tourney.terminal.keyboard import has_keyboard
from tourney.terminal.progress_bar import job_progress
from tourney.terminal.stopping import stop_requests
from tourney.terminal.text import say

from ..tactics import TAUGHT
from .lesson import Lesson, LessonSnapshot
from .tactic_log import TacticLog, write_log
from .teachers import Script, ScriptedTeacher, Teacher
from .teaching_screen import open_teaching_screen

_CHARACTER = "ice:judge=false:name=the character"


def run_lesson(flags: dict[str, Any], script: Script | None) -> int:
    settings, folder = load_settings(None, flags)
    if script and settings.speed:
        raise InputError("--speed is for a person: a synthetic teacher plays at full speed")
    if not script:
        _require_terminal()
    seats = arrange_seats(attrs.evolve(settings, bots=(_CHARACTER, *settings.bots)), folder)
    if len(seats) == 1:
        raise InputError("the character would meet nobody: give some bots, stand-ins or natives")
    teacher = ScriptedTeacher(script, derive(settings.seed, "teacher")) if script else Teacher()
    lesson, console = Lesson(settings, seats, teacher), Console()
    out = settings.out or Path("lessons", f"{datetime.now():%Y-%m-%d-%H%M%S}.json")
    if out.name.endswith(SUFFIX):
        raise InputError(f"names that end in {SUFFIX} are for known players: choose another")
    beside = out.parent / (out.stem + SUFFIX)
    check_writable(out)
    check_writable(beside)
    warm_up(lambda note: say(console, note))
    status = 0
    try:
        with stop_requests(at_once=True):
            _play(lesson, settings, teacher, console)
    except KeyboardInterrupt:
        status = 130
    finally:
        # Whatever went wrong, a person's work is kept.
        if lesson.rounds:
            name = f"synthetic teacher {script}" if script else "a person"
            write_log(out, TacticLog(name, bool(script), settings.seed, tuple(lesson.rounds)))
            if lesson.play_logs:
                write_logs(beside, lesson.play_logs, out.name)
            _report(lesson, f"{name}, seed {settings.seed}", out, beside, console)
    if not lesson.rounds:
        raise InputError("the character had seen no opponent, so there is nothing to log")
    return status


def _play(lesson: Lesson, settings: Settings, teacher: Teacher, console: Console) -> None:
    if not isinstance(teacher, ScriptedTeacher):
        with open_teaching_screen(console, teacher, settings, settings.speed or 1.0) as screen:
            lesson.play(screen.goes_on)
        return
    with job_progress(console) as show:

        def goes_on(snapshot: LessonSnapshot) -> bool:
            done = (snapshot.round - 1 + min(snapshot.played / 60 / settings.minutes, 1)) / settings.rounds
            show(f"Round {snapshot.round} of {settings.rounds}", int(100 * done), 100)
            return True

        lesson.play(goes_on)


def _report(lesson: Lesson, by: str, out: Path, beside: Path, console: Console) -> None:
    counts, rounds = Counter(tactic for each in lesson.rounds for tactic in each.tactics), len(lesson.rounds)
    say(console, f"Logged {count(counts.total(), 'row')} in {count(rounds, 'round')} ({by}):", "bold")
    say(console, ", ".join(f"{tactic.word} {counts[tactic] / counts.total():.0%}" for tactic in TAUGHT))
    if len(counts) == 1:
        say(console, "It has only one tactic, so it can be trained on only together with other logs.", "yellow")
    say(console, f"Train on it:  tourney ice train {out}")
    if lesson.play_logs:
        say(console, f"Add its opponents to the library:  tourney judge add {beside}")


def _require_terminal() -> None:
    if not (has_keyboard() and sys.stdout.isatty()):
        raise InputError("teaching needs a terminal to draw on and read keys from. Without one, give --teacher")
