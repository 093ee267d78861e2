"""The bot port: a bot joins, sends its commands and settings, and gets a batch at regular ticks."""

import math
import operator
from collections.abc import Callable
from typing import Any

import attrs

from judging.votes import Kind
from tourney.agent.client import BotClient
from tourney.arena.engine.players import NEVER, TICK, TICKS_PER_SECOND
from tourney.arena.game.bot_commands import BotCommands
from tourney.arena.game.map_messages import CHARACTER_LIMITS
from tourney.arena.game.match import Match
from tourney.arena.game.spatial_queries import usable
from tourney.arena.game.state import Participant
from tourney.arena.ports.chat import control_message, say
from tourney.arena.ports.connection import Connection
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command
from tourney.gamedata import physics
from tourney.gamedata.items import ItemKind

_UPDATES_A_BATCH, _BATCHES_A_SCORE, _FEWEST_TICKS = 5, 5, 2
_MOST_RAYS, _LONGEST_NAME = 32, 200
_DEFAULT_RAYS = (("StraightAhead", 0.0, 250.0), ("45toLeft", -1.0, 200.0), ("45toRight", 1.0, 200.0))
_SETTINGS = operator.attrgetter(*attrs.fields_dict(m.Configured))  # several times quicker than copy.copy
_SWITCHES = (
    "auto_trace", "manual_spawn", "auto_pickup_off", "synchronous_off", "invulnerable",
    "show_debug", "show_focal_point", "draw_trace_lines",
)  # fmt: skip
_SWITCHED, _UNTOUCHED = operator.attrgetter(*_SWITCHES), (None,) * len(_SWITCHES)


