"""`tourney arena`"""

# ruff: noqa: RUF009  (`setting` makes an attrs field, not a shared default)

import itertools
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
import trio

from judging.votes import Rules
from tourney.addresses import LOOPBACK
from tourney.arena.botprize_mod.server import MOD_DAMAGE, ModArena
from tourney.arena.botprize_mod.wire import ModHost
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
from tourney.supervisor.settings import DAMAGE_LIMITS, DEFAULT_SERVER_PORTS, MOST_NATIVES, setting

_PORTS = (0, 65535)
_USER_LOGS = "UserLogs"


@attrs.frozen(kw_only=True)
class ArenaSettings:
    """The flags of `tourney arena`."""

    map: str = setting("DM-Kiln", "The name of a map that comes with tourney, or a map file.")
    bot_port: int = setting(DEFAULT_SERVER_PORTS[0], "Where bots connect. For each port, 0 is any free one.", _PORTS)
    control_port: int = setting(DEFAULT_SERVER_PORTS[1], "Where programs that control the game connect.", _PORTS)
    observer_port: int = setting(DEFAULT_SERVER_PORTS[2], "Where programs that watch a player connect.", _PORTS)
    host: str = setting(LOOPBACK, "The address to listen on. Whoever can reach the control port controls the game.")
    stock: bool = setting(False, "Behave as the unmodified GameBots2004 mod does, with its leaks and quirks.")
    botprize_mod: bool = setting(False, "Behave as the BotPrize mod does, with its aliases, judging gun and vote log.")
    rules: Rules = setting(
        attrs.Factory(lambda self: Rules.BOTPRIZE2012 if self.botprize_mod else Rules.DEATHMATCH, takes_self=True),
        "deathmatch, or botprize2012 to give everyone a harmless Link Gun.",
        shown="deathmatch, or botprize2012 with --botprize-mod",
    )
    damage: float = setting(
        attrs.Factory(lambda self: self.rules.damage, takes_self=True),
        "Multiplies all damage.",
        DAMAGE_LIMITS,
        shown=f"1, or {Rules.BOTPRIZE2012.damage:g} under judging rules",
    )
    natives: int = setting(0, "How many of the game's own bots to add, of skills 1 to 5 in turn.", (0, MOST_NATIVES))
    seed: int = setting(attrs.Factory(lambda: secrets.randbits(63)), "For the game's random numbers.", shown="random")
    shuffle_weapons: int | None = setting(None, "Shuffle the weapons' damage with this seed.")
    password: str | None = setting(None, "Asked of every connection. Pogamut's bots cannot give one.")
    frag_limit: int = setting(
        attrs.Factory(lambda self: FRAG_LIMIT if self.imitates else 0, takes_self=True),
        "End a match at this score. 0 is no limit.",
        (0, 10**6),
        shown=f"0, or {FRAG_LIMIT} with --stock or --botprize-mod",
    )
    time_limit: int = setting(
        attrs.Factory(lambda self: TIME_LIMIT if self.imitates else 0, takes_self=True),
        "End a match after this many game minutes. 0 is no limit.",
        (0, 10**6),
        shown=f"0, or {TIME_LIMIT} with --stock or --botprize-mod",
    )
    player_port: int | None = setting(
        None,
        "With --stock or --botprize-mod: each connection here sends a name, under which a synthetic stand-in plays.",
        _PORTS,
    )
    max_players: int | None = setting(
        None, "With --stock or --botprize-mod: the game's MaxPlayers.", (0, MOST_PLAYERS), shown=str(MOST_PLAYERS)
    )
    user_logs: str | None = setting(None, "With --botprize-mod: the folder for the vote log.", shown=_USER_LOGS)

    @property
    def imitates(self) -> bool:
        """Whether the arena is to behave as a UT2004 server does."""
        return self.stock or self.botprize_mod

    def __attrs_post_init__(self) -> None:
        if not self.imitates and (self.player_port is not None or self.max_players is not None):
            flag = "max-players" if self.player_port is None else "player-port"
            raise ValueError(f"{flag} does nothing without --stock or --botprize-mod")
        if self.botprize_mod:
            self._check_for_the_mod()
        elif self.user_logs is not None:
            raise ValueError("user-logs does nothing without --botprize-mod")
        if self.password is not None and (not self.password or write_text(self.password) != self.password):
            raise ValueError("the protocol can carry only a password of printable ASCII, without braces")
        if self.rules is Rules.CEC2011:
            raise ValueError("cec2011 needs a referee, which only `tourney run` has")

    def _check_for_the_mod(self) -> None:
        for flag, clashes, reason in (
            ("stock", self.stock, "replaces the stock one"),
            ("rules", self.rules is not Rules.BOTPRIZE2012, "always plays by botprize2012"),
            ("damage", self.damage != MOD_DAMAGE, f"always multiplies damage by {MOD_DAMAGE}"),
            ("natives", self.natives, "adds natives itself"),
        ):
            if clashes:
                raise ValueError(f"leave out --{flag}: the BotPrize mod {reason}")


@flags_from(ArenaSettings)
def arena(*, flags: Flags = NO_FLAGS) -> None:
    """Run the arena, which is tourney's own game, as a GameBots2004 server until Ctrl-C.

    It is not a tournament: no gateway hides who is who or stops a cheat, and no votes are counted.
    """
    settings = structure(dict(flags), ArenaSettings)
    ports = {Role.BOT: settings.bot_port, Role.CONTROL: settings.control_port, Role.OBSERVER: settings.observer_port}
    max_players = MOST_PLAYERS if settings.max_players is None else settings.max_players
    options = GameOptions(
        seed=settings.seed,
        judging=settings.rules.judging,
        damage_scale=settings.damage,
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
        opened: Arena
        if settings.botprize_mod:
            opened = ModArena(level, now, Path(settings.user_logs or _USER_LOGS), maps, max_players)
        else:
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

    async def serve_as_ut2004() -> None:
        listeners = (
            {} if settings.player_port is None else await listen(settings.host, {"player": settings.player_port})
        )
        warm_up(lambda note: print(note, file=sys.stderr), for_any_client=True)
        server = (ModHost if settings.botprize_mod else StockHost)(open_arena(first.name), open_arena, announce)
        async with trio.open_nursery() as nursery:
            if listeners:
                print(f"PlayerPort:{ports_of(listeners)['player']}")
                nursery.start_soon(trio.serve_listeners, server.serve_person, listeners["player"])
            await server.run(settings.host, ports)

    try:
        trio.run(serve_as_ut2004 if settings.imitates else serve)
    except* KeyboardInterrupt:
        pass
    except* InputError as errors:
        raise errors.exceptions[0] from None
