"""The control port: a controller sees every player, and runs the match."""

from collections.abc import Callable
from typing import Any, Protocol

from judging.votes import Kind
from tourney.arena.engine.players import NEVER, TICKS_PER_SECOND
from tourney.arena.game.match import Match
from tourney.arena.game.spatial_queries import usable
from tourney.arena.game.state import Participant
from tourney.arena.ports.bot import BotConnection, set_attributes
from tourney.arena.ports.chat import control_message, say
from tourney.arena.ports.connection import Connection, next_multiple
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import Rot, Vec
from tourney.gamedata.items import Category, ItemKind

_DEFAULT_SKILL = 3.0


class ControlledArena(Protocol):
    """What a controller may see and do of the arena."""

    match: Match
    maps: list[str]
    controllers: list[Connection]
    control_batch_ticks: int

    def bots(self) -> list[BotConnection]: ...

    def add_native(self, name: str, skill: float, location: Vec | None, rotation: Rot | None) -> None: ...


class ControlConnection(Connection):
    """One controller's connection. It can add and remove bots, pause, restart, and change the rules or map."""

    role = Role.CONTROL

    def __init__(self, arena: ControlledArena) -> None:
        super().__init__(arena.match, arena.match.password)
        self._arena, match = arena, arena.match
        self._period = NEVER
        self._shown = set(Kind)
        self._handlers |= {
            c.StartPlayers: self._start_batches,
            c.EndPlayers: lambda _: setattr(self, "_period", TICKS_PER_SECOND),
            c.GetPlayers: lambda _: self.outbox.extend([m.PlayersStart(), *self._players(), m.PlayersEnd()]),
            c.GetMaps: lambda _: self.outbox.extend([m.MapsStart(), *map(m.MapName, arena.maps), m.MapsEnd()]),
            c.Trace: lambda command: self.outbox.extend(match.queries.trace(command, None)),
            c.FastTrace: lambda command: self.outbox.extend(match.queries.trace(command, None)),
            c.AddBot: self._add_native,
            c.Kick: self._for_bot(self._kick),
            c.Configure: self._for_bot(BotConnection.configure),
            c.Kill: self._for_player(lambda player, _: match.kill(player)),
            c.Respawn: self._for_player(
                lambda player, command: match.respawn(player, command.start_location, command.start_rotation)
            ),
            c.AddInventory: self._for_player(
                lambda player, command: match.give(player, ItemKind.of_class(command.type))
            ),
            c.SetAttributes: self._for_player(set_attributes),
            c.ConfigureGame: self._configure_game,
            c.ChangeMap: self._change_map,
            c.Pause: lambda command: match.pause(command.pause_all, command.pause_bots),
            c.SetGameSpeed: self._set_speed,
            c.Say: lambda command: say(match, command, None),
            c.SendControlMessage: self._send_to_bots,
            c.SetLock: self._set_lock,
            c.SetPassword: lambda command: setattr(match, "password", command.password),
            c.SpawnActor: self._place_item,
            c.DropBots: self._drop_bots,
        }

    def _describe_game(self, command: c.Ready) -> None:
        super()._describe_game(command)
        self._period = self._arena.control_batch_ticks
        self._listen()
        if self not in self._arena.controllers:
            self._arena.controllers.append(self)

    def close(self) -> None:
        super().close()
        if self in self._arena.controllers:
            self._arena.controllers.remove(self)

    def next_report(self, tick: int) -> int:
        return next_multiple(tick, self._period)

    def report(self, tick: int) -> None:
        if tick % self._period == 0:
            time = self._game.time
            self.outbox.append(m.Alive(time))
            if self._period == self._arena.control_batch_ticks:
                self.outbox += [m.BatchStart(time), *self._match.batches.scores(), *self._players(), m.BatchEnd(time)]

    def _players(self) -> list[m.Player]:
        return [self._match.batches.overview(p.slot) for p in self._game.participants.values() if p.kind in self._shown]

    def _start_batches(self, command: c.StartPlayers) -> None:
        self._period = self._arena.control_batch_ticks
        for kind, wanted in (
            (Kind.HUMAN, command.humans),
            (Kind.BOT, command.gb_bots),
            (Kind.STAND_IN, command.gb_bots),
            (Kind.NATIVE, command.unreal_bots),
        ):
            if wanted is not None:
                self._shown = self._shown | {kind} if wanted else self._shown - {kind}

    def _for_player(self, act: Callable[[Participant, Any], None]) -> Callable[[Any], None]:
        def handle(command: Any) -> None:
            if player := self._game.by_id.get(command.id):
                act(player, command)

        return handle

    def _for_bot(self, act: Callable[[BotConnection, Any], None]) -> Callable[[Any], None]:
        def handle(command: Any) -> None:
            for bot in self._arena.bots():
                if bot.player and bot.player.id == command.id and bot.player.kind is not Kind.HUMAN:
                    act(bot, command)

        return handle

    def _add_native(self, command: c.AddBot) -> None:
        skill = command.skill if command.skill and 0 < command.skill <= 7 else _DEFAULT_SKILL
        self._arena.add_native(command.name or "Native", skill, command.start_location, command.start_rotation)

    def _kick(self, bot: BotConnection, _: c.Kick) -> None:
        bot.outbox.append(m.Finished())
        bot.close()

    def _drop_bots(self, _: c.DropBots) -> None:
        for bot in self._arena.bots():
            if not (bot.player and bot.player.kind in (Kind.NATIVE, Kind.HUMAN)):
                bot.close()

    def _configure_game(self, command: c.ConfigureGame) -> None:
        match = self._match
        if command.restart:
            match.restart()
        if command.weapon_stay is not None:
            self._game.state["weapon_stay"] = command.weapon_stay
        if command.weapon_throwing is not None:
            self._game.weapon_throwing = command.weapon_throwing
        match.frag_limit = max(command.goal_score or 0, 0) or match.frag_limit
        match.time_limit = max(command.time_limit or 0, 0) or match.time_limit

    def _change_map(self, command: c.ChangeMap) -> None:
        if command.map_name in self._arena.maps:
            bots = [bot for bot in self._arena.bots() if bot.player]
            for connection in (*bots, *self._arena.controllers):
                connection.outbox += [m.MapChanging(command.map_name), m.Finished()]
            self._match.next_map = command.map_name

    def _set_speed(self, command: c.SetGameSpeed) -> None:
        if 0.01 <= command.speed <= 50:
            self._match.speed = max(0.1, command.speed)

    def _send_to_bots(self, command: c.SendControlMessage) -> None:
        for player in self._game.participants.values():
            if command.send_all or player.id == command.bot_id:
                player.send(control_message(command))

    def _set_lock(self, command: c.SetLock) -> None:
        for role, locked in ((Role.BOT, command.bot_server), (Role.CONTROL, command.control_server)):
            if locked is not None:
                self._match.locked = self._match.locked | {role} if locked else self._match.locked - {role}

    def _place_item(self, command: c.SpawnActor) -> None:
        kind, where = ItemKind.of_class(command.type), usable(command.location)
        if where and kind.category is not Category.OTHER:
            self._game.place_item(kind, (where[0], where[1], where[2] - kind.half_height))
