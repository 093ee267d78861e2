"""Shows a tournament as it is played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.live import Live

from tourney.supervisor.entrants.breakpoints import TERMINAL
from tourney.supervisor.rounds.progress import Progress
from tourney.terminal.live.feed import Feed
from tourney.terminal.live.plain_log import FaultLines, ProgressLines
from tourney.terminal.live.screen import Screen

_MIN_SECONDS_A_FRAME = 0.2
# On a large or slow terminal, frames come less often, so that drawing takes no more than this share of the time.
_DRAWING_SHARE = 0.025
_HIDDEN_AFTER_A_PROMPT = 1.0  # seconds: the next breakpoint often comes at once


@contextmanager
def watch(console: Console) -> Iterator[Callable[[Progress], None]]:
    """Yields the function to report progress to. It draws live standings on a terminal, and prints lines elsewhere."""
    if not console.is_terminal or console.is_dumb_terminal:
        yield ProgressLines(console).show
        return
    with Live(console=console, auto_refresh=False, transient=True, vertical_overflow="crop") as live:
        standings = _LiveStandings(live)
        try:
            with TERMINAL.cleared_by(standings.hide):
                yield standings.show
        finally:
            # Rich ends with a newline, which would scroll a full screen's first line out of reach of its erasing.
            live.update("")


class _LiveStandings:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._feed = Feed()
        self._faults = FaultLines(live.console)
        self._drawn: object = None
        self._next_frame = 0.0
        self._back_at: float | None = None  # while hidden: counted from the first report after the prompt

    def hide(self) -> None:
        """Gives the terminal to a bot's debugger."""
        self._live.update("")
        self._live.stop()
        self._back_at = None

    def show(self, progress: Progress) -> None:
        self._feed.update(progress)
        self._faults.show(progress)
        if not self._live.is_started:
            self._back_at = self._back_at or monotonic() + _HIDDEN_AFTER_A_PROMPT
            if monotonic() < self._back_at:
                return
            self._live.start()
        # A change in these is drawn at once: the next report may be long in coming.
        state = (progress.round, progress.results.rounds, progress.note, dict(progress.connections))
        start = monotonic()
        if state != self._drawn or start >= self._next_frame:
            self._live.update(Screen(progress, self._feed), refresh=True)
            self._drawn = state
            self._next_frame = start + min(max(_MIN_SECONDS_A_FRAME, (monotonic() - start) / _DRAWING_SHARE), 2)
