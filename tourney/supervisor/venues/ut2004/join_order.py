"""Lets bots and natives in one at a time, and among the people as they come.

The game announces each arrival to everyone, so bots that all came first, or at once, would be known for bots.
"""

import random
from collections import deque
from collections.abc import Sequence, Set

_LONGEST_PAUSE = 3.0
_SECONDS_A_TURN = 5.0  # after which the next need not wait for one that is slow to start


class JoinOrder:
    def __init__(self, order: Sequence[int], people: Set[int]) -> None:
        self.admitted: set[int] = set()
        self.last_at = 0.0
        self._people, self._last = people, -1
        # Each with the number of people who are drawn before it.
        self._queue = deque((seat, len(people & {*order[:at]})) for at, seat in enumerate(order) if seat not in people)
        self._due: float | None = None

    @property
    def done(self) -> bool:
        return not self._queue

    def advance(self, now: float, settled: Set[int], waits_for_people: bool) -> None:
        """`settled` are the seats that have arrived or failed."""
        if not self._queue or (self.admitted and self._last not in settled and now < self.last_at + _SECONDS_A_TURN):
            return
        seat, people_before = self._queue[0]
        if waits_for_people and len(self._people & settled) < people_before:
            return
        if self._due is None:
            self._due = now + random.uniform(0, _LONGEST_PAUSE if self._people else 0)
        if now >= self._due:
            self._queue.popleft()
            self.admitted.add(seat)
            self._last, self.last_at, self._due = seat, now, None
