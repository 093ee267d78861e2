"""Games on a whole arena, where bots written in Python play from behind the gateway, as in a tournament."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from judging.votes import Kind
from tourney.agent.bot import Bot
from tourney.arena.engine.jit.records import Array
from tourney.arena.maps.model import Map
from tourney.env.compiled.sparring import STEER_TICKS
from tourney.env.compiled.state import EnvGame, Routes
from tourney.env.compiled.stepping import ACT, BEGIN, NOTE, OBSERVE, SPAR
from tourney.env.compiled_games import make_sparring
from tourney.env.game_setup import build_game, round_seed, seat_players
from tourney.env.options import SPARRING, EnvOptions
from tourney.env.stepper import Stepper
from tourney.errors import unknown
from tourney.supervisor.entrants.bot_classes import BotClass
from tourney.supervisor.entrants.bot_spec import read_entry
from tourney.supervisor.entrants.native_entry import NATIVE, native_skill
from tourney.supervisor.entrants.seats import Grant, Seat, bot_seat, native_seat
from tourney.supervisor.venues.lockstep import LocalGame
from tourney.supervisor.venues.training_game import TrainingGame


def arrange_seats(options: EnvOptions) -> list[Seat]:
    """The learners' and then the opponents', each with a number in its name."""
    kinds = {entry: _opponent_seat(entry) for entry in dict.fromkeys(options.opponents)}
    learner = _idle_seat("learner", Grant(cycle=options.seconds_per_step))
    seats = [*[learner] * options.learners, *(kinds[entry] for entry in options.opponents)]
    return [attrs.evolve(seat, name=f"{seat.name}_{number}") for number, seat in enumerate(seats)]


def _opponent_seat(entry: str) -> Seat:
    if skill := native_skill(entry):
        return native_seat(NATIVE, skill)
    source, given = read_entry(entry)
    if source.lower() != SPARRING:
        return bot_seat(entry, Path()).in_process()
    if given:
        raise unknown(f"option of {source}", min(given), [])
    return _idle_seat(SPARRING, Grant())


def _idle_seat(name: str, grant: Grant) -> Seat:
    """For a player whom compiled code controls. Its bot only joins."""
    return Seat(name, Kind.BOT, BotClass(name, f"tourney.env:{name}", Bot, ours=True), Bot.Options(), grant)


class CompiledPlayers:
    """Controls the learners and sparring opponents in a `LocalGame` that has just started, and steps it.

    `aliases` go by seat, and `seed` is the round's. `stepper` has the results of the last step.
    """

    def __init__(self, local: LocalGame, routes: Routes, options: EnvOptions, aliases: list[str], seed: int) -> None:
        self._local, self._engine, self._ticks = local, local.arena.match.game, options.ticks
        self.game = build_game(self._engine.world, routes, options.players, options.learners, options.judged_batches)
        order = [aliases.index(self._engine.participants[slot].name) for slot in range(options.players)]
        spars = [False] * options.learners + [entry == SPARRING for entry in options.opponents]
        seat_players(self.game, seed, order, spars)
        for slot in np.flatnonzero(self.game.seats["spars"]).tolist():
            make_sparring(self._engine.participants[slot].state)
        self.stepper = Stepper([self.game])
        self._observe_at: int | None = None
        local.arena.match.dispatcher.subscribe(self._on_events)

    def step(self, actions: Array) -> None:
        """`actions` go by learner. The first step ignores them, since nobody has observed anything yet."""
        engine, self.stepper.actions[0] = self._engine, actions
        self.stepper.run(ACT if engine.tick else BEGIN)
        self._observe_at = engine.tick + self._ticks
        for tick in range(engine.tick + STEER_TICKS, self._observe_at + 1, STEER_TICKS):
            self.stepper.run(SPAR)
            while engine.tick < tick:
                self._local.take_turns()
                self._local.arena.step(tick)

    def _on_events(self, events: list[Any], _: Array) -> None:
        """This is also when batches are built, before any native has answered its own."""
        self._engine.row.event_count = len(events)  # they are still in the buffer
        self.stepper.run(NOTE)
        if self._engine.tick == self._observe_at:
            self._observe_at = None
            self.stepper.run(OBSERVE)


class GamesWithBots:
    """Like `CompiledGames`, but plays them one after another. Each episode has new bots."""

    def __init__(self, level: Map, routes: Routes, options: EnvOptions) -> None:
        self._level, self._routes, self._options, self._seats = level, routes, options, arrange_seats(options)
        self._playing: list[CompiledPlayers] = []

    @property
    def games(self) -> list[EnvGame]:
        return [each.game for each in self._playing]

    def start(self, seeds: Sequence[int]) -> tuple[Array, Array]:
        self._playing = []
        for seed in map(round_seed, seeds):
            local = TrainingGame(self._level, self._seats, seed)
            self._playing.append(CompiledPlayers(local, self._routes, self._options, local.alias_table.by_seat, seed))
        return self.step(np.zeros((len(seeds), 1, 1), np.int64))

    def step(self, actions: Array) -> tuple[Array, Array]:
        for each, own in zip(self._playing, actions, strict=True):
            each.step(own)
        steppers = [each.stepper for each in self._playing]
        return np.concatenate([each.observations for each in steppers]), np.concatenate(
            [each.parts for each in steppers]
        )

    def close(self) -> None:
        self._playing = []
