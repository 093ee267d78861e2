"""The organiser's terminal while people play. It hides who is who and how anyone voted, until asked."""

import queue
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

import attrs
from rich.console import Console
from rich.live import Live

from tourney.processes.standard_input import take_standard_input
from tourney.record.facts import Fault
from tourney.supervisor.organiser import Attendance
from tourney.supervisor.rounds.progress import Progress
from tourney.terminal.keyboard import Event, has_keyboard, listening
from tourney.terminal.links import print_link
from tourney.terminal.live.feed import Feed, fault_summary
from tourney.terminal.live.judge_lines import JudgeLines
from tourney.terminal.live.organiser_screen import OrganiserScreen
from tourney.terminal.live.plain_log import ProgressLines
from tourney.terminal.results.standings import print_results
from tourney.terminal.text import say

_LONGEST_COMMAND = 200
_SECONDS_A_FIGURE = 2
_ON_LOOPBACK = "Only this machine can open the links. Add --host 0.0.0.0 for the local network."


class OrganiserConsole:
    """Reads the organiser's commands from standard input and prints lines, as in a pipe or a log."""

    at_a_terminal = False

    def __init__(self, console: Console) -> None:
        self._console, self._lines = console, ProgressLines(console)
        self._judge_lines = JudgeLines()
        self._revealed = False
        self._progress: Progress | None = None
        self._faults: list[Fault] = []  # that have not been shown
        self._attendance: Attendance | None = None
        self._typed: queue.SimpleQueue[str] = queue.SimpleQueue()

    def show(self, attendance: Attendance) -> None:
        before, self._attendance = self._attendance, attendance
        if before is None:
            self._print_links(attendance)
        for text in (attendance.headline, attendance.advice):
            if text and (before is None or text not in (before.headline, before.advice)):
                say(self._console, text)
        for line in self._judge_lines.news(attendance, monotonic()):
            say(self._console, line)

    def show_progress(self, progress: Progress) -> None:
        before, self._progress = self._progress, progress
        faults = [fact for fact in progress.news if isinstance(fact, Fault)]
        if self._revealed:
            self._lines.show(progress)
            return
        self._faults += faults
        if faults:
            self.answer(
                "A fault was recorded, such as a bot's crash. Type reveal to see whose, once no judge can read this."
            )
        if self._note and not (before and before.note == progress.note):
            self.answer(self._note)

    def typed_commands(self) -> list[str]:
        typed = []
        while not self._typed.empty():
            if (line := self._typed.get().strip()).lower() == "reveal":
                self._revealed = not self._revealed
                self.answer("Showing who is who. Type reveal again to hide it." if self._revealed else "Hidden.")
                if self._revealed:
                    self._show_what_was_hidden()
            elif line:
                typed.append(line)
        return typed

    @property
    def _note(self) -> str:
        """Before play, what the round waits for gives nobody away."""
        return self._progress.note if self._progress and not self._progress.elapsed else ""

    def _show_what_was_hidden(self) -> None:
        if self._progress:
            print_results(self._progress.results_with_intervals(), self._console)
        self._print_faults()

    def _print_faults(self) -> None:
        while self._faults:
            fault = self._faults.pop(0)
            say(self._console, f"{fault.player}: {fault_summary(fault)}", "red")

    def answer(self, text: str) -> None:
        say(self._console, text)

    def read_commands(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            self._typed.put(line.decode(errors="replace")[:_LONGEST_COMMAND])

    def _print_links(self, attendance: Attendance) -> None:
        (title, link), *others = attendance.links.items()
        print_link(self._console, title, link)
        for title, link in others:
            say(self._console, f"{title}: {link}")
        if attendance.on_loopback:
            say(self._console, _ON_LOOPBACK, "yellow")


class _LiveOrganiserConsole(OrganiserConsole):
    """Draws a screen, and reads the commands key by key."""

    at_a_terminal = True

    def __init__(self, live: Live, keys: Callable[[float], list[Event]]) -> None:
        super().__init__(live.console)
        self._live, self._keys = live, keys
        self._typing = self._answer = ""
        self._feed = Feed()
        self._drawn: object = None

    def show(self, attendance: Attendance) -> None:
        if self._attendance is None:
            self._print_links(attendance)
        self._attendance, progress = attendance, self._progress if self._revealed else None
        # Drawing holds up the relay to the browsers, so the standings change only with the clock's seconds.
        attendance = attrs.evolve(attendance, advice=attendance.advice or self._note)
        time = int(monotonic() / _SECONDS_A_FIGURE)
        state = (attendance, time, self._typing, self._answer, len(self._faults), bool(progress), self._console.size)
        if state != self._drawn:
            self._drawn = state
            screen = OrganiserScreen(attendance, self._typing, self._answer, len(self._faults), progress, self._feed)
            self._live.update(screen, refresh=True)

    def show_progress(self, progress: Progress) -> None:
        self._progress = progress
        self._feed.update(progress)
        self._faults += [fact for fact in progress.news if isinstance(fact, Fault)]

    def _show_what_was_hidden(self) -> None:
        self._print_faults()  # the standings take the screen

    def typed_commands(self) -> list[str]:
        for key in self._keys(0):
            if key in ("\r", "\n"):
                self._typed.put(self._typing)
                self._typing = ""
            elif key in ("\b", "\x7f"):
                self._typing = self._typing[:-1]
            elif isinstance(key, str) and key.isprintable():
                self._typing = (self._typing + key)[:_LONGEST_COMMAND]
        return super().typed_commands()

    def answer(self, text: str) -> None:
        self._answer = text


@contextmanager
def open_organiser_console(console: Console) -> Iterator[OrganiserConsole]:
    if console.is_terminal and has_keyboard():
        screen = Live(console=console, auto_refresh=False, transient=True, vertical_overflow="crop")
        with listening(mouse=False) as keys, screen as live:
            try:
                yield _LiveOrganiserConsole(live, keys)
            finally:
                live.update("")
        return
    organiser = OrganiserConsole(console)
    if sys.stdin:
        organiser.at_a_terminal = has_keyboard()
        threading.Thread(target=organiser.read_commands, args=(take_standard_input(),), daemon=True).start()
    yield organiser
