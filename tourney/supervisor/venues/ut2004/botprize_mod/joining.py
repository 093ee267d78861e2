"""Lets the bots into a match of the mod, which waits for nobody: the round starts first, and they join during it."""

from collections.abc import Mapping, Sequence

from tourney.gamebots.vocabulary import Command
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.rounds.joining import Joining
from tourney.supervisor.rounds.referee import Referee
from tourney.supervisor.venues.ut2004.joining import JoinOrder

_WAIT_FOR_PEOPLE = 0.05  # of the round, which is what a bot may lose


class ModJoining(Joining):
    """Bots come in among the people, since the scoreboard shows who was there first, and play from that moment."""

    def __init__(
        self, seats: Sequence[Seat], alias_table: AliasTable, entrants: Mapping[int, Entrant], referee: Referee,
        longest_pause: float,
    ) -> None:  # fmt: skip
        super().__init__(seats, alias_table, entrants, referee)
        self._people = [seat for seat in alias_table.join_order if seats[seat].is_person]
        self._order = JoinOrder(alias_table.join_order, set(self._people), longest_pause)

    @property
    def complete(self) -> bool:
        return self.bots_ready

    def missing(self) -> list[int]:
        return []

    def may_join(self, seat: int) -> bool:
        return seat in self._order.admitted

    def advance(self, waited: float) -> list[Command]:
        return []

    def admit(self, now: float, people_in_play: int, share_played: float) -> None:
        """Call it often during play. It is not known which people have come, only how many."""
        bots = {seat for seat, entrant in self._entrants.items() if entrant.playing or entrant.out}
        self._order.advance(now, bots | set(self._people[:people_in_play]), share_played < _WAIT_FOR_PEOPLE)
