"""`tourney arena`"""

# ruff: noqa: RUF009  (`setting` makes an attrs field, not a shared default)

import itertools
import secrets
import sys
from collections.abc import Mapping
from typing import Any

import attrs
import trio

from judging.votes import Rules
from tourney.addresses import LOOPBACK
from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.arena.stock.host import StockHost
from tourney.arena.stock.server import FRAG_LIMIT, MOST_PLAYERS, TIME_LIMIT, StockArena
from tourney.arena.tcp import Host, listen, ports_of
from tourney.arena.warm_up import warm_up
from tourney.cli.shared.options import NO_FLAGS, Flags, flags_from
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import write_text
from tourney.supervisor.settings import DEFAULT_SERVER_PORTS, MOST_NATIVES, setting

_PORTS = (0, 65535)


@attrs.frozen(kw_only=True)
class ArenaSettings:
    """The flags of `tourney arena`."""

    map: str = setting("DM-Kiln", "The name of a map that comes with tourney, or a map file.")
    bot_port: int = setting(DEFAULT_SERVER_PORTS[0], "Where bots connect. For each port, 0 is any free one.", _PORTS)
    control_port: int = setting(DEFAULT_SERVER_PORTS[1], "Where programs that control the game connect.", _PORTS)
    observer_port: int = setting(DEFAULT_SERVER_PORTS[2], "Where programs that watch a player connect.", _PORTS)
    host: str = setting(LOOPBACK, "The address to listen on. Whoever can reach the control port controls the game.")
    rules: Rules = setting(Rules.DEATHMATCH, "deathmatch, or botprize2012 to give everyone a harmless Link Gun.")
    natives: int = setting(0, "How many of the game's own bots to add, of skills 1 to 5 in turn.", (0, MOST_NATIVES))
    seed: int = setting(attrs.Factory(lambda: secrets.randbits(63)), "For the game's random numbers.", shown="random")
    shuffle_weapons: int | None = setting(None, "Shuffle the weapons' damage with this seed.")
    password: str | None = setting(None, "Asked of every connection. Pogamut's bots cannot give one.")
    stock: bool = setting(False, "Behave as the unmodified GameBots2004 mod does, with its leaks and quirks.")
    frag_limit: int = setting(
        attrs.Factory(lambda self: FRAG_LIMIT if self.stock else 0, takes_self=True),
        "End a match at this score. 0 is no limit.",
        (0, 10**6),
        shown=f"0, or {FRAG_LIMIT} with --stock",
    )
    time_limit: int = setting(
        attrs.Factory(lambda self: TIME_LIMIT if self.stock else 0, takes_self=True),
        "End a match after this many game minutes. 0 is no limit.",
        (0, 10**6),
        shown=f"0, or {TIME_LIMIT} with --stock",
    )
    player_port: int | None = setting(
        None,
        "With --stock: each connection here sends a name, and a synthetic stand-in (a script) plays under it.",
        _PORTS,
    )
    max_players: int | None = setting(
        None, "With --stock: the game's MaxPlayers.", (0, MOST_PLAYERS), shown=str(MOST_PLAYERS)
    )

    def __attrs_post_init__(self) -> None:
        if not self.stock and (self.player_port is not None or self.max_players is not None):
            raise ValueError(
                f"{'max-players' if self.player_port is None else 'player-port'} does nothing without --stock"
            )
        if self.password is not None and (not self.password or write_text(self.password) != self.password):
            raise ValueError("the protocol can carry only a password of printable ASCII, without braces")
        if self.rules is Rules.CEC2011:
            raise ValueError("cec2011 needs a referee, which only `tourney run` has")


@flags_from(ArenaSettings)
def arena(*, flags: Flags = NO_FLAGS) -> None:
    """Run the arena, which is tourney's own game, as a GameBots2004 server until Ctrl-C.

    It is not a tournament: nothing hides who is who, stops a cheat or counts votes.
    """
    settings = structure(dict(flags), ArenaSettings)
    ports = {Role.BOT: settings.bot_port, Role.CONTROL: settings.control_port, Role.OBSERVER: settings.observer_port}
    max_players = MOST_PLAYERS if settings.max_players is None else settings.max_players
    options = GameOptions(
        seed=settings.seed,
        judging=settings.rules.judging,
        shuffle_weapons=settings.shuffle_weapons,
        password=settings.password,
        frag_limit=settings.frag_limit,
        time_limit=settings.time_limit,
    )
    first = load_map(settings.map)
    maps = [*shipped_maps(), first.name]

    def open_arena(name: str, old: Arena | None = None) -> Any:
        """What was set through the control port is kept when the map changes."""
        level, now = first if name == first.name else load_map(name), options
        if old:
            minutes = old.time_limit if isinstance(old, StockArena) else old.match.time_limit
            now = attrs.evolve(now, password=old.match.password, frag_limit=old.match.frag_limit, time_limit=minutes)
        opened = StockArena(level, now, maps, max_players) if settings.stock else Arena(level, now, maps)
        opened.match.speed = old.match.speed if old else 1.0
        for number, skill in zip(range(settings.natives), itertools.cycle(range(1, 6))):
            opened.add_native(f"Native{number + 1}", skill)
        return opened

    def announce(bound: Mapping[Role, int]) -> None:
        line = f"BotServerPort:{bound[Role.BOT]} ControlServerPort:{bound[Role.CONTROL]}"
        print(f"GB server on.\n{line} ObservingServerPort:{bound[Role.OBSERVER]}", flush=True)

    async def serve() -> None:
        listeners = await listen(settings.host, ports)
        warm_up(lambda note: print(note, file=sys.stderr), for_any_client=True)

        def change_map(old: Arena) -> Arena:
            new = open_arena(str(old.match.next_map), old)
            announce(ports_of(listeners))
            return new

        server = Host(open_arena(first.name), change_map)
        announce(ports_of(listeners))
        await server.serve(listeners)

    async def serve_as_stock() -> None:
        listeners = (
            {} if settings.player_port is None else await listen(settings.host, {"player": settings.player_port})
        )
        warm_up(lambda note: print(note, file=sys.stderr), for_any_client=True)
        server = StockHost(open_arena(first.name), open_arena, announce)
        async with trio.open_nursery() as nursery:
            if listeners:
                print(f"PlayerPort:{ports_of(listeners)['player']}")
                nursery.start_soon(trio.serve_listeners, server.serve_person, listeners["player"])
            await server.run(settings.host, ports)

    try:
        trio.run(serve_as_stock if settings.stock else serve)
    except* KeyboardInterrupt:
        pass
    except* InputError as errors:
        raise errors.exceptions[0] from None
