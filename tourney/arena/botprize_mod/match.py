"""The mod's match: everyone gets an alias, and each hit of the judging gun is a guess."""

import random
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any

import numpy as np
from attrs import Factory, define

from judging.votes import Kind
from tourney.arena.botprize_mod.first_names import FIRST_NAMES
from tourney.arena.botprize_mod.vote_log import Guess, LoggedPlayer
from tourney.arena.engine import weapon_table
from tourney.arena.engine import world as events
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.senses import in_cone
from tourney.arena.engine.vectors import heading
from tourney.arena.game.match import Match
from tourney.arena.game.state import Participant, position_in
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import ARENA_MUTATOR, GameDescription, Role
from tourney.seeds import derive

_TYPES = {Kind.HUMAN: "human", Kind.BOT: "bot", Kind.NATIVE: "epic"}
_MOST_JUDGED = 32


@define
class _Entry:
    """What the mod keeps of a player until it leaves."""

    joined_as: str
    attempts: Counter[str] = Factory(Counter)  # by the target's alias


class ModMatch(Match):
    """A match under the mod's rules. `on_guess` hears of each tag, and `on_turnover` of each leaver and new bot."""

    def __init__(
        self, level: Map, options: GameOptions, began: datetime, on_guess: Callable[[Guess], None],
        on_turnover: Callable[[], None],
    ) -> None:  # fmt: skip
        super().__init__(level, options)
        self._on_guess, self._on_turnover = on_guess, on_turnover
        self._random = random.Random(derive(options.seed, "aliases", level.name, began.isoformat()))  # new each match
        self._entries: dict[Participant, _Entry] = {}
        self.game.guards_verdicts, self.game.state["tags_anybody"] = False, True
        self.dispatcher.subscribe(self._read_events)

    def new_alias(self, name: str) -> str:
        """An alias for whoever joins with this name. It may be one that a native has."""
        taken = {name, *(player.name for player in self._entries if player.kind is not Kind.NATIVE)}
        return self._random.choice([alias for alias in FIRST_NAMES if alias not in taken])

    def joined_as(self, player: Participant) -> str:
        return self._entries[player].joined_as

    def describe(self, role: Role = Role.BOT) -> GameDescription:
        description = super().describe(role)
        description.mutators = [each for each in description.mutators if each.name != ARENA_MUTATOR]
        return description

    def join(self, name: str, kind: Kind) -> Participant:
        player = super().join(self.new_alias(name), kind)
        self._entries[player] = _Entry(name)
        if kind is Kind.BOT:
            self._on_turnover()
        return player

    def leave(self, player: Participant) -> None:
        super().leave(player)
        del self._entries[player]
        self._on_turnover()

    def _read_events(self, happened: list[tuple[Any, ...]], _shots: Array) -> None:
        everyone = self.game.participants
        for event, _, slot, other_slot, *_, alternate in happened:
            player = everyone[slot]
            if event == events.TAGGED and other_slot in everyone:
                self._tagged(player, everyone[other_slot], alternate)
            elif event == events.DIED and player.kind is Kind.BOT:
                player.state["respawn_tick"] = self.game.tick
            elif event == events.SPAWNED and player.kind is Kind.BOT:
                player.state["protected_tick"] = 0

    def _tagged(self, shooter: Participant, victim: Participant, says_human: bool) -> None:
        if victim.row.alive:
            viewer = self.game.world.players.view(np.recarray)[victim.slot]
            in_view = in_cone(viewer, heading(victim.row.yaw, victim.row.pitch), position_in(shooter.row))
            cause = weapon_table.CAUSES[weapon_table.LINK_PLASMA][0]
            victim.send(m.Damaged(0, cause, False, False, False, False, False, shooter.id if in_view else None))
        target, attempts = self._describe(victim), self._entries[shooter].attempts
        attempt = attempts[target.alias] + 1
        if attempt > 1 or len(attempts) < _MOST_JUDGED:
            attempts[target.alias] = attempt
        self._on_guess(Guess(self._describe(shooter), target, says_human, attempt))

    def _describe(self, player: Participant) -> LoggedPlayer:
        if not player.row.alive:
            return LoggedPlayer()
        skill = 0 if player.kind is Kind.HUMAN else int(player.row.skill)
        return LoggedPlayer(_TYPES[player.kind], self.joined_as(player), player.name, skill)
