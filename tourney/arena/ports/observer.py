"""The observer port: a client watches the game through one player's eyes."""

import math

import numpy as np

from judging.votes import Kind
from tourney.arena.engine.players import TICK, TICKS_PER_SECOND
from tourney.arena.engine.senses import in_cone
from tourney.arena.engine.vectors import heading
from tourney.arena.game.events import ammo_of
from tourney.arena.game.match import Match
from tourney.arena.game.state import Participant
from tourney.arena.ports.connection import Connection, next_multiple
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.values import read_flag, read_real
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.weapons import Weapon

_PARTS = ("game", "self", "see")
_SIGHT_LISTS = (
    (m.PlayersStart, m.Player, m.PlayersEnd),
    (m.ItemsStart, m.Item, m.ItemsEnd),
    (m.NavPointsStart, m.NavPoint, m.NavPointsEnd),
    (m.MoversStart, m.Mover, m.MoversEnd),
    (m.ProjectilesStart, m.Projectile, m.ProjectilesEnd),
)


class ObserverConnection(Connection):
    """One observer's connection. It gets batches for the player that it watches, and that player's events."""

    role = Role.OBSERVER

    def __init__(self, match: Match) -> None:
        super().__init__(match, match.password)
        self._watched: Participant | None = None
        self._period = TICKS_PER_SECOND
        self._switches = dict.fromkeys((*_PARTS, "async"), True)
        self._handlers |= {
            c.Init: self._watch,
            c.StopObserving: lambda _: self._follow(None),
            c.Configure: self._configure,
            c.GetPlayers: lambda _: self.outbox.extend(map(match.batches.overview, self._game.participants)),
            c.ReportGame: lambda _: self._add_parts(("game",), bracketed=True),
            c.ReportSelf: lambda _: self._add_parts(("self",), bracketed=True),
            c.ReportSight: lambda _: self._add_parts(("see",), bracketed=True),
            c.ReportAll: lambda _: self._add_parts(_PARTS, bracketed=True),
        }

    def _describe_game(self, command: c.Ready) -> None:
        super()._describe_game(command)
        self._listen()

    def _watch(self, command: c.Init) -> None:
        wanted = (command.id or "").lower(), (command.name or "").lower()
        found = (
            p for p in self._game.participants.values() if p.id.lower() == wanted[0] or p.name.lower() == wanted[1]
        )
        player = next(found, None)
        if player is None or player.kind is Kind.NATIVE:
            self.outbox.append(m.CannotObserve() if player else m.UnknownPlayer())
        else:
            self._follow(player)
            self.outbox.append(self._own_state(player))

    def _follow(self, player: Participant | None) -> None:
        if self._watched:
            self._watched.observers[:] = [outbox for outbox in self._watched.observers if outbox is not self.outbox]
        self._watched = player
        if player and self._switches["async"]:
            player.observers.append(self.outbox)

    def _configure(self, command: c.Configure) -> None:
        for name, text in ((name.lower(), text) for name, text in command.details.items() if text):
            if name in ("updatetime", "update"):
                self._period = max(2, math.ceil(read_real(text) / TICK - 1e-6))
            for switch in _PARTS if name == "all" else {name} & set(self._switches):
                self._switches[switch] = read_flag(text)
        self._follow(self._watched)

    def close(self) -> None:
        super().close()
        self._follow(None)

    def next_report(self, tick: int) -> int:
        return next_multiple(tick, self._period)

    def report(self, tick: int) -> None:
        if tick % self._period == 0 and self._watched and self._watched.id in self._game.by_id:
            self.outbox.append(m.BatchStart(self._game.time))
            self._add_parts(tuple(part for part in _PARTS if self._switches[part]), bracketed=False)
            self.outbox.append(m.BatchEnd(self._game.time))

    def _add_parts(self, parts: tuple[str, ...], bracketed: bool) -> None:
        player = self._watched
        if "game" in parts:
            self.outbox.append(self._match.info())
        if player is None or player.id not in self._game.by_id or not player.state["alive"]:
            return
        if "self" in parts:
            carried = [
                m.Carried(self._game.weapon_id(weapon), weapon.facts.class_name, *ammo_of(player, weapon))
                for weapon in Weapon
                if player.state["owned"] >> weapon & 1
            ]
            self.outbox.append(self._own_state(player))
            self.outbox += [m.CarriedStart(), *carried, m.CarriedEnd()] if bracketed else carried
        if "see" in parts:
            seen = self._in_sight(player)
            for start, kind, end in _SIGHT_LISTS:
                listed = [message for message in seen if isinstance(message, kind)]
                self.outbox += [start(), *listed, end()] if bracketed else listed

    def _in_sight(self, player: Participant) -> list[Message]:
        facing = heading(player.state["yaw"], player.state["pitch"])
        viewer = self._game.world.players.view(np.recarray)[player.slot]
        seen: list[Message] = []
        batches = self._match.batches
        for message in batches.surroundings(player, batches.position(player.slot), self._game.tick):
            if isinstance(message, m.Player) and message.location:
                if not in_cone(viewer, facing, message.location):
                    continue
                message.weapon = self._game.weapon_id(Weapon.named(message.weapon) or Weapon.SHIELD_GUN)
            if self._switches["async"] or not isinstance(message, m.Projectile):
                seen.append(message)
        return seen

    def _own_state(self, player: Participant) -> m.Self:
        state = self._match.batches.own_state(player)
        state.id = f"SELF_{self._game.id_of('Observer')}"
        return state
