"""`tourney arena`"""

import itertools
import secrets
import sys
from collections.abc import Mapping
from typing import Annotated, Any

import attrs
from cyclopts import Parameter

from judging.votes import Rules
from tourney.errors import InputError
from tourney.files.validation import structure


def arena(
    *,
    map: str = "DM-Kiln",
    bot_port: int = 3000,
    control_port: int = 3001,
    observer_port: int = 3002,
    host: str = "127.0.0.1",
    rules: str = "deathmatch",
    natives: int = 0,
    seed: int | None = None,
    shuffle_weapons: int | None = None,
    password: str | None = None,
    frag_limit: int | None = None,
    time_limit: int | None = None,
    stock: Annotated[bool, Parameter(negative="")] = False,
    player_port: int | None = None,
    max_players: int | None = None,
) -> None:
    """Serve the arena's GameBots ports, with no gateway and no referee, until Ctrl-C.

    Parameters
    ----------
    map
        A shipped map or a map file.
    bot_port
        Where bots connect. For each port, 0 is any free one.
    control_port
        Where controllers connect.
    observer_port
        Where observers connect.
    host
        The address to listen on. Whoever can reach the control port controls the game.
    rules
        deathmatch, or botprize2012 to give everyone a harmless Link Gun.
    natives
        How many of the game's own bots to add, of skills 1 to 5 in turn.
    seed
        For the game's random numbers. Default: a random one.
    shuffle_weapons
        Shuffle the weapons' damage with this seed.
    password
        Asked of every connection. Pogamut's bots cannot give one.
    frag_limit
        End a match at this score. 0 is no limit, and the default; with --stock that is 25.
    time_limit
        End a match after this many game minutes. 0 is no limit, and the default; with --stock that is 120.
    stock
        Behave as the stock GameBots2004 mod does, with its leaks and quirks.
    player_port
        With --stock: each connection here sends a name, and a synthetic stand-in for a person plays under it.
    max_players
        With --stock: the game's MaxPlayers. Default: 32.
    """
    import trio

    from tourney.arena.maps.catalogue import load_map, shipped_maps
    from tourney.arena.options import GameOptions
    from tourney.arena.server import Arena
    from tourney.arena.stock.host import StockHost
    from tourney.arena.stock.server import FRAG_LIMIT, MOST_PLAYERS, TIME_LIMIT, StockArena
    from tourney.arena.tcp import Host, listen, ports_of
    from tourney.arena.warm_up import warm_up
    from tourney.gamebots.handshake import Role
    from tourney.gamebots.values import write_text

    if not stock and (player_port is not None or max_players is not None):
        raise InputError(f"{'max-players' if player_port is None else 'player-port'} does nothing without --stock")
    frag_limit = FRAG_LIMIT * stock if frag_limit is None else frag_limit
    time_limit = TIME_LIMIT * stock if time_limit is None else time_limit
    max_players = MOST_PLAYERS if max_players is None else max_players
    ports = {Role.BOT: bot_port, Role.CONTROL: control_port, Role.OBSERVER: observer_port}
    limits = {f"{role.name.lower()}-port": (port, 65535) for role, port in ports.items()}
    limits |= {"natives": (natives, 16), "frag-limit": (frag_limit, 10**6), "time-limit": (time_limit, 10**6)}
    limits |= {"player-port": (player_port or 0, 65535), "max-players": (max_players, MOST_PLAYERS)}
    for flag, (value, most) in limits.items():
        if not 0 <= value <= most:
            raise InputError(f"{flag} must be from 0 to {most}, not {value}")
    if password is not None and (not password or write_text(password) != password):
        raise InputError("the protocol can carry only a password of printable ASCII, without braces")
    if (chosen := structure(rules, Rules, "rules")) is Rules.CEC2011:
        raise InputError("cec2011 needs a referee, which only `tourney run` has")
    first = load_map(map)
    seed = secrets.randbits(63) if seed is None else seed
    options = GameOptions(seed=seed, judging=chosen.judging, shuffle_weapons=shuffle_weapons)
    options = attrs.evolve(options, password=password, frag_limit=frag_limit, time_limit=time_limit)
    maps = [*shipped_maps(), first.name]

    def open_arena(name: str, old: Arena | None = None) -> Any:
        """What controllers have set outlasts a map."""
        level, now = first if name == first.name else load_map(name), options
        if old:
            minutes = old.time_limit if isinstance(old, StockArena) else old.match.time_limit
            now = attrs.evolve(now, password=old.match.password, frag_limit=old.match.frag_limit, time_limit=minutes)
        opened = StockArena(level, now, maps, max_players) if stock else Arena(level, now, maps)
        opened.match.speed = old.match.speed if old else 1.0
        for number, skill in zip(range(natives), itertools.cycle(range(1, 6))):
            opened.add_native(f"Native{number + 1}", skill)
        return opened

    def announce(bound: Mapping[Role, int]) -> None:
        line = f"BotServerPort:{bound[Role.BOT]} ControlServerPort:{bound[Role.CONTROL]}"
        print(f"GB server on.\n{line} ObservingServerPort:{bound[Role.OBSERVER]}", flush=True)

    async def serve() -> None:
        listeners = await listen(host, ports)
        warm_up(lambda note: print(note, file=sys.stderr), for_any_client=True)

        def change_map(old: Arena) -> Arena:
            new = open_arena(str(old.match.next_map), old)
            announce(ports_of(listeners))
            return new

        server = Host(open_arena(first.name), change_map)
        announce(ports_of(listeners))
        await server.serve(listeners)

    async def serve_as_stock() -> None:
        doors = {} if player_port is None else await listen(host, {"player": player_port})
        warm_up(lambda note: print(note, file=sys.stderr), for_any_client=True)
        server = StockHost(open_arena(first.name), open_arena, announce)
        async with trio.open_nursery() as nursery:
            if doors:
                print(f"PlayerPort:{ports_of(doors)['player']}")
                nursery.start_soon(trio.serve_listeners, server.receive_visitor, doors["player"])
            await server.run(host, ports)

    try:
        trio.run(serve_as_stock if stock else serve)
    except* KeyboardInterrupt:
        pass
    except* InputError as errors:
        raise errors.exceptions[0] from None
