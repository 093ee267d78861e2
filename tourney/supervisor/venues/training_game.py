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
from tourney.errors import InputError
from tourney.seeds import derive
from tourney.supervisor.entrants.driver import InProcess
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.venues.lockstep import LocalGame


class TrainingGame(LocalGame):
    """A game that its caller steps, with every bot in this process. A bot's first fault raises InputError.

    There is no referee, so tags do nothing. Seats go by their index in `seats`. `learned` replaces, by name, what a
    seat would start from. `rules` decide the judging gun and the damage.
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
        options = attrs.evolve(options, seed=derive(seed, "arena"), judging=rules.judging, damage_scale=rules.damage)
        super().__init__(level, options, on_fault=self._raise_fault)
        self.seats = seats = [seat.in_process() for seat in seats]
        self.alias_table = draw_aliases(len(seats), derive(seed, "masks"))
        known = {seat.name: seat.knowledge for seat in seats} | dict(learned)
        self._entrants = seat_entrants(seats, known, self.alias_table, seed, rules, started=lambda: self.started)
        self._play_logs: dict[int, list[Sample]] = {index: [] for index in self._entrants}
        for index in self.alias_table.join_order:
            if seats[index].kind is Kind.NATIVE:
                self.arena.add_native(self.alias_table.by_seat[index], seats[index].grant.skill)
            else:
                self._entrants[index].start(lockstep=True)
                self.join(self._entrants[index])
        players = {player.name: player for player in self._game.participants.values()}
        self.players = [players[alias] for alias in self.alias_table.by_seat]
        for player in self.players:
            self.alias_table.learn(player.id, player.name)
        self.begin()

    def step(self, until_tick: int = NEVER) -> None:
        """Plays on to the next moment at which a bot has messages waiting, and lets the bots answer."""
        self.arena.step(until_tick)
        self.take_turns()

    def score(self, seat: int) -> int:
        return int(self.players[seat].state["score"])

    def bot(self, seat: int) -> Bot:
        driver = self._entrants[seat].driver
        assert isinstance(driver, InProcess)
        return driver.client.bot

    def play_log(self, seat: int) -> list[Sample]:
        """What this seat has logged of its opponents, by their seats' names."""
        names = {alias: each.name for alias, each in zip(self.alias_table.by_seat, self.seats, strict=True)}
        self._play_logs[seat] += self._entrants[seat].take_samples()
        return [attrs.evolve(sample, opponent=names[sample.opponent]) for sample in self._play_logs[seat]]

    def _raise_fault(self, entrant: Entrant) -> None:
        name = next(self.seats[index].name for index, each in self._entrants.items() if each is entrant)
        raise InputError(f"{name} failed: {entrant.faults[0][1]}")
