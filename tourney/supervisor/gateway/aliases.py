"""Draws, for one round, an alias and an opaque id for each seat, and the order of joining."""

import random
import re
from collections.abc import Set

from attrs import Factory, define

_ALIASES = """
    Agate Alder Amber Anvil Aspen Badger Basalt Beacon Birch Bison Bramble Brass Cairn Cedar Cinder Cobalt Comet Condor
    Copper Coral Crane Delta Dingo Dune Ember Ermine Fennel Ferret Fjord Flint Gale Garnet Gecko Glacier Granite Gull
    Harbor Hazel Heron Ibex Indigo Jackal Jasper Juniper Kelp Kestrel Lark Lichen Lynx Magpie Maple Marlin Marten Mesa
    Mica Nettle Nickel Ocelot Onyx Osprey Otter Pebble Pike Plover Puma Quartz Quill Raven Reef Rook Rowan Sable Sage
    Shale Slate Sorrel Spruce Stoat Swift Talon Tern Thistle Topaz Tundra Umber Viper Walnut Willow Wren Yarrow Zephyr
""".split()  # noqa: SIM905
_NUMBERS = range(100_000, 1_000_000)
_PLAYER_ID = re.compile(r"(RemoteBot|GBxBot|ObservedPlayer|GBxPlayer|xPawn)\d*$", re.IGNORECASE)


@define
class AliasTable:
    """Maps between seats, aliases, the opaque ids that bots get, and the server's ids, which say who is human."""

    by_seat: list[str]
    opaque_ids: dict[str, str]  # by alias
    join_order: list[int]  # of seats
    learns_by_name: bool = True  # not on a UT2004 server, where a stranger can take a seat's name
    # Every seat shares these, since a bot is never told of a player who joins during its own handshake.
    opaque_by_real: dict[str, str] = Factory(dict)  # opaque ids by the server's
    real_by_opaque: dict[str, str] = Factory(dict)
    alias_by_opaque: dict[str, str] = Factory(
        lambda self: {opaque_id: alias for alias, opaque_id in self.opaque_ids.items()}, takes_self=True
    )
    join_names: dict[str, str] = Factory(dict)  # by alias, where the server hides the name that a bot joins under

    def add_alias(self, rng: random.Random) -> str:
        """One more, for a player who has no seat yet."""
        taken = {*self.by_seat, *self.opaque_ids}
        alias = rng.choice([each for each in _ALIASES if each not in taken] or [f"Guest{len(taken)}"])
        while (opaque_id := f"Player{rng.choice(_NUMBERS)}") in self.alias_by_opaque:
            pass
        self.opaque_ids[alias], self.alias_by_opaque[opaque_id] = opaque_id, alias
        return alias

    def link(self, server_id: str, alias: str) -> None:
        """From now on, bots see that player under this alias."""
        opaque_id = self.opaque_ids[alias]
        self.opaque_by_real[server_id], self.real_by_opaque[opaque_id] = opaque_id, server_id

    def learn(self, server_id: str, name: str) -> None:
        """Every seat joins the server under its alias. Someone without a seat is not learned, and so stays hidden."""
        if self.learns_by_name and name in self.opaque_ids:
            self.link(server_id, name)

    def to_opaque(self, thing_id: str | None) -> str | None:
        """Ids of things other than players stay as they are."""
        if thing_id is None:
            return None
        return self.opaque_by_real.get(thing_id) or (None if _PLAYER_ID.search(thing_id) else thing_id)

    def to_real(self, thing_id: str | None) -> str | None:
        """A guess at a player's real id must work no better than any wrong id, or it would reveal who is who."""
        if thing_id is None:
            return None
        return self.real_by_opaque.get(thing_id) or ("Nobody" if _PLAYER_ID.search(thing_id) else thing_id)


def draw_aliases(seats: int, seed: int, absent: Set[int] = frozenset()) -> AliasTable:
    """Nothing but the seed and the number of seats goes in, so nothing about a player can come out."""
    rng = random.Random(seed)
    aliases = rng.sample(_ALIASES, seats)
    numbers = rng.sample(_NUMBERS, seats)
    opaque_ids = {aliases[seat]: f"Player{numbers[seat]}" for seat in range(seats) if seat not in absent}
    return AliasTable(aliases, opaque_ids, [seat for seat in rng.sample(range(seats), seats) if seat not in absent])
