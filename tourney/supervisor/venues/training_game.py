"""An unrecorded game in lockstep, for training and experiments. Bots still play from behind the gateway."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from judging.playlog import Sample
from judging.votes import Kind, Rules
from tourney.agent import Bot
from tourney.arena.engine.players import NEVER
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.errors import InputError
from tourney.seeds import derive
from tourney.supervisor.entrants.driver import InProcess
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.venues.lockstep import take_turn


class TrainingGame:
    """There is no referee, so tags do nothing. Seats go by their index in `seats`.

    Every bot runs in this process, and its first fault ends the game.

    `learned` replaces, by name, what a seat would start from.
    """

    def __init__(
        self,
        level: Map,
        seats: Sequence[Seat],
        seed: int,
        rules: Rules = Rules.DEATHMATCH,
        learned: Mapping[str, Any] = {},
        options: GameOptions = GameOptions(),  # noqa: B008  (frozen)
    ) -> None:
        seats = [seat.in_process() for seat in seats]
        self.seats, self.alias_table = seats, draw_aliases(len(seats), derive(seed, "masks"))
        self.arena = Arena(level, attrs.evolve(options, seed=derive(seed, "arena"), judging=rules.judging))
        self._game = self.arena.match.game
        known = {seat.name: seat.knowledge for seat in seats} | dict(learned)
        self._entrants = seat_entrants(seats, known, self.alias_table, seed, rules)
        self._table = []
        for index in self.alias_table.join_order:
            if seats[index].kind is Kind.NATIVE:
                self.arena.add_native(self.alias_table.by_seat[index], seats[index].grant.skill)
            else:
                self._entrants[index].start(lockstep=True)
                self._table.append((index, self._entrants[index], self.arena.connect_bot()))
                while self._table[-1][2].outbox:
                    self._take_turns()
        players = {player.name: player for player in self.arena.match.game.participants.values()}
        self.players = [players[alias] for alias in self.alias_table.by_seat]
        for player in self.players:
            self.alias_table.learn(player.id, player.name)
        self.alias_table.round_started = True
        self.arena.match.restart()

    @property
    def time(self) -> float:
        return self._game.time

    def step(self, until_tick: int = NEVER) -> None:
        """Plays on to the next moment at which a bot has something to hear, and lets the bots answer."""
        self.arena.step(until_tick)
        self._take_turns()

    def _take_turns(self) -> None:
        now = self._game.time
        for index, entrant, connection in self._table:
            if connection.outbox:
                take_turn(entrant, connection, now)
                if entrant.faults:
                    raise InputError(f"{self.seats[index].name} failed: {entrant.faults[0][1]}")

    def score(self, seat: int) -> int:
        return int(self.players[seat].state["score"])

    def bot(self, seat: int) -> Bot:
        driver = self._entrants[seat].driver
        assert isinstance(driver, InProcess)
        return driver.client.bot

    def play_log(self, seat: int) -> list[Sample]:
        """What this seat has logged of its opponents, by their seats' names."""
        names = {alias: each.name for alias, each in zip(self.alias_table.by_seat, self.seats, strict=True)}
        return [
            attrs.evolve(s, opponent=names[s.opponent]) for s in self._entrants[seat].gateway.message_filter.samples
        ]
