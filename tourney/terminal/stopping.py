"""The ways in which a user stops a command: Ctrl-C, `kill`, and closing the terminal or its ssh session."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio
from rich.console import Console

from tourney.jobs.job import JobError
from tourney.terminal.text import say

_HANG_UP = getattr(signal, "SIGHUP", None)  # Windows has none


def stop_signals() -> list[signal.Signals]:
    """Under `nohup` the user has asked that a closed terminal stop nothing."""
    hang_up = [_HANG_UP] if _HANG_UP and signal.getsignal(_HANG_UP) is not signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *hang_up]


@contextmanager
def stop_requests(at_once: bool = False) -> Iterator[Callable[[], bool]]:
    """Tells whether a stop was asked for. A second request, or with `at_once` the first, raises KeyboardInterrupt."""
    asked = deferred = False
    terminals = [stream for stream in (1, 2) if os.isatty(stream)]

    def on_signal(number: int, _: object) -> None:
        nonlocal asked, deferred
        asked, again = True, asked
        if number == _HANG_UP:
            for stream in terminals:  # writing to it would now fail
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        # Both the shell and the system report one closed terminal.
        if (again and number != _HANG_UP) or (at_once and not again):
            # An exception inside trio's own code would wreck it. But then nothing is hanging: trio is running, and
            # acting on the first request. A third request raises wherever it comes.
            if again and not deferred and trio.lowlevel.in_trio_run() and trio.lowlevel.currently_ki_protected():
                deferred = True
                return
            raise KeyboardInterrupt

    before = {number: signal.signal(number, on_signal) for number in stop_signals()}
    try:
        yield lambda: asked
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def until_stopped(work: Callable[[], None], console: Console, to_go_on: str) -> int:
    """Does work that can be resumed, says how to go on if it is stopped or fails, and gives the exit status."""
    try:
        with stop_requests(at_once=True):
            work()
    except KeyboardInterrupt:
        say(console, f"Stopped. What was finished is kept. {to_go_on}", "bold")
        return 130
    except JobError as error:
        for line in f"tourney: {error}".splitlines():
            say(console, line)
        say(console, f"What was finished is kept. {to_go_on}", "bold")
        return 1
    return 0
