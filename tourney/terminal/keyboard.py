"""Keys and mouse clicks from the terminal, as they happen."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import frozen


@frozen
class Click:
    """A press of the left mouse button, on a cell of the terminal."""

    column: int  # from 0
    row: int


Event = str | Click

_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
# Arrows and function keys end in letters, which must not be taken for typed ones.
_TOKEN = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)M|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|(.)", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-?]*|O)?\Z")


class KeyDecoder:
    """Turns what the terminal sends into keys and clicks. An escape sequence may come in two reads."""

    def __init__(self) -> None:
        self._held = ""

    def feed(self, text: str) -> list[Event]:
        text = self._held + text
        end = tail.start() if (tail := _UNFINISHED.search(text)) else len(text)
        self._held = text[end:]
        tokens = _TOKEN.findall(text[:end])
        return [key.lower() or Click(int(x) - 1, int(y) - 1) for button, x, y, key in tokens if key or button == "0"]


def has_keyboard() -> bool:
    return bool(sys.stdin and sys.stdin.isatty()) and os.environ.get("TERM") != "dumb"


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def listening(mouse: bool = True) -> Iterator[Callable[[float], list[Event]]]:
        """Yields a function that waits up to so many seconds for keys. Windows reports no clicks this way."""

        def wait(seconds: float) -> list[Event]:
            time.sleep(seconds)
            events: list[Event] = []
            while msvcrt.kbhit():
                if (key := msvcrt.getwch()) in "\x00\xe0":
                    msvcrt.getwch()  # the second half of an arrow or function key
                else:
                    events.append(key.lower())
            return events

        yield wait

else:
    import select
    import termios
    import tty
    from contextlib import suppress

    @contextmanager
    def listening(mouse: bool = True) -> Iterator[Callable[[float], list[Event]]]:
        """Yields a function that waits up to so many seconds for keys and clicks."""
        terminal, decoder = sys.stdin.fileno(), KeyDecoder()

        def wait(seconds: float) -> list[Event]:
            if not select.select([terminal], [], [], seconds)[0]:
                return []
            if not (typed := os.read(terminal, 1024)):
                raise KeyboardInterrupt  # the terminal has gone
            return decoder.feed(typed.decode(sys.stdin.encoding, errors="replace"))

        before = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)
            print(_MOUSE_ON * mouse, end="", flush=True)
            yield wait
        finally:
            with suppress(OSError, termios.error):
                print(_MOUSE_OFF * mouse, end="", flush=True)
                termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
