"""The arena as a GameBots2004 server on one map, without sockets or a wall clock."""

from collections.abc import Sequence

from judging.votes import Kind, Rules
from tourney.agent.bot import Bot
from tourney.agent.client import BotClient, Briefing
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.game.match import Match
from tourney.arena.maps.model import Map
from tourney.arena.native_bot import Native, apply_skill
from tourney.arena.options import GameOptions
from tourney.arena.ports.bot import BotConnection
from tourney.arena.ports.connection import Connection
from tourney.arena.ports.control import ControlConnection
from tourney.arena.ports.observer import ObserverConnection
from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import Rot, Vec
from tourney.seeds import derive

MOST_CONNECTIONS = {Role.BOT: 32, Role.CONTROL: 10, Role.OBSERVER: 16}


class Arena:
    """One match and its connections. The caller passes their commands and messages, and calls `step`."""

    control_batch_ticks = 4  # between two of a controller's batches

    def __init__(self, level: Map, options: GameOptions, maps: Sequence[str] = ()) -> None:
        """`maps` are those that a controller may change to."""
        self.match = self._open_match(level, options)
        self.maps = list(dict.fromkeys([*maps, level.name]))
        self.controllers: list[Connection] = []  # past their handshake
        self._seed, self._natives_added = options.seed, 0
        self._connections: list[Connection] = []
        self._natives: dict[BotConnection, BotClient] = {}

    def _open_match(self, level: Map, options: GameOptions) -> Match:
        return Match(level, options)

    def _script_for(self, kind: Kind) -> type[Bot]:
        """What plays a player of this kind that the arena runs itself."""
        return Native

    def has_room(self, role: Role) -> bool:
        match = self.match
        used = sum(each.role is role and not each.closed and each not in self._natives for each in self._connections)
        closed = role in match.locked or match.ended_tick is not None or match.next_map is not None
        return not closed and used < MOST_CONNECTIONS[role] and not (role is Role.BOT and match.game.full)

    def connect(self, role: Role) -> Connection:
        if role is Role.BOT:
            return self.connect_bot()
        self._connections.append(ControlConnection(self) if role is Role.CONTROL else ObserverConnection(self.match))
        return self._connections[-1]

    def connect_bot(self, kind: Kind = Kind.BOT) -> BotConnection:
        inside = kind in (Kind.NATIVE, Kind.HUMAN)  # it needs no password, and has no settings to tell controllers
        connection = BotConnection(
            self.match, None if inside else self.match.password, [] if inside else self.controllers, kind
        )
        self._connections.append(connection)
        return connection

    def bots(self) -> list[BotConnection]:
        return [each for each in self._connections if isinstance(each, BotConnection) and not each.closed]

    def add_native(self, name: str, skill: float, location: Vec | None = None, rotation: Rot | None = None) -> None:
        """A native is a bot like any other, run by the arena itself."""
        self._run_player(Kind.NATIVE, name, skill, location, rotation)

    def _run_player(
        self, kind: Kind, name: str, skill: float, location: Vec | None = None, rotation: Rot | None = None
    ) -> BotConnection:
        self._natives_added += 1
        rules = Rules.BOTPRIZE2012 if self.match.game.judging else Rules.DEATHMATCH
        seed = derive(self._seed, "native", self._natives_added)
        briefing = Briefing(name=name, seed=seed, rules=rules, options=Native.Options(skill), skill=skill)
        client = BotClient(self._script_for(kind), briefing)
        connection = self.connect_bot(kind)
        self._natives[connection] = client
        while connection.player is None and not connection.closed:
            for command in client.receive(connection.take()):
                if isinstance(command, c.Init):
                    command.location, command.rotation = location, rotation
                connection.receive(command)
        if connection.player:
            apply_skill(connection.player.state, skill, self.match.game.judging)
        return connection

    def step(self, until_tick: int) -> None:
        """Plays until a connection has a batch due or the referee must act, and no later than `until_tick`."""
        match, game = self.match, self.match.game
        before, due, reporting = game.tick, min(until_tick, game.tick + TICKS_PER_SECOND), []
        for connection in self._connections:
            if connection.closed:
                self._connections = [each for each in self._connections if not each.closed]
                self._natives = {each: client for each, client in self._natives.items() if not each.closed}
            elif (tick := connection.next_report(before)) == due:
                reporting.append(connection)
            elif tick < due:
                due, reporting = tick, [connection]
        if match.paused:
            return
        match.advance(due)
        if game.tick == due:
            for connection in reporting:
                connection.report(due)
        for connection, client in self._natives.items():
            if connection.outbox:
                for command in client.receive(connection.take()):
                    connection.receive(command)
                connection.skip_unwanted_messages(client)
