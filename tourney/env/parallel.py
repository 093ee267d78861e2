"""The PettingZoo environment, in which several learners share an arena."""

from os import PathLike
from typing import Any

from gymnasium.spaces import Box, MultiDiscrete
from pettingzoo import ParallelEnv

from tourney.arena.engine.jit.records import Array
from tourney.env.episodes import Episodes, action_space, observation_space
from tourney.env.options import EnvOptions, check_number
from tourney.errors import InputError
from tourney.supervisor.entrants.seats import MOST_CONNECTED


class ParallelArenaEnv(ParallelEnv):  # type: ignore[misc]
    """Its agents are `learner_0` and so on. One who is dead stays among `agents`, and comes back in a second."""

    def __init__(self, agents: int, **options: Any) -> None:
        check_number("agents", agents, 1, MOST_CONNECTED, whole=True)
        chosen = EnvOptions.read(agents, options)
        self._episodes, self.render_mode = Episodes(chosen), chosen.render_mode
        self.metadata = {"name": "tourney_v0", "render_modes": ["rgb_array"], "render_fps": 1 / chosen.seconds_per_step}
        self.possible_agents = [f"learner_{number}" for number in range(agents)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> MultiDiscrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Array], dict[str, Any]]:
        """PettingZoo requires that any `options` be accepted. There are none."""
        observations, self.agents = self._episodes.reset([seed]), list(self.possible_agents)
        return self._by_agent(observations[0]), {agent: {"seed": self._episodes.seeds[0]} for agent in self.agents}

    def step(self, actions: dict[str, Array]) -> tuple[dict[str, Any], ...]:
        everyone = self.possible_agents
        if self.agents and actions.keys() != set(everyone):
            raise InputError(f"step needs an action for each of {', '.join(everyone)}, not for {list(actions)}")
        observations, rewards, parts = self._episodes.step([actions.get(each) for each in everyone], (len(everyone),))
        over = self._episodes.over
        self.agents = [] if over else self.agents
        infos = [{"reward_parts": dict(zip(self._episodes.part_names, own, strict=True))} for own in parts[0].tolist()]
        results = observations[0], rewards[0].tolist(), [False] * len(everyone), [over] * len(everyone), infos
        return tuple(map(self._by_agent, results))

    def render(self) -> Array | None:
        return self._episodes.render(0) if self.render_mode else None

    def save_episode(self, path: str | PathLike[str]) -> None:
        """Writes the episode so far as a tournament file."""
        self._episodes.save(path, 0)

    def close(self) -> None:
        self._episodes.close()

    def _by_agent(self, values: Any) -> dict[str, Any]:
        return dict(zip(self.possible_agents, values, strict=True))