class BotConnection(Connection):
    """One bot's connection. It has a `player` from the bot's INIT until it closes."""

    role = Role.BOT

    def __init__(self, match: Match, password: str | None, controllers: list[Connection], kind: Kind) -> None:
        super().__init__(match, password)
        self.player: Participant | None = None
        self.wants_updates = True
        self._kind, self._controllers = kind, controllers
        self._settings = m.Configured(rotation_rate=physics.ROTATION_RATE)
        self._play_handlers: dict[type, Callable[[Any], None]] = {}
        self._rays: dict[str, c.AddRay] = {}
        self._batch_count = self._batch_tick = self._phase = 0
        self._set_periods()
        self._handlers |= {c.Init: self._init, c.Ping: lambda _: self.outbox.append(m.Pong(self._game.time))}

    def receive(self, command: Command) -> None:
        if self.player and (handler := self._play_handlers.get(type(command))):
            if self.player.row.alive and self._match.ended_tick is None:
                handler(command)
        else:
            super().receive(command)

    def _init(self, command: c.Init) -> None:
        match = self._match
        if self._game.full or match.ended_tick is not None:
            self.close()
            return
        player = self.player = match.join((command.name or "Bot")[:_LONGEST_NAME], self._kind)
        player.outbox, self._batch_tick = self.outbox, self._game.tick
        self._play_handlers = BotCommands(self._game, match.queries, player).handlers
        self._phase = _FEWEST_TICKS * player.slot if match.staggers_batches else 0
        skill, accuracy = command.desired_skill or 0, command.desired_accuracy or 0
        player.state["skill"], player.state["accuracy"] = (
            skill if 0 < skill <= 7 else 7,
            accuracy if 0 < accuracy <= 1 else 1,
        )
        player.state["leads"] = bool(command.should_lead_target)
        if command.auto_trace:
            self._add_ray(c.AddRay("Default"))
        self._settings.id, self._settings.bot_id = f"{player.id}_CONFCH", player.id
        self.configure(c.Configure(None, None, command.auto_trace, command.manual_spawn, command.auto_pickup_off))
        self.outbox.append(m.Inited(player.id, CHARACTER_LIMITS))
        self._listen()
        del self._handlers[c.Init], self._handlers[c.Ready]
        self._accept_commands(player)
        self._game.set_start(player, command.location, command.rotation)
        player.state["respawn_now"] = not command.manual_spawn or command.location is not None
        match.settle()

    def _accept_commands(self, player: Participant) -> None:
        match, queries, send = self._match, self._match.queries, self.outbox.extend
        self._handlers |= {
            c.Configure: self.configure,
            c.SetName: lambda command: self._rename(player, command.name),
            c.Throw: lambda _: match.throw(player),
            c.Respawn: lambda command: self._respawn(player, command),
            c.AddInventory: lambda command: match.give(player, ItemKind.of_class(command.type)),
            c.SetAttributes: lambda command: set_attributes(player, command),
            c.Pause: lambda command: match.pause(command.pause_all, command.pause_bots),
            c.Say: lambda command: say(match, command, player),
            c.SendControlMessage: self._send_to_controllers,
            c.Trace: lambda command: send(queries.trace(command, player)),
            c.FastTrace: lambda command: send(queries.trace(command, player) if player.state["alive"] else ()),
            c.CheckReach: lambda command: send(queries.reach(command, player) if player.state["alive"] else ()),
            c.GetPath: lambda command: send(queries.path(command, player)),
            c.AddRay: self._add_ray,
            c.RemoveRay: self._remove_ray,
        }

    def configure(self, command: c.Configure) -> None:
        """Values out of range are ignored, as on the real server; the reply shows what holds."""
        settings, player = self._settings, self.player
        if player is None:
            return
        if (values := _SWITCHED(command)) != _UNTOUCHED:  # some bots set their rate of turn ten times a second
            for switch, value in zip(_SWITCHES, values, strict=True):
                if value is not None:
                    setattr(settings, switch, value)
        if command.sync_nav_points_off is not None:
            settings.sync_navpoints = not command.sync_nav_points_off
        if command.vision_time and 0.05 <= command.vision_time <= 2:
            settings.vision_time = command.vision_time
            self._set_periods()
        if command.speed_multiplier and 0.1 <= command.speed_multiplier <= 2:
            player.state["speed_factor"] = settings.speed_multiplier = command.speed_multiplier
        if (rate := usable(command.rotation_rate)) and rate[1] > 0:
            settings.rotation_rate, player.row.turn_rate = rate, rate[1]
        self._rename(player, command.name)
        player.row.manual_spawn, player.row.manual_pickup = settings.manual_spawn, settings.auto_pickup_off
        player.row.invulnerable, settings.name = settings.invulnerable, player.name
        for connection in self._controllers if m.Configured in player.unread else (self, *self._controllers):
            connection.outbox.append(m.Configured(*_SETTINGS(settings)))

    def _set_periods(self) -> None:
        self._batch_period = math.ceil(self._settings.vision_time / TICK - 1e-6)
        self._update_period = max(_FEWEST_TICKS, math.ceil(self._batch_period / _UPDATES_A_BATCH))

    def _rename(self, player: Participant, name: str | None) -> None:
        player.name = name[:_LONGEST_NAME] if name else player.name

    def _respawn(self, player: Participant, command: c.Respawn) -> None:
        if player.state["alive"]:
            self._match.respawn(player, command.start_location, command.start_rotation)
        else:
            self._game.set_start(player, command.start_location, command.start_rotation)
            player.state["wants_respawn"] = True

    def _send_to_controllers(self, command: c.SendControlMessage) -> None:
        for controller in self._controllers:
            controller.outbox.append(control_message(command))

    def _add_ray(self, ray: c.AddRay) -> None:
        if ray.id == "Default":
            self._rays = {name: c.AddRay(name, (1.0, side, 0.0), length) for name, side, length in _DEFAULT_RAYS}
        elif ray.id in self._rays or (ray.id and len(self._rays) < _MOST_RAYS):
            self._rays[ray.id] = ray

    def _remove_ray(self, command: c.RemoveRay) -> None:
        self._rays = {name: ray for name, ray in self._rays.items() if command.id not in (name, "All")}

    def skip_unwanted_messages(self, client: BotClient) -> None:
        """For a bot in this process: from now on, builds only what it would act on."""
        self.wants_updates = client.wants_updates
        if self.player:
            self.player.unread = client.unread

    def next_report(self, tick: int) -> int:
        if self.player is None:
            return NEVER
        own_tick = tick + self._phase
        wait = self._batch_period - own_tick % self._batch_period
        if self.wants_updates or self.player in self._match.unreported:
            wait = min(wait, self._update_period - own_tick % self._update_period)
        return tick + wait

    def report(self, tick: int) -> None:
        player, match, own_tick = self.player, self._match, tick + self._phase
        batch_due = own_tick % self._batch_period == 0
        if player is None or not (batch_due or own_tick % self._update_period == 0):
            return
        if player in match.unreported:
            match.unreported.remove(player)
            batch_due = True
        if not (batch_due or self.wants_updates):
            return
        if not player.row.alive or self._settings.synchronous_off or match.ended_tick is not None:
            self._batch_tick = tick  # or the next batch would bring every sound since the last one
            return
        if batch_due:
            self._add_batch(player, tick)
        if self.wants_updates:
            self.outbox.append(match.batches.update(player))

    def _add_batch(self, player: Participant, tick: int) -> None:
        outbox, batches = self.outbox, self._match.batches
        time = round(tick * TICK, 2) if tick % 2 else tick / TICKS_PER_SECOND  # `round` is slow
        outbox.append(m.BatchStart(time))
        if self._batch_count and self._batch_count % _BATCHES_A_SCORE == 0:
            outbox += batches.scores()
        outbox.append(own := batches.own_state(player))
        around = batches.surroundings(player, own.location, self._batch_tick)
        outbox += around if self._settings.sync_navpoints else [a for a in around if not isinstance(a, m.NavPoint)]
        if self._settings.auto_trace:
            outbox += [self._match.queries.ray(ray, player) for ray in self._rays.values()]
        outbox.append(m.BatchEnd(time))
        self._batch_count, self._batch_tick = self._batch_count + 1, tick

    def close(self) -> None:
        super().close()
        if self.player:
            player, self.player = self.player, None
            self._match.leave(player)


def set_attributes(player: Participant, command: c.SetAttributes) -> None:
    if command.health and 1 <= command.health <= physics.MAX_HEALTH:
        player.state["health"] = command.health
    if command.adrenaline and 1 <= command.adrenaline <= physics.MAX_ADRENALINE:
        player.state["adrenaline"] = command.adrenaline
