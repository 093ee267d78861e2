"""Lets bots and natives in one at a time, and among the people as they come.

The game announces each arrival to everyone, so bots that all came first, or at once, would be known for bots.
"""

import math
import random
from collections import deque
from collections.abc import Mapping, Sequence, Set

from tourney.gamebots.vocabulary import Command
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.rounds.joining import Joining
from tourney.supervisor.rounds.referee import Referee
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_SECONDS_A_TURN = 5.0  # after which the next need not wait for one that is slow to start


class JoinOrder:
    """The queue of bots and natives. Each waits for the one before, and for the people who were drawn before it."""

    def __init__(self, order: Sequence[int], people: Set[int], longest_pause: float) -> None:
        self.admitted: set[int] = set()
        self.last_at = 0.0
        self._people, self._last, self._longest_pause = people, -1, longest_pause if people else 0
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
            self._due = now + random.uniform(0, self._longest_pause)
        if now >= self._due:
            self._queue.popleft()
            self.admitted.add(seat)
            self._last, self.last_at, self._due = seat, now, None


class Ut2004Joining(Joining):
    """People join a UT2004 server by hand, so the others are let in among them, and people get longer."""

    def __init__(
        self,
        seats: Sequence[Seat],
        alias_table: AliasTable,
        entrants: Mapping[int, Entrant],
        referee: Referee,
        timeouts: Timeouts,
    ) -> None:
        super().__init__(seats, alias_table, entrants, referee)
        self._people = frozenset(seat for seat in alias_table.join_order if seats[seat].is_person)
        self._order = JoinOrder(alias_table.join_order, self._people, timeouts.longest_join_pause)
        self._timeout_for_people = timeouts.people

    @property
    def timeout(self) -> float:
        """The bots' time runs from when the last was let in."""
        if not self._order.done:
            return math.inf
        missing = set(self.missing())
        for_bots = 0 if missing and missing <= self._people else super().timeout
        return max(round(self._order.last_at + for_bots), self._timeout_for_people if missing & self._people else 0)

    def hurry(self) -> None:
        super().hurry()
        self._timeout_for_people = 0

    def may_join(self, seat: int) -> bool:
        return seat in self._order.admitted

    def advance(self, waited: float) -> list[Command]:
        if self.bots_ready:
            settled = set(self._alias_table.join_order) - set(self.missing())
            self._order.advance(self._waited, settled, waits_for_people=self._waited < self._timeout_for_people)
        return super().advance(waited)
