"""Gives the mod's players their seats, as its vote log tells who they are."""

import itertools
from collections.abc import Callable

from judging.votes import Kind
from tourney.record.vote_logs.join_names import join_names
from tourney.record.vote_logs.rows import LoggedPlayer
from tourney.supervisor.entrants.seats import Seat, native_seat
from tourney.supervisor.venues.ut2004.botprize_mod.roster import ModPlayer, ModRoster

_SKILLS = range(1, 8)


class Seating:
    """A person has the seat whose name they joined under. A native gets one for its skill, which later rounds reuse.

    `seats` is the tournament's list. `on_new_seat` is called for each that is added to it.
    """

    def __init__(
        self, roster: ModRoster, seats: list[Seat], people: set[int], on_new_seat: Callable[[Seat], None]
    ) -> None:
        self.people = people  # the seats of those who are to play
        self.join_names = join_names(seat.name for seat in seats)
        self.strangers: list[str] = []  # the names that they joined under
        self._roster, self._seats, self._on_new_seat = roster, seats, on_new_seat

    def identify(self, logged: LoggedPlayer, skill: float) -> ModPlayer | None:
        """None if nobody in this match has had that alias."""
        fitting = (
            each for each in self._roster.under_alias(logged.alias, logged.kind)
            if not each.is_settled or each.kind is logged.kind
        )  # fmt: skip
        player = next(fitting, None)
        if player and not player.is_settled:
            player.kind = logged.kind
            if logged.kind is Kind.NATIVE:
                self._seat_native(player, round(skill) if round(skill) in _SKILLS else None)
            elif logged.kind is Kind.HUMAN:
                by_name = {self.join_names[self._seats[seat].name].casefold(): seat for seat in self.people}
                player.seat = by_name.get(logged.name.casefold())
            if player.seat is None:
                player.is_stranger = True
                self.strangers.append(logged.name)
        return player

    def seat_natives_who_left(self) -> None:
        """The log will say no more of them."""
        for player in self._unsettled():
            if player.kind is Kind.NATIVE and player.id not in self._roster.listed:
                self._seat_native(player, None)

    def settle_the_rest(self) -> int:
        """For the round's end. Gives how many played without its ever being learned who they were."""
        for player in self._unsettled():
            if player.kind is Kind.NATIVE:
                self._seat_native(player, None)
        unknown, unseen = self._unsettled(), self.unseen_people()
        if len(unknown) == len(unseen) == 1 and unknown[0].kind is Kind.HUMAN:
            unknown.pop().seat = unseen[0]
        for player in self._roster.players.values():
            player.is_stranger = player.seat is None
        return len(unknown)

    def unseen_people(self) -> list[int]:
        return sorted(self.people - {player.seat for player in self._roster.players.values()})

    def _unsettled(self) -> list[ModPlayer]:
        return [player for player in self._roster.players.values() if player.has_played and not player.is_settled]

    def _seat_native(self, player: ModPlayer, skill: int | None) -> None:
        in_this_round = {each.seat for each in self._roster.players.values()}
        taken = {
            seat.name.lower()
            for at, seat in enumerate(self._seats)
            if at in in_this_round or seat.kind is not Kind.NATIVE
        }
        plain = f"native-skill{skill}" if skill else "native"
        candidates = itertools.chain([plain], (f"{plain}-{number}" for number in itertools.count(2)))
        name = next(each for each in candidates if each not in taken)
        if all(seat.name != name for seat in self._seats):
            self._seats.append(native_seat(name, skill))
            self._on_new_seat(self._seats[-1])
        player.seat = [seat.name for seat in self._seats].index(name)
