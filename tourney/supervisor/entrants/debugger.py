"""Python's debugger, for a bot whose process need not have the terminal. `breakpoints` starts it."""

import io
import pdb
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from tourney.agent.client import BotClient
from tourney.processes.excerpt import Excerpt


class _Dialogue(io.StringIO):
    """Gathers what the debugger prints, and shows it when the debugger wants a line."""

    def __init__(self, prompt: Callable[[str], str]) -> None:
        super().__init__()
        self._prompt = prompt

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        printed = Excerpt(self.getvalue().encode(errors="backslashreplace")).text
        self.seek(0)
        self.truncate()
        return self._prompt(printed)


class Debugger(pdb.Pdb):
    """Talks through `prompt`, and calls `stop` on `quit`. A step out of the bot's code lets the game go on."""

    def __init__(self, prompt: Callable[[str], str], stop: Callable[[], NoReturn]) -> None:
        dialogue = _Dialogue(prompt)
        super().__init__(stdin=dialogue, stdout=dialogue, nosigint=True)
        self._stop = stop

    def stop_here(self, frame: FrameType) -> bool:
        stops = super().stop_here(frame)
        if stops and frame.f_globals.get("__name__") == BotClient.__module__:
            self.set_continue()
            return False
        return stops

    def interaction(self, *where: Any) -> None:
        super().interaction(*where)
        if self.quitting:  # not in `do_quit`, where pdb would catch a KeyboardInterrupt
            self._stop()

    def do_quit(self, arg: str) -> bool:
        """Stop the game, as Ctrl-C would. What was played is kept."""
        self.set_quit()
        return True

    do_q = do_exit = do_EOF = do_quit
