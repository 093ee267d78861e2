"""The options that all the environments share."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from os import PathLike
from typing import Any

import attrs

from tourney.agent.bot import COMMON_CYCLE
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.env.compiled.state import BATCH_TICKS, REWARD_PARTS
from tourney.errors import InputError, unknown
from tourney.supervisor.entrants.seats import MOST_CONNECTED

SPARRING = "sparring"
HUMAN = "human"  # a part of the reward that takes time to work out, and so is there only if it is given a weight
_STEP_UNIT = 0.05  # BEG gives the time to two decimals, so a bot could not keep to a finer beat


def check_number(name: str, value: Any, low: float, high: float, whole: bool = False) -> None:
    if not (isinstance(value, Integral if whole else Real) and low <= float(value) <= high):
        raise InputError(f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}")


def check_step(seconds: float) -> None:
    check_number("seconds_per_step", seconds, _STEP_UNIT, 2)
    if not math.isclose(seconds / _STEP_UNIT, round(seconds / _STEP_UNIT)):
        raise InputError(f"seconds_per_step must be a multiple of {_STEP_UNIT}, not {seconds}")


@attrs.frozen(kw_only=True)
class EnvOptions:
    """What an environment was made with. `players` counts the `learners` too."""

    learners: int
    players: int
    map: str | PathLike[str] = "DM-Hollow"
    opponent: str | Sequence[str] | None = None
    seconds_per_step: float = COMMON_CYCLE
    seconds_per_episode: float = 120.0
    rewards: Mapping[str, float] = attrs.Factory(lambda: {"frag": 1.0, "death": -1.0})
    judge_model: str | PathLike[str] | None = None
    render_mode: str | None = None

    @classmethod
    def read(cls, learners: int, given: Mapping[str, Any]) -> "EnvOptions":
        valid = attrs.fields_dict(cls).keys() - {"learners"}
        if stray := min(given.keys() - valid, default=None):
            raise unknown("option", stray, valid)
        return cls(learners=learners, **{"players": learners, **given})

    def __attrs_post_init__(self) -> None:
        check_number("players", self.players, max(1, self.learners), MOST_CONNECTED, whole=True)
        check_step(self.seconds_per_step)
        check_number("seconds_per_episode", self.seconds_per_episode, self.seconds_per_step, 3600)
        if not isinstance(self.rewards, Mapping):
            raise InputError(f"rewards must give a weight for each part, as in {{'frag': 1}}, not {self.rewards!r}")
        for part, weight in self.rewards.items():
            if part not in (*REWARD_PARTS, HUMAN):
                raise unknown("part of the reward", str(part), (*REWARD_PARTS, HUMAN))
            check_number(f"the weight of {part}", weight, -(10**9), 10**9)
        if self.judge_model is not None and HUMAN not in self.rewards:
            raise InputError(f"judge_model is only for the part {HUMAN!r} of the reward, which has no weight")
        if self.render_mode not in (None, "rgb_array"):
            raise unknown("render_mode", str(self.render_mode), ["rgb_array"])
        if self.opponent is not None and not 0 < len(self._named_opponents) <= self.players - self.learners:
            room = self.players - self.learners
            raise InputError(f"opponent names {len(self._named_opponents)}, but players leaves room for {room}")

    @property
    def _named_opponents(self) -> Sequence[str]:
        if isinstance(self.opponent, list | tuple):
            return [str(each) for each in self.opponent]
        return [SPARRING if self.opponent is None else str(self.opponent)]

    @property
    def opponents(self) -> list[str]:
        """One for each seat after the learners'. Those named are repeated in turn."""
        named = [SPARRING if each.strip().lower() == SPARRING else each for each in self._named_opponents]
        return [named[seat % len(named)] for seat in range(self.players - self.learners)]

    @property
    def ticks(self) -> int:
        """In a step."""
        return round(self.seconds_per_step * TICKS_PER_SECOND)

    @property
    def steps(self) -> int:
        """In an episode."""
        return round(self.seconds_per_episode / self.seconds_per_step)

    @property
    def judged_batches(self) -> int:
        """How many an episode must keep for the judge."""
        return (self.steps + 1) * self.ticks // BATCH_TICKS + 1 if HUMAN in self.rewards else 0
