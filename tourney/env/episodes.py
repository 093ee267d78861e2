"""What the three interfaces share: episodes in some arenas, with their seeds, rewards and ends."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, MultiDiscrete

from tourney.agent.policy.actions import ACTION_SIZES
from tourney.agent.policy.layout import OBSERVATION_SIZE
from tourney.arena.engine.jit.records import Array
from tourney.arena.maps.catalogue import load_map
from tourney.env.compiled.state import REWARD_PARTS
from tourney.env.compiled_games import CompiledGames
from tourney.env.episode_judge import EpisodeJudge
from tourney.env.game_setup import build_routes
from tourney.env.games_with_bots import GamesWithBots
from tourney.env.options import HUMAN, SPARRING, EnvOptions, check_number
from tourney.env.plan_view import PlanView
from tourney.errors import InputError
from tourney.seeds import derive
from tourney.supervisor.settings import MAX_SEED


def observation_space() -> Box:
    return Box(-1.0, 1.0, (OBSERVATION_SIZE,), np.float32)


def action_space() -> MultiDiscrete:
    return MultiDiscrete(list(ACTION_SIZES))


class Episodes:
    """`count` arenas, whose episodes begin and end together. Its arrays go by arena, and then by learner."""

    def __init__(self, options: EnvOptions, count: int = 1, cores: int = 1) -> None:
        self.options, self._level = options, load_map(os.fspath(options.map))
        self._routes, self._shape = build_routes(self._level), (count, options.learners)
        self._games: CompiledGames | GamesWithBots
        if all(entry == SPARRING for entry in options.opponents):
            self._games = CompiledGames(self._level, self._routes, options, count, cores)
        elif cores > 1:
            raise InputError("only sparring plays on several cores. For other bots, use vectorization_mode='async'")
        else:
            self._games = GamesWithBots(self._level, self._routes, options)
        self._judge = EpisodeJudge(options.judge_model) if HUMAN in options.rewards else None
        self.part_names = (*REWARD_PARTS, HUMAN) if self._judge else REWARD_PARTS
        self._weights = np.array([options.rewards.get(part, 0.0) for part in self.part_names], float)
        self._sizes = np.tile(np.array(ACTION_SIZES, np.uint64), (*self._shape, 1))
        self.seeds: list[int] = []
        self._actions = np.zeros((options.steps, *self._shape, len(ACTION_SIZES)), np.uint8)  # kept for `save`
        self._steps = 0

    @property
    def over(self) -> bool:
        return self._steps == len(self._actions)

    def reset(self, seeds: list[int | None]) -> Array:
        """An arena that is given no seed derives one from its last."""
        for seed in seeds:
            if seed is not None:
                check_number("a seed", seed, 0, MAX_SEED, whole=True)
        earlier = self.seeds or [int(seed) for seed in np.random.default_rng().integers(MAX_SEED, size=len(seeds))]
        self.seeds = [
            _next_seed(last) if seed is None else int(seed) for seed, last in zip(seeds, earlier, strict=True)
        ]
        self._steps = 0
        return self._games.start(self.seeds)[0]

    def step(self, actions: Any, shape: tuple[int, ...]) -> tuple[Array, Array, Array]:
        """Gives the observations, the rewards and their parts. `shape` is the one that users give actions in."""
        if not self.seeds or self.over:
            raise ResetNeeded("no episode is under way: call reset")
        given, wanted = np.asarray(actions), (*shape, len(ACTION_SIZES))
        if given.shape != wanted or given.dtype.kind not in "iu":
            raise InputError(f"actions must be whole numbers of shape {wanted}, not {given.dtype} of {given.shape}")
        keys = given.astype(np.uint64).reshape(self._sizes.shape)  # which makes a negative number too large
        if np.count_nonzero(wrong := keys >= self._sizes):
            first = given.reshape(keys.shape)[wrong.any(axis=2)][0].tolist()
            raise InputError(f"an action goes from 0 to below {ACTION_SIZES}, not {first}")
        observations, parts = self._games.step(keys)
        self._actions[self._steps] = keys
        self._steps += 1
        if self._judge:
            human = [self._judge.probabilities(game) for game in self._games.games] if self.over else 0.0
            parts = np.dstack([parts, np.broadcast_to(human, self._shape)])
        return observations, parts.reshape(-1, len(self._weights)).dot(self._weights).reshape(self._shape), parts

    def render(self, arena: int) -> Array:
        if not self.seeds:
            raise ResetNeeded("there is nothing to draw yet: call reset")
        return self._plan_view.draw(self._games.games[arena])

    def save(self, path: str | os.PathLike[str], arena: int) -> None:
        from tourney.env.saving import save_episode  # it loads the whole supervisor

        if not self.seeds:
            raise ResetNeeded("there is nothing to save yet: call reset")
        actions = self._actions[: self._steps, arena].astype(np.int64)
        save_episode(Path(path), self._routes, self.options, self.seeds[arena], actions)

    def close(self) -> None:
        self._games.close()

    @cached_property
    def _plan_view(self) -> PlanView:
        return PlanView(self._level)


def _next_seed(seed: int) -> int:
    return derive(seed, "next episode") % MAX_SEED
