"""Who may join the game when, and how long a round waits for them."""

from collections import deque
from collections.abc import Mapping, Sequence

from judging.votes import Kind
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.rounds.referee import Referee

JOIN_TIMEOUT = 30.0  # seconds, from when the bots have started
_HURRIED_TIMEOUT = 3.0
_WORTH_MENTIONING = 3.0  # seconds of waiting


class Joining:
    """Lets seats join in their drawn order, so that the server's own order of players says nothing of their kinds.

    Seats go by their index in `seats`.
    """

    def __init__(
        self, seats: Sequence[Seat], alias_table: AliasTable, entrants: Mapping[int, Entrant], referee: Referee
    ) -> None:
        self._seats, self._alias_table, self._entrants, self._referee = seats, alias_table, entrants, referee
        self.left = set(range(len(seats))) - set(alias_table.join_order)  # the seats of people who have left
        self._natives_due = deque(seat for seat in alias_table.join_order if seats[seat].kind is Kind.NATIVE)
        self._timeout = JOIN_TIMEOUT
        self._waited_for_bots = self._waited = 0.0  # seconds until the bots had started, and since then

    @property
    def bots_ready(self) -> bool:
        """Until every bot has started or failed nobody joins, since a JVM's few seconds would mark it out."""
        return not any(entrant.starting for entrant in self._entrants.values())

    @property
    def timeout(self) -> float:
        """Seconds from when the bots had started until the round goes on without those who are missing."""
        return self._timeout

    @property
    def complete(self) -> bool:
        """Whether everyone is in, or the time is up."""
        settled = all(entrant.settled for entrant in self._entrants.values())
        return self._waited >= self.timeout or (settled and not self.missing())

    def missing(self) -> list[int]:
        """The seats that have not spawned, failed or left."""
        failed = {seat for seat, entrant in self._entrants.items() if entrant.out}
        return sorted(set(range(len(self._seats))) - self._referee.spawned - self.left - failed)

    def hurry(self) -> None:
        """Stops waiting for anybody who is slow to come."""
        self._timeout = _HURRIED_TIMEOUT
        for entrant in self._entrants.values():
            entrant.hurried = True

    def may_join(self, seat: int) -> bool:
        spawned = self._referee.spawned
        failed = sum(entrant.out and other not in spawned for other, entrant in self._entrants.items())
        in_turn = self._alias_table.join_order.index(seat) <= self._referee.entered + failed
        return self.bots_ready and (in_turn or self._waited >= self.timeout / 2)

    def advance(self, waited: float) -> list[Command]:
        """Gives the commands that add the natives whose turn has come, `waited` seconds after the server was ready."""
        if not self.bots_ready:
            self._waited_for_bots = waited
        self._waited, commands = waited - self._waited_for_bots, list[Command]()
        while self._natives_due and self.may_join(self._natives_due[0]):
            seat = self._natives_due.popleft()
            commands.append(c.AddBot(self._alias_table.by_seat[seat], self._seats[seat].grant.skill))
        return commands

    def why_waiting(self) -> str:
        """For the display. Empty if the wait is not worth mentioning yet."""
        starting = [self._seats[seat] for seat, entrant in sorted(self._entrants.items()) if entrant.starting]
        if invited := [f"{seat.name} on {seat.invitation}" for seat in starting if seat.invitation]:
            return f"waiting for you to start {', '.join(invited)}"
        names = [seat.name for seat in starting or [self._seats[seat] for seat in self.missing()]]
        long_enough = self._waited + self._waited_for_bots >= _WORTH_MENTIONING
        return f"waiting for {', '.join(names)}" if names and long_enough else ""
