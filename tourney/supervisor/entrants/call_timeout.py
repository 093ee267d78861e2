"""Interrupts a call in this process that takes too long."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

Argument = TypeVar("Argument")
Result = TypeVar("Result")

_TICK = 0.1
# A signal that nothing else here uses.
if sys.platform == "win32":
    _SIGNAL = signal.SIGABRT
else:
    _SIGNAL = signal.SIGURG


class Overdue(BaseException):
    """Interrupts a call whose time is up. It is no Exception, so that the interrupted code does not catch it."""


class CallTimeout:
    """Puts a time limit on calls. Python can interrupt only its main thread, which is where every command plays."""

    def __init__(self) -> None:
        self._main_thread = threading.main_thread().ident or 0
        self._ticks_left: list[float] | None = None  # a new list for each call, so that a late tick misses the next
        self._started = False

    def call(self, seconds: float, function: Callable[[Argument], Result], argument: Argument) -> Result:
        """Raises Overdue from wherever `function` has got to after `seconds`."""
        if _thread.get_ident() != self._main_thread:
            return function(argument)
        if not self._started:
            self._started = True
            signal.signal(_SIGNAL, self._interrupt)
            threading.Thread(target=self._count_down, daemon=True).start()
        try:
            self._ticks_left = [seconds / _TICK]
            return function(argument)
        finally:
            self._ticks_left = None

    def lift(self) -> None:
        """Takes the limit off the call that is under way."""
        self._ticks_left = None

    def _count_down(self) -> None:
        """Counts its own ticks and not the wall's seconds, so that a sleep of the machine is not a hang."""
        while True:
            time.sleep(_TICK)
            if left := self._ticks_left:
                left[0] -= 1
                if left[0] >= 0:
                    continue
                if sys.platform == "win32":
                    _thread.interrupt_main(_SIGNAL)
                else:  # a real signal also ends a wait
                    signal.pthread_kill(self._main_thread, _SIGNAL)

    def _interrupt(self, *_: object) -> None:
        if self._ticks_left and self._ticks_left[0] < 0:  # the call may have returned meanwhile
            self._ticks_left = None
            raise Overdue


WATCHDOG = CallTimeout()
