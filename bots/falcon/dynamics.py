"""The network's equations, compiled. A code is one row: its state, action and reward fields side by side."""

import math
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# The rows of a table of settings, which has a column for each field.
END, IS_ART2, CONTRIBUTION, CHOICE, LEAST_OVERLAP, LEARNING_RATE = range(6)
NO_CODE = -1

# Nothing is allocated here, and counting references to the arguments would cost more than the sums.
compiled: Any = numba.njit(cache=True, _nrt=False, no_cfunc_wrapper=True)


@compiled  # type: ignore[untyped-decorator]
def compete(
    codes: Vector, actions: NDArray[np.int64], x: Vector, table: Vector, wanted: int, winners: NDArray[np.int64],
    highest: Vector,
) -> int:  # fmt: skip
    """The most active code that meets every vigilance (Eq. 1 to 3, 5 and 8), among the actions whose bit is `wanted`.

    Also fills `winners` with the best such code of each action, and `highest` with its activation. Of equals, the
    oldest wins.
    """
    winner = NO_CODE
    for action in range(len(winners)):
        winners[action], highest[action] = NO_CODE, -1.0
    for code in range(len(codes)):
        action = actions[code]
        if not (wanted >> action) & 1:
            continue
        activation, start = 0.0, 0
        for field in range(3):
            end, overlap, size = int(table[END, field]), 0.0, 0.0
            for i in range(start, end):
                overlap += min(x[i], codes[code, i])
                size += codes[code, i]
            if overlap < table[LEAST_OVERLAP, field]:
                activation = -1.0
                break
            if table[IS_ART2, field]:
                product = x_square = code_square = 0.0
                for i in range(start, end):
                    product += x[i] * codes[code, i]
                    x_square += x[i] * x[i]
                    code_square += codes[code, i] * codes[code, i]
                activation += table[CONTRIBUTION, field] * product / max(math.sqrt(x_square * code_square), 1e-12)
            else:
                activation += table[CONTRIBUTION, field] * overlap / (table[CHOICE, field] + size)
            start = end
        if activation > highest[action]:
            if winner == NO_CODE or activation > highest[actions[winner]]:
                winner = code
            highest[action], winners[action] = activation, code
    return winner


@compiled  # type: ignore[untyped-decorator]
def adapt(codes: Vector, code: int, x: Vector, table: Vector) -> None:
    """Template learning (Eq. 4, 6 and 9)."""
    weights, start = codes[code], 0
    for field in range(3):
        end = int(table[END, field])
        for i in range(start, end):
            target = x[i] if table[IS_ART2, field] else min(x[i], weights[i])
            weights[i] += table[LEARNING_RATE, field] * (target - weights[i])
        start = end


@compiled  # type: ignore[untyped-decorator]
def complement_code(state: Vector, action: int, actions: int, reward: float, x: Vector) -> bool:
    """Fills `x` with an input. False if any part of it is out of range."""
    inputs = len(state)
    in_range = len(x) == 2 * (inputs + actions + 1) and 0 <= action < actions and 0 <= reward <= 1
    if in_range:
        for i in range(inputs):
            x[i], x[inputs + i] = state[i], 1 - state[i]
            in_range = in_range and 0 <= state[i] <= 1
        for i in range(actions):
            x[2 * inputs + i], x[2 * inputs + actions + i] = i == action, i != action
        x[-2], x[-1] = reward, 1 - reward
    return in_range
