"""The Gymnasium vector environment, which steps all its arenas in one compiled call."""

from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from typing import Any, Literal

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from tourney.arena.engine.jit.records import Array
from tourney.env.episodes import Episodes, action_space, observation_space
from tourney.env.options import EnvOptions, check_number
from tourney.errors import InputError
from tourney.jobs.pools import usable_cores

_MOST_ARENAS = 16_384


class VectorArenaEnv(VectorEnv[Array, Array, Array]):
    """What `gymnasium.make_vec` gives. The step after the episodes' last resets them all, and ignores its actions."""

    def __init__(self, num_envs: int = 1, cores: int | Literal["all"] = 1, **options: Any) -> None:
        chosen, cores = EnvOptions.read(1, options), usable_cores() if cores == "all" else cores
        check_number("num_envs", num_envs, 1, _MOST_ARENAS, whole=True)
        check_number("cores, unless it is 'all',", cores, 1, 1024, whole=True)
        self._episodes, self.num_envs, self.render_mode = (
            Episodes(chosen, num_envs, cores),
            num_envs,
            chosen.render_mode,
        )
        self.metadata = {
            "render_modes": ["rgb_array"],
            "render_fps": 1 / chosen.seconds_per_step,
            "autoreset_mode": AutoresetMode.NEXT_STEP,
        }
        self._masks = [f"_{part}" for part in self._episodes.part_names]
        self._flags = {over: np.array([[True], [False], [over]]).repeat(num_envs, 1) for over in (False, True)}
        self.single_observation_space, self.single_action_space = observation_space(), action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """One seed gives the arenas that seed and the following ones."""
        if options:
            raise InputError(f"reset takes no options, and always resets every arena: {', '.join(options)}")
        count, first = self.num_envs, int(seed) if isinstance(seed, Integral) else None
        seeds: Any = [None] * count if seed is None else seed if first is None else range(first, first + count)
        if np.ndim(seeds) != 1 or len(seeds) != count:
            raise InputError(f"seed must be a whole number, or {count} of them, not {seed!r}")
        observations = self._episodes.reset(list(seeds))
        super().reset(seed=first)
        return observations[:, 0], {"seed": np.array(self._episodes.seeds), "_seed": np.ones(count, bool)}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        count, episodes = self.num_envs, self._episodes
        if episodes.over:
            observations, info = self.reset()
            return observations, np.zeros(count), np.zeros(count, bool), np.zeros(count, bool), info
        observations, rewards, parts = episodes.step(actions, (count,))
        everywhere, terminated, truncated = self._flags[episodes.over].copy()
        named = dict.fromkeys(self._masks, everywhere)
        named.update(zip(episodes.part_names, parts[:, 0].T, strict=True))
        info = {"reward_parts": named, "_reward_parts": everywhere}
        return observations[:, 0], rewards[:, 0], terminated, truncated, info

    def render(self) -> Any:
        return tuple(self._episodes.render(arena) for arena in range(self.num_envs)) if self.render_mode else None

    def save_episode(self, path: str | PathLike[str], arena: int = 0) -> None:
        """Writes one arena's episode so far as a tournament file."""
        check_number("arena", arena, 0, self.num_envs - 1, whole=True)
        self._episodes.save(path, arena)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_episodes"):
            self._episodes.close()
