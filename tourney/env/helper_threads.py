"""Threads that join in a compiled call. A step takes under a millisecond, for which a pool's futures are too slow."""

import threading
import weakref
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

Calls = SimpleQueue[tuple[Callable[..., None], tuple[Any, ...]] | None]


class HelperThreads:
    """`count` threads, numbered from 1, which end when this is stopped or dropped."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._queues: list[Calls] = [SimpleQueue() for _ in range(count)]
        for number, calls in enumerate(self._queues, 1):
            threading.Thread(target=_serve, args=(calls, number), name=f"tourney.env {number}", daemon=True).start()
        self.stop = weakref.finalize(self, _stop, self._queues)

    def call(self, function: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        """Has each thread call `function` with these arguments and its number, and does not wait."""
        for calls in self._queues:
            calls.put((function, arguments))


def _serve(calls: Calls, number: int) -> None:
    while call := calls.get():
        call[0](*call[1], number)


def _stop(queues: list[Calls]) -> None:
    for calls in queues:
        calls.put(None)
    queues.clear()
