"""`tourney arena`"""

import itertools
import secrets
import sys

import attrs

from judging.votes import Rules
from tourney.errors import InputError
from tourney.structuring import structure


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
    frag_limit: int = 0,
    time_limit: int = 0,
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
        End a match at this score. 0 is no limit.
    time_limit
        End a match after this many game minutes. 0 is no limit.
    """
    import trio

    from tourney.arena.game import GameOptions
    from tourney.arena.maps.catalogue import load_map, shipped_maps
    from tourney.arena.server import Arena
    from tourney.arena.tcp import Host, listen, ports_of
    from tourney.arena.warm_up import warm_up
    from tourney.gamebots.handshake import Role
    from tourney.gamebots.wire import write_text

    ports = {Role.BOT: bot_port, Role.CONTROL: control_port, Role.OBSERVER: observer_port}
    limits = {f"{role.name.lower()}-port": (port, 65535) for role, port in ports.items()}
    limits |= {"natives": (natives, 16), "frag-limit": (frag_limit, 10**6), "time-limit": (time_limit, 10**6)}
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

    def open_arena(name: str, password: str | None, frag_limit: int, time_limit: int) -> Arena:
        level = first if name == first.name else load_map(name)
        opened = Arena(
            level,
            attrs.evolve(options, password=password, frag_limit=frag_limit, time_limit=time_limit),
            [*shipped_maps(), first.name],
        )
        for number, skill in zip(range(natives), itertools.cycle(range(1, 6))):
            opened.add_native(f"Native{number + 1}", skill)
        return opened

    async def serve() -> None:
        listeners = await listen(host, ports)
        warm_up(lambda note: print(note, file=sys.stderr), for_any_client=True)
        bound = ports_of(listeners)

        def announce() -> None:
            line = f"BotServerPort:{bound[Role.BOT]} ControlServerPort:{bound[Role.CONTROL]}"
            print(f"GB server on.\n{line} ObservingServerPort:{bound[Role.OBSERVER]}", flush=True)

        def change_map(old: Arena) -> Arena:
            match = old.match
            new = open_arena(str(match.next_map), match.password, match.frag_limit, match.time_limit)
            new.match.speed = match.speed
            announce()
            return new

        server = Host(open_arena(first.name, password, frag_limit, time_limit), change_map)
        announce()
        await server.serve(listeners)

    try:
        trio.run(serve)
    except* KeyboardInterrupt:
        pass
