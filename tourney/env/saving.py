"""Saves an episode as a tournament file, by playing its seed and actions again in a real round."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from judging.votes import Rules
from tourney.arena.engine.jit.records import Array
from tourney.arena.maps.model import Map
from tourney.env.compiled.state import Routes
from tourney.env.games_with_bots import CompiledPlayers, arrange_seats
from tourney.env.options import EnvOptions
from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.base import Venue
from tourney.supervisor.venues.lockstep import LocalGame, pass_journal, start_round

_SHORTEST = 1.0  # game seconds


def save_episode(path: Path, routes: Routes, options: EnvOptions, seed: int, actions: Array) -> None:
    """`actions` go by step, and then by learner."""
    seconds, seats = (len(actions) + 1) * options.seconds_per_step, arrange_seats(options)
    if seconds < _SHORTEST:
        raise InputError(f"an episode of {seconds:g} s is too short to save")
    settings = Settings(
        rules=Rules.DEATHMATCH,
        rounds=1,
        minutes=seconds / 60 / GAME_SECONDS_PER_SECOND,
        maps=(os.fspath(options.map),),
        bots=tuple(seat.name for seat in seats if seat.program),
        stand_ins=0,
        natives=sum(seat.program is None for seat in seats),
        seed=seed,
        out=path,
    )
    tournament = Tournament(settings, seats, venue=_EpisodeAgain(routes, options, actions))
    outcome = tournament.play(show=lambda _: None, should_stop=lambda: False)
    if outcome.error:
        raise outcome.error
    if not outcome.complete:
        raise KeyboardInterrupt  # which the tournament caught


class _EpisodeAgain(Venue):
    """Plays a round in lockstep, with the learners' actions given in advance."""

    def __init__(self, routes: Routes, options: EnvOptions, actions: Array) -> None:
        self._routes, self._options, self._actions = routes, options, actions

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        plan = round_.plan
        assert isinstance(plan.level, Map)
        local = LocalGame(plan.level, plan.game_options())
        start_round(local, round_)
        players = CompiledPlayers(local, self._routes, self._options, round_.alias_table.by_seat, plan.seed)
        for actions in (np.zeros(self._actions.shape[1:], np.int64), *self._actions):
            players.step(actions)
            pass_journal(local.arena, round_)
