"""Makes `breakpoint()` in a bot stop the game and open Python's debugger at the user's terminal.

The debugger runs where the bot does, and `prompt` always in the supervisor's process.
"""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NoReturn

from tourney.supervisor.entrants.call_timeout import WATCHDOG

SKIPPED = "breakpoint"  # the kind of the fault which says that nobody could answer one. It is no strike
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def why_nobody_can_answer(lockstep: bool) -> str:
    """Empty if somebody can."""
    if not lockstep:
        return "a game in real time cannot wait"
    at_a_terminal = sys.stdin and not sys.stdin.closed and sys.stdin.isatty() and os.isatty(2)
    return "" if at_a_terminal and threading.current_thread() is threading.main_thread() else "there is no terminal"


def answer_breakpoint(why_not: str, prompt: Callable[[str], str], stop: Callable[[], NoReturn]) -> str:
    """For a `sys.breakpointhook` to call. With a reason `why_not`, it gives words for the user, and play goes on."""
    frame = sys._getframe(2)
    if os.environ.get("PYTHONBREAKPOINT") == "0":
        return ""
    if why_not:
        place = f"{os.path.basename(frame.f_code.co_filename)}, line {frame.f_lineno}"
        return f"breakpoint() was skipped ({place}): {why_not}"
    from tourney.supervisor.entrants.debugger import Debugger  # pdb is slow to import

    Debugger(prompt, stop).set_trace(frame)
    return ""


def stop_playing() -> NoReturn:
    """What `quit` does: the same as Ctrl-C, which keeps what was played."""
    raise KeyboardInterrupt


class DebuggerTerminal:
    """The user's terminal, as the debuggers of all the bots share it."""

    def __init__(self) -> None:
        self.seconds_waited = 0.0
        self._clear_screen: Callable[[], None] = lambda: None

    @contextmanager
    def cleared_by(self, clear_screen: Callable[[], None]) -> Iterator[None]:
        """For a display that has to get out of the way before each prompt."""
        before, self._clear_screen = self._clear_screen, clear_screen
        try:
            yield
        finally:
            self._clear_screen = before

    def prompt(self, text: str) -> str:
        """Shows the text, and gives the line that is typed, or nothing at the end of input."""
        WATCHDOG.lift()
        self._clear_screen()
        began, on_interrupt = monotonic(), signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return _read_line(_CONTROL_CHARACTERS.sub("?", text))
        except OSError:  # the terminal was closed
            return ""
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            self.seconds_waited += monotonic() - began


def _read_line(text: str) -> str:
    while True:
        try:
            print(text, end="", file=sys.stderr, flush=True)
            return sys.stdin.readline()
        except KeyboardInterrupt:  # drops the line, as in any debugger
            text = "\n" + text.rpartition("\n")[2]


TERMINAL = DebuggerTerminal()
