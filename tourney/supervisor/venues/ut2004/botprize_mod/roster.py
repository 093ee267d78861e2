"""Learns who is who on the mod, where every id looks like a native's and every name is an alias of the server's."""

import random
from collections.abc import Sequence

from attrs import define

from judging.votes import Kind
from tourney.gamebots import messages as m
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.venues.ut2004.roster import Roster

_SLOTS_FOR_OTHERS = range(32, 128)  # above those of our bots, and within what a track's column holds
_PEOPLE_A_NATIVE = 3


@define(eq=False)
class ModPlayer:
    """One of the server's players, from joining to leaving. Whoever joins again is another."""

    id: str
    slot: int  # its number in the journal
    alias: str = ""  # the mod's
    kind: Kind | None = None  # if known. Until the log says otherwise, whoever can be observed is a person
    seat: int | None = None
    is_stranger: bool = False  # it is known to have no seat
    has_played: bool = False  # a spectator never does

    @property
    def is_settled(self) -> bool:
        return self.seat is not None or self.is_stranger


class ModRoster(Roster):
    """Gives each player a slot and shows it to our bots at once, though its seat may be learned only later.

    So here `seats` holds slots. A bot's is its seat, which is known from its own connection.
    """

    def __init__(self, kinds: Sequence[Kind], alias_table: AliasTable, seed: int) -> None:
        super().__init__(kinds, alias_table)
        self.players: dict[str, ModPlayer] = {}  # by id, also of those who have left
        self._random, self._free_slots = random.Random(seed), list(_SLOTS_FOR_OTHERS)
        # Bots are told of these before anyone joins. If only bots were listed then, the rest would be known for people.
        people = [alias_table.by_seat[seat] for seat in alias_table.join_order if kinds[seat] is Kind.HUMAN]
        self._free_aliases = people + [alias_table.add_alias(self._random) for _ in people[::_PEOPLE_A_NATIVE]]
        self._random.shuffle(self._free_aliases)

    def is_native(self, player_id: str) -> bool:
        return player_id in self.players and self.players[player_id].kind is Kind.NATIVE

    def on_batch(self, players: dict[str, m.Player]) -> None:
        before, self.listed = self.listed, players
        for listed in players.values():
            # A batch's wait lets one of our bots be claimed by its connection.
            if listed.id not in self.players and listed.id in before and self._free_slots:
                self._add(ModPlayer(listed.id, self._free_slots.pop(0)))
                alias = self._free_aliases.pop() if self._free_aliases else self._alias_table.add_alias(self._random)
                self._alias_table.link(listed.id, alias)
            if player := self.players.get(listed.id):
                player.alias = player.alias or listed.name
                player.has_played |= bool(listed.weapon)

    def seat(self, seat: int, player_id: str) -> None:
        """For one of our bots."""
        if player := self.players.get(player_id):  # control was quicker
            self._free_aliases.append(self._alias_table.alias_by_opaque[self._alias_table.opaque_by_real[player_id]])
        else:
            self._add(player := ModPlayer(player_id, seat))
        player.kind, player.seat, player.is_stranger, self.ids[seat] = Kind.BOT, seat, False, player_id
        self._alias_table.link(player_id, self._alias_table.by_seat[seat])

    def note_spawn(self, player_id: str) -> None:
        """Control's batches show that for everyone."""

    def under_alias(self, alias: str, kind: Kind | None) -> list[ModPlayer]:
        """The likeliest for a player of this kind first. An alias can be a native's too, or be given out again."""
        found = [player for player in self.players.values() if player.alias.casefold() == alias.casefold()]
        return sorted(found, key=lambda player: (player.kind is not kind, -player.slot))

    def people_in_play(self) -> list[ModPlayer]:
        """Those who have a seat, or may turn out to."""
        here = (self.players[player_id] for player_id in self.listed if player_id in self.players)
        return [player for player in here if player.kind is Kind.HUMAN and player.has_played and not player.is_stranger]

    def _add(self, player: ModPlayer) -> None:
        self.players[player.id], self.seats[player.id] = player, player.slot
