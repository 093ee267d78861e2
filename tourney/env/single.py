"""The Gymnasium environment of one learner in one arena."""

from os import PathLike
from typing import Any

import gymnasium

from tourney.arena.engine.jit.records import Array
from tourney.env.episodes import Episodes, action_space, observation_space
from tourney.env.options import EnvOptions
from tourney.errors import InputError


class ArenaEnv(gymnasium.Env[Array, Array]):
    """`"tourney/Duel-v0"` and `"tourney/Deathmatch-v0"`. A death does not end an episode: only its time does."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012  (as Gymnasium declares it)

    def __init__(self, **options: Any) -> None:
        chosen = EnvOptions.read(1, options)
        self._episodes, self.render_mode = Episodes(chosen), chosen.render_mode
        self.metadata = self.metadata | {"render_fps": 1 / chosen.seconds_per_step}
        self.observation_space, self.action_space = observation_space(), action_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        if options:
            raise InputError(f"reset takes no options: give {', '.join(options)} to gymnasium.make")
        observations = self._episodes.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        return observations[0, 0], {"seed": self._episodes.seeds[0]}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        observations, rewards, parts = self._episodes.step(action, ())
        info = {"reward_parts": dict(zip(self._episodes.part_names, parts[0, 0].tolist(), strict=True))}
        return observations[0, 0], float(rewards[0, 0]), False, self._episodes.over, info

    def render(self) -> Any:
        return self._episodes.render(0) if self.render_mode else None

    def save_episode(self, path: str | PathLike[str]) -> None:
        """Writes the episode so far as a tournament file."""
        self._episodes.save(path, 0)

    def close(self) -> None:
        self._episodes.close()
