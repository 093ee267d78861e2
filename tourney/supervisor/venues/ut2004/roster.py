"""Works out which of the server's players has which seat. Whoever has none is a stranger."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum

from judging.votes import Kind
from tourney.arena import journal
from tourney.gamebots import messages as m
from tourney.supervisor.gateway.aliases import AliasTable


class PlayerType(Enum):
    """What a player's id says that they are."""

    REMOTE = "a bot"
    NATIVE = "a native"
    PERSON = "a person"


def type_of(player_id: str) -> PlayerType:
    """The class in an id is the only marker."""
    name = player_id.rpartition(".")[2].lower()
    return PlayerType.REMOTE if "remotebot" in name else PlayerType.NATIVE if "gbxbot" in name else PlayerType.PERSON


class Roster:
    """Matches players to seats: a bot by the id that its connection is given, and the others by class and alias."""

    def __init__(self, kinds: Sequence[Kind], alias_table: AliasTable) -> None:
        self.seats: dict[str, int] = {}  # by id, also of those who have left
        self.ids: dict[int, str] = {}  # by seat, the latest
        self.listed: dict[str, m.Player] = {}  # who is on the server now
        self.news: list[journal.Entry] = []  # until the journal builder takes it. A slot is a seat
        self._alias_table = alias_table
        types = {Kind.NATIVE: PlayerType.NATIVE, Kind.HUMAN: PlayerType.PERSON}
        self._expected = {
            (types[kinds[seat]], alias_table.by_seat[seat].lower()): seat
            for seat in alias_table.join_order
            if kinds[seat] in types
        }
        self._names: dict[str, set[str]] = defaultdict(set)  # all that an id has had
        self._barred: set[str] = set()
        self._spawned: set[str] = set()

    def is_native(self, player_id: str) -> bool:
        return type_of(player_id) is PlayerType.NATIVE

    def bar(self, ids: Iterable[str]) -> None:
        self._barred.update(ids)

    def dismiss(self, seat: int) -> None:
        self._expected = {key: expected for key, expected in self._expected.items() if expected != seat}
        self.seats.pop(self.ids.pop(seat, ""), None)

    def note_name(self, player_id: str, name: str) -> None:
        self._names[player_id].add(name.lower())

    def on_batch(self, players: dict[str, m.Player]) -> None:
        """`players` is a whole batch."""
        self.listed = players
        for player in players.values():
            if player.id not in self.seats and player.id not in self._barred:
                self.note_name(player.id, player.name)
                if not player.spectator and (seat := self._claimed_by(player.id)) is not None:
                    self.seat(seat, player.id)
            if player.weapon and self.is_native(player.id):
                self.note_spawn(player.id)

    def seat(self, seat: int, player_id: str) -> None:
        self.seats[player_id], self.ids[seat] = seat, player_id
        alias = self._alias_table.by_seat[seat]
        self._alias_table.link(player_id, alias)
        self.news.append(journal.Entered(seat, player_id, alias))

    def note_spawn(self, player_id: str) -> None:
        if player_id in self.seats and player_id not in self._spawned:
            self._spawned.add(player_id)
            self.news.append(journal.Spawn(self.seats[player_id]))

    def is_present(self, seat: int) -> bool:
        return self.ids.get(seat) in self.listed

    def is_playing(self, seat: int) -> bool:
        return self.is_present(seat) and not self.listed[self.ids[seat]].spectator

    def is_spectating(self, seat: int) -> bool:
        alias = self._alias_table.by_seat[seat].lower()
        return any(player.spectator and player.name.lower() == alias for player in self.listed.values())

    def strangers(self) -> list[m.Player]:
        return [player for player in self.listed.values() if player.id not in self.seats and not player.spectator]

    def _claimed_by(self, player_id: str) -> int | None:
        """A seat stays with its holder for as long as they are there."""
        seats = (self._expected.get((type_of(player_id), name)) for name in sorted(self._names[player_id]))
        return next((seat for seat in seats if seat is not None and not self.is_present(seat)), None)
