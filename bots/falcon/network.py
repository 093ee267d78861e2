"""FALCON: a three-channel ART network that ties states to actions and rewards (Wang and Tan 2014, IV-A to IV-C)."""

import struct
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from . import dynamics
from .dynamics import ANY_ACTION, NEUTRAL, NO_CODE, OUT_OF_RANGE, TALLIES, Vector
from .parameters import Operations, Parameters

MOST_ACTIONS = 62  # a set of actions is passed as the bits of one integer
_ROUNDING = 1e-9
_ART2_FIELDS = {Operations.FUZZY: (0, 0, 0), Operations.ART2: (1, 1, 1), Operations.COMBINATORIAL: (0, 0, 1)}


class Network:
    """A growing set of codes. Each code is a rule: in this range of states, this action earns this reward.

    States are numbers from 0 to 1, actions are indexes, and the network adds the complements itself. A code's row is
    the state, its complement, the action, its complement, the reward and its complement.
    """

    def __init__(self, inputs: int, actions: int, parameters: Parameters | None = None) -> None:
        if inputs < 1 or not 1 <= actions <= MOST_ACTIONS:
            raise ValueError(f"a network needs at least one input, and from 1 to {MOST_ACTIONS} actions")
        self.inputs, self.actions = inputs, actions
        self.parameters = p = parameters or Parameters()
        self._ends = np.cumsum([2 * inputs, 2 * actions, 2]).tolist()
        self._weights: Vector = np.empty((self._ends[-1], 0))
        self._action_of: list[int] = []
        self._x, self._tally, self._values = np.empty(self._ends[-1]), np.empty((TALLIES, 0)), np.empty((2, actions))
        self._state_format = f"{inputs}d"
        self._every_action = (1 << actions) - 1

        # A complement-coded field adds up to its number of inputs, so Eq. 3 needs no division.
        least = np.array(p.vigilance) * (inputs, actions, 1) - _ROUNDING
        self._learning = np.array(
            [self._ends, _ART2_FIELDS[p.operations], p.contribution, p.choice, least, p.learning_rate]
        )
        # The all-ones query matches every action by half, so that field's vigilance would let no code win.
        self._choosing = self._learning.copy()
        self._choosing[dynamics.LEAST_OVERLAP, 1] = -1
        # A value is read by the state alone, among the codes of its action.
        self._reading = self._choosing.copy()
        self._reading[dynamics.LEAST_OVERLAP, 2], self._reading[dynamics.CONTRIBUTION] = -1, (1, 0, 0)

    def __len__(self) -> int:
        return len(self._action_of)

    @property
    def codes(self) -> Vector:
        return self._weights.T

    def insert(self, state: Sequence[float | tuple[float, float]], action: int, reward: float) -> None:
        """Adds a rule. An input may be a range (low, high), though ranges too wide for the vigilance never match."""
        ranges = np.array([value if isinstance(value, tuple) else (value, value) for value in state], float)
        if ranges.shape != (self.inputs, 2) or not (ranges[:, 0] <= ranges[:, 1]).all():
            raise ValueError(f"a rule needs {self.inputs} inputs, each a number or a range from low to high")
        row = self._encode(ranges[:, 0].tolist(), action, reward)
        row[self.inputs : 2 * self.inputs] = 1 - ranges[:, 1]
        self.add_codes(row[None])

    def add_codes(self, rows: Vector) -> None:
        if not ((rows >= 0) & (rows <= 1)).all():
            raise ValueError("weights must be from 0 to 1")
        self._weights = np.ascontiguousarray(np.vstack([self.codes, rows]).T)
        self._action_of += self._actions_in(rows).tolist()
        self._tally = np.zeros((TALLIES, len(self)))
        self._tally[dynamics.ACTION] = self._action_of

    def learn(self, state: Sequence[float], action: int, reward: float) -> int:
        """Teaches the winning code, or commits a new one. Returns its index."""
        code = self._compete(self._learning, state, self._checked(action, reward), float(reward), self._every_action)
        if code == NO_CODE:
            self.add_codes(self._x[None])
            return len(self) - 1
        dynamics.adapt(self._weights, code, self._x, self._learning)
        if self._action_of[code] != action:  # only where the action's vigilance is under 1
            self._action_of[code] = self._tally[dynamics.ACTION, code] = int(self._actions_in(self.codes[code]))
        return code

    def best_action(self, state: Sequence[float], among: Collection[int] | None = None) -> int | None:
        """Direct code access: the action of the code that best fits the state and the highest reward, or None."""
        wanted = self._every_action if among is None else sum(1 << action for action in set(among))
        code = self._compete(self._choosing, state, ANY_ACTION, 1.0, wanted)
        return None if code == NO_CODE else self._action_of[code]

    def values(self, state: Sequence[float]) -> list[float]:
        """Q(state, action) for every action: the reward of its code that best fits the state, or the neutral 0.5."""
        self._compete(self._reading, state, ANY_ACTION, NEUTRAL, self._every_action)
        return self._values.tolist()[0]

    def value(self, state: Sequence[float], action: int) -> float:
        """Q(state, action) for one action."""
        return self.values(state)[self._checked(action, NEUTRAL)]

    def match(self, code: int, state: Sequence[float], action: int, reward: float) -> list[float]:
        """Eq. 3 for each field."""
        overlaps = np.split(np.minimum(self.codes[code], self._encode(state, action, reward)), self._ends[:2])
        return [float(overlap.sum()) / (len(overlap) / 2) for overlap in overlaps]

    def ranges_of(self, code: int) -> list[tuple[float, float]]:
        row = self.codes[code].tolist()
        return [(row[index], 1 - row[self.inputs + index]) for index in range(self.inputs)]

    def action_of(self, code: int) -> int:
        return self._action_of[code]

    def reward_of(self, code: int) -> float:
        """Fuzzy learning shrinks both the reward and its complement, so it is read as their ratio."""
        reward, complement = self.codes.item(code, -2), self.codes.item(code, -1)
        return reward / (reward + complement) if reward + complement > 0 else NEUTRAL

    def _encode(self, state: Sequence[float], action: int, reward: float) -> Vector:
        """The input with its complements, in an array that the next call overwrites."""
        self._compete(self._reading, state, self._checked(action, reward), float(reward), 0)
        return self._x

    def _checked(self, action: int, reward: float) -> int:
        if not (0 <= action < self.actions and 0 <= reward <= 1):
            raise self._input_error()
        return int(action)

    def _compete(self, table: Vector, state: Sequence[float], action: int, reward: float, wanted: int) -> int:
        try:
            struct.pack_into(self._state_format, self._x, 0, *state)  # type: ignore[arg-type]  # quicker than numpy
        except struct.error:
            raise self._input_error() from None
        code = dynamics.compete(self._weights, self._tally, table, self._x, action, reward, wanted, self._values)
        if code == OUT_OF_RANGE:
            raise self._input_error()
        return code

    def _input_error(self) -> ValueError:
        return ValueError(f"expected {self.inputs} inputs and a reward from 0 to 1, and one of {self.actions} actions")

    def _actions_in(self, rows: Vector) -> Any:
        return rows[..., self._ends[0] : self._ends[0] + self.actions].argmax(axis=-1)
