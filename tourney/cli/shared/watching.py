"""The work of `tourney run --watch`."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import attrs
from rich.console import Console

from tourney.errors import InputError
from tourney.processes.child import ChildProcess
from tourney.processes.starting import python_module
from tourney.supervisor.rounds.progress import Progress
from tourney.supervisor.settings import Settings
from tourney.terminal.stopping import stop_requests
from tourney.terminal.text import say

_POLL = 0.05


def require_watchable(settings: Settings) -> None:
    if settings.humans:
        raise InputError("watch shows who is who, so it is not for tournaments in which people judge")
    if settings.on_ut2004:
        raise InputError("watch needs our own arena: tourney cannot draw a UT2004 server's game")


class WatchServer:
    """Serves the tournament's file as a replay, from the moment that there is one until `close`."""

    def __init__(self, console: Console, at_full_speed: bool) -> None:
        self._console, self._following = console, "start" if at_full_speed else "end"
        self._child: ChildProcess | None = None
        self._link = ""

    def around(self, show: Callable[[Progress], None]) -> Callable[[Progress], None]:
        """`show`, with the link on the screen. The first report starts the server."""

        def show_with_link(progress: Progress) -> None:
            if self._child is None:
                self._start(Path(str(progress.results.file)))
            show(attrs.evolve(progress, link=self._link))

        return show_with_link

    def serve_until_stopped(self) -> None:
        """A game at full speed is over long before anybody has watched it."""
        if not (self._child and self._link):
            return
        sys.stdout.flush()
        with stop_requests() as should_stop:
            say(self._console, f"Still there to watch, until Ctrl-C: {self._link}", "bold")
            while not (should_stop() or self._child.ended):
                time.sleep(_POLL)

    def close(self) -> None:
        if self._child:
            self._child.stop()

    def _start(self, file: Path) -> None:
        """Waits for the link, so that it comes before any breakpoint in play."""
        command = [*python_module("tourney.web.replay.watch_main"), str(file.absolute()), self._following]
        self._child = child = ChildProcess(command, on_line=self._on_line)
        while not (self._link or child.ended):
            time.sleep(_POLL)
        if self._link:
            say(self._console, f"Watch at: {self._link}", "bold")
        else:
            cause = child.output.strip().rpartition("\n")[2] or f"it {child.ending}"
            say(self._console, f"The page to watch could not be served: {cause}", "yellow")

    def _on_line(self, line: str) -> None:
        if line.startswith("http://"):
            self._link = self._link or line
