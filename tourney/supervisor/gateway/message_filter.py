"""The half of the gateway that faces a bot, and keeps it from learning who is who."""

import functools
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from attrs import evolve

from judging.playlog import PlayLogger, Position, Sample
from judging.votes import Rules
from tourney.gamebots import messages as m
from tourney.gamebots.values import ZERO
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.weapons import WEAPON_NAMES, Weapon
from tourney.supervisor.gateway.aliases import AliasTable

_PAWN = "XGame.xPawn"
_ID = attrgetter("id")
_Rules = dict[type, Callable[[Any], None]]

# fmt: off
_GAME_DESCRIPTION = (
    m.HelloBot, m.HandshakeStart, m.HandshakeEnd, m.GameInfo, m.MutatorsStart, m.Mutator, m.MutatorsEnd,
    m.ItemClassesStart, m.ItemClass, m.ItemClassesEnd, m.NavPointsStart, m.NavPoint, m.LinksStart, m.NavLink,
    m.LinksEnd, m.NavPointsEnd, m.MoversStart, m.Mover, m.MoversEnd, m.ItemsStart, m.Item, m.ItemsEnd, m.PlayersStart,
)
_SPAWNING = (m.Spawned, m.WeaponAdded, m.PickedUp, m.WeaponChanged)
_NAMING_NOBODY = (
    m.Update, m.Item, m.NavPoint, m.Mover, m.Projectile, m.PickupNoise, m.WeaponPutAway, m.Thrown, m.AtLedge, m.Landed,
    m.Pong, m.FastTraceResult, m.ReachResult, m.PathStart, m.PathStep, m.PathEnd, m.GameInfo, m.Paused,
    m.Resumed, m.MapChanging, m.Finished,
)
# fmt: on


@functools.lru_cache(256)
def _weapon_name(weapon_class: str | None) -> str:
    weapon = Weapon.named(weapon_class)
    return WEAPON_NAMES[weapon] if weapon else "unknown"


def _drop(_: Message) -> None:
    pass


