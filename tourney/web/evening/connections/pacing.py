"""Sends a page no more of the arena's states than it can take.

A backlog can build in the sockets, on the network or in the page's own queue of events, and nothing can be taken back
from there. So the page says `got` for each state, and what it is not ready for waits here, where the next replaces it.
"""

import math
from collections import deque
from collections.abc import Callable

import trio

from tourney.arena.browser.backlog import superseded

# Seconds beyond a page's quickest answer. A prompt answer lets one more state be under way, and a slower one
# takes one off. A page that is behind starts again from one.
_PROMPT, _BEHIND = 0.1, 0.5
_MOST_UNDER_WAY = 44


class StatePacer:
    """Limits how many states a page has yet to confirm, and holds back the newest until there is room."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._held: str | None = None
        self._sent_at: deque[float] = deque()  # of each state that is under way
        self._window = _MOST_UNDER_WAY
        self._quickest = math.inf

    def offer(self, state: str) -> None:
        self._held = superseded(self._held, state) if self._held else state
        self._send_if_ready()

    def confirm(self) -> None:
        """The page has dealt with one more state."""
        if not self._sent_at:
            return
        self._quickest = min(self._quickest, trio.current_time() - self._sent_at[0])
        overdue = self._overdue()
        window = 1 if overdue > _BEHIND else self._window + (1 if overdue < _PROMPT else -1)
        self._window = min(max(window, 1), _MOST_UNDER_WAY)
        self._sent_at.popleft()
        self._send_if_ready()

    def flush(self) -> None:
        """For before a message that must not overtake a state."""
        if self._held:
            self._sent_at.append(trio.current_time())
            self._send(self._held)
            self._held = None

    def _overdue(self) -> float:
        return trio.current_time() - self._sent_at[0] - self._quickest if self._sent_at else 0.0

    def _send_if_ready(self) -> None:
        if len(self._sent_at) < self._window and self._overdue() <= _BEHIND:
            self.flush()
