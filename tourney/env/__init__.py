"""Gymnasium and PettingZoo environments on the arena's engine. Importing this registers them.

`single`, `vector` and `parallel` are the three interfaces. Each steps `episodes`, which plays on `compiled_games` or,
against bots written in Python, on `games_with_bots`. `tourney.agent.policy` defines observations and actions,
and `cloning` reads them from tournament files.
"""

from typing import Any

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"tourney.env needs {error.name}: pip install 'tourney[env]'", name=error.name) from None

from tourney.agent.policy.actions import ACTION_CHOICES
from tourney.agent.policy.layout import OBSERVATION_NAMES
from tourney.env.cloning.pairs import RecordedPlay, recorded_play
from tourney.env.compiled.state import REWARD_PARTS
from tourney.env.parallel import ParallelArenaEnv

__all__ = ["ACTION_CHOICES", "OBSERVATION_NAMES", "REWARD_PARTS", "RecordedPlay", "parallel_env", "recorded_play"]

_DEFAULTS: dict[str, dict[str, Any]] = {"Duel": {"players": 2}, "Deathmatch": {"players": 8, "map": "DM-Kiln"}}
for _name, _defaults in _DEFAULTS.items():
    gymnasium.register(
        f"tourney/{_name}-v0",
        entry_point="tourney.env.single:ArenaEnv",
        vector_entry_point="tourney.env.vector:VectorArenaEnv",
        kwargs=_defaults,
    )


def parallel_env(agents: int = 2, **options: Any) -> ParallelArenaEnv:
    """A PettingZoo environment in which several learners share one arena."""
    return ParallelArenaEnv(agents, **options)