class MessageFilter:
    """Passes only the messages that it lists, with every player under an alias. It also keeps the bot's play log.

    It may change the messages that it is given. Until the round starts the bot is told nothing of play, since who joins
    when would say who is who.
    """

    def __init__(self, alias_table: AliasTable, alias: str, rules: Rules, started: Callable[[], bool]) -> None:
        self.samples: list[Sample] = []  # the play log so far, by alias and on the server's clock
        self._alias_table, self._alias, self._own_id = alias_table, alias, alias_table.opaque_ids[alias]
        self._hides_causes, self._started = rules is Rules.CEC2011, started
        self._aliases = alias_table.alias_by_opaque
        self._logger, self._position = PlayLogger(), ZERO
        self._own_self_id = f"SELF_{self._own_id}"
        self._out: list[Message] = []
        # The server lists players in their order of joining, so these wait for the end of the batch to be sorted.
        self._scores: list[m.Score] = []
        self._players: list[m.Player] = []
        self._noises: list[m.Noise] = []

        # For each stage, the messages that pass, each through its method.
        unchanged = self._out.append
        always: _Rules = {
            m.Joined: self._learn,
            m.Configured: self._configured,
            m.Restart: self._restart,
            m.Pong: unchanged,
            m.ItemClass: unchanged,  # a real server tells of a class once, perhaps at a spawn before the round
        }
        self._handshaking = always | dict.fromkeys(_GAME_DESCRIPTION, unchanged)
        self._handshaking |= {m.Player: self._learn, m.PlayersEnd: self._list_players, m.Inited: self._inited}
        self._waiting, self._restarting = always, always | dict.fromkeys(_SPAWNING, unchanged)
        self._playing = self._restarting | dict.fromkeys((m.BatchStart, *_NAMING_NOBODY), unchanged)
        self._playing |= {
            m.Self: self._self,
            m.Player: self._player,
            m.Score: self._score,
            m.Noise: self._noise,
            m.BatchEnd: self._end_batch,
            m.Died: self._died,
            m.Killed: self._killed,
            m.Damaged: self._damaged,
            **dict.fromkeys((m.Hit, m.Bumped, m.HitWall), self._about_another),
            **dict.fromkeys((m.TraceResult, m.RayResult), self._trace),
        }
        self._rules: _Rules = defaultdict(lambda: _drop, self._handshaking)

    def reconnect(self) -> None:
        """The next messages are a new connection's."""
        self._scores, self._players, self._noises = [], [], []
        self._enter_stage(self._handshaking)
        self._logger.interrupt()

    def filter(self, messages: list[Message]) -> list[Message]:
        rules = self._rules
        for message in messages:
            rules[type(message)](message)
        out = self._out.copy()
        self._out.clear()
        return out

    def _enter_stage(self, rules: _Rules) -> None:
        """In place, since it also holds for the rest of the messages that are being filtered."""
        self._rules.clear()
        self._rules.update(rules)

    def _learn(self, message: m.Player | m.Joined) -> None:
        self._alias_table.learn(message.id, message.name)

    def _list_players(self, end: m.PlayersEnd) -> None:
        others = sorted(self._aliases.keys() - {self._own_id})
        self._out += [*(m.Player(opaque_id, name=self._aliases[opaque_id]) for opaque_id in others), end]

    def _configured(self, message: m.Configured) -> None:
        self._out.append(evolve(message, id=f"{self._own_id}_CONFCH", bot_id=self._own_id))

    def _inited(self, message: m.Inited) -> None:
        self._alias_table.learn(message.bot_id, self._alias)
        self._out.append(evolve(message, bot_id=self._own_id))
        self._enter_stage(self._playing if self._started() else self._waiting)

    def _restart(self, message: m.Restart) -> None:
        self._enter_stage(self._playing if message.finished else self._restarting)

    def _self(self, message: m.Self) -> None:
        message.id, message.bot_id, self._position = self._own_self_id, self._own_id, message.location
        self._out.append(message)

    def _player(self, message: m.Player) -> None:
        if opaque_id := self._alias_table.opaque_by_real.get(message.id):
            message.id, message.name = opaque_id, self._aliases[opaque_id]
            self._players.append(message)

    def _score(self, message: m.Score) -> None:
        opaque_id = self._alias_table.opaque_by_real.get(message.id)
        if opaque_id and (opaque_id == self._own_id or not self._hides_causes):
            message.id = opaque_id
            self._scores.append(message)

    def _noise(self, message: m.Noise) -> None:
        message.source, message.type = self._alias_table.opaque_by_real.get(message.source or ""), _PAWN
        self._noises.append(message)

    def _end_batch(self, end: m.BatchEnd) -> None:
        in_sight: dict[str, tuple[Position, str]] = {}
        if self._scores:
            self._out += sorted(self._scores, key=_ID)
            self._scores = []
        if self._players:
            if len(self._players) > 1:
                self._players.sort(key=_ID)
            for player in self._players:
                if player.location:
                    in_sight[player.name] = player.location, _weapon_name(player.weapon)
            self._out += self._players
            self._players = []
        if self._noises:
            self._out += sorted(self._noises, key=lambda noise: noise.source or "")
            self._noises = []
        self._out.append(end)
        if (in_sight or self._logger.target) and (sample := self._logger.observe(end.time, self._position, in_sight)):
            self.samples.append(sample)

    def _damaged(self, message: m.Damaged) -> None:
        message.instigator = self._alias_table.to_opaque(message.instigator)
        self._out.append(message)

    def _died(self, message: m.Died) -> None:
        self._logger.interrupt()
        self._out.append(evolve(message, killer=self._alias_table.to_opaque(message.killer)))

    def _killed(self, message: m.Killed) -> None:
        victim, killer = self._alias_table.opaque_by_real.get(message.id), self._alias_table.to_opaque(message.killer)
        if victim is None:
            return
        self._logger.interrupt(self._aliases[victim])
        # If only deaths by verdict had no killer and no cause, that would mark them out.
        if self._hides_causes and killer != self._own_id:
            self._out.append(m.Killed(victim, _PAWN, None))
        else:
            message.id, message.killed_pawn, message.killer = victim, _PAWN, killer
            self._out.append(message)

    def _about_another(self, message: m.Hit | m.Bumped | m.HitWall) -> None:
        if other := self._alias_table.to_opaque(message.id):
            message.id = other
            self._out.append(message)

    def _trace(self, message: m.TraceResult | m.RayResult) -> None:
        self._out.append(evolve(message, hit_id=self._alias_table.to_opaque(message.hit_id)))
