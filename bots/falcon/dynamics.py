"""The network's equations, compiled.

A code is one column of `weights`: its state, action and reward fields, one under the other. The processor can then
work on several codes at once, and still add up each code's terms in order.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourney.caching import cache_folder, compile_cached

Vector = NDArray[np.float64]

# The rows of a table of settings, which has a column for each field.
END, IS_ART2, CONTRIBUTION, CHOICE, LEAST_OVERLAP, LEARNING_RATE = range(6)
# The rows of `tally`, the working array of `compete`, which has a column for each code.
TALLIES = 3
OVERLAP, SIZE, ACTION = range(TALLIES)
NO_CODE, OUT_OF_RANGE = -1, -2
ANY_ACTION = -1  # as an input, it is all ones
NEUTRAL = 0.5

# numba's reference counting (_nrt) is off: nothing is allocated here, and it would cost more than the sums.
compiled: Any = partial(
    compile_cached, folder=cache_folder("falcon"), _nrt=False, no_cfunc_wrapper=True, error_model="numpy"
)


@compiled  # type: ignore[untyped-decorator]
def compete(
    weights: Vector, tally: Vector, table: Vector, x: Vector, action: int, reward: float, wanted: int, values: Vector
) -> int:
    """The most active code that meets every vigilance (Eq. 1 to 3, 5 and 8), among the actions whose bit is `wanted`.

    `x` comes with the state at its head, and is filled with the rest of the input. The first row of `values` gets
    the reward of each action's best such code, and the second its activation. Of equals, the oldest wins.
    """
    codes, actions, inputs = weights.shape[1], values.shape[1], int(table[END, 0]) // 2
    for i in range(inputs):
        if not 0 <= x[i] <= 1:
            return OUT_OF_RANGE
        x[inputs + i] = 1 - x[i]
    for i in range(actions):
        x[2 * inputs + i], x[2 * inputs + actions + i] = action == i or action < 0, action != i
        values[0, i], values[1, i] = NEUTRAL, -1.0
    x[-2], x[-1] = reward, 1 - reward

    # The state's field is the longest, and rules out most codes, so it is done for all of them at once.
    overlaps, sizes = tally[OVERLAP], tally[SIZE]
    for code in range(codes):
        overlaps[code] = sizes[code] = 0.0
    for i in range(0, 2 * inputs, 2):
        one, other, ones, others = x[i], x[i + 1], weights[i], weights[i + 1]
        for code in range(codes):
            a, b = ones[code], others[code]
            overlaps[code] = overlaps[code] + (one if one < a else a) + (other if other < b else b)
            sizes[code] = sizes[code] + a + b

    winner, highest = NO_CODE, -1.0
    for code in range(codes):
        own, overlap, size = int(tally[ACTION, code]), overlaps[code], sizes[code]
        if overlap < table[LEAST_OVERLAP, 0] or not (wanted >> own) & 1:
            continue
        activation, start = 0.0, 0
        for field in range(3):
            end = int(table[END, field])
            if table[CONTRIBUTION, field] == 0 and table[LEAST_OVERLAP, field] < 0:
                start = end
                continue
            if field > 0:
                overlap = size = 0.0
                for i in range(start, end):
                    overlap += min(x[i], weights[i, code])
                    size += weights[i, code]
                if overlap < table[LEAST_OVERLAP, field]:
                    activation = -1.0
                    break
            if table[IS_ART2, field]:
                product = x_square = code_square = 0.0
                for i in range(start, end):
                    product += x[i] * weights[i, code]
                    x_square += x[i] * x[i]
                    code_square += weights[i, code] * weights[i, code]
                activation += table[CONTRIBUTION, field] * product / max(math.sqrt(x_square * code_square), 1e-12)
            else:
                activation += table[CONTRIBUTION, field] * overlap / (table[CHOICE, field] + size)
            start = end
        if activation > values[1, own]:
            # Fuzzy learning shrinks both the reward and its complement, so it is read as their ratio.
            both = weights[-2, code] + weights[-1, code]
            values[0, own], values[1, own] = weights[-2, code] / both if both > 0 else NEUTRAL, activation
            if activation > highest:
                winner, highest = code, activation
    return winner


@compiled  # type: ignore[untyped-decorator]
def adapt(weights: Vector, code: int, x: Vector, table: Vector) -> None:
    """Template learning (Eq. 4, 6 and 9)."""
    start = 0
    for field in range(3):
        end = int(table[END, field])
        for i in range(start, end):
            target = x[i] if table[IS_ART2, field] else min(x[i], weights[i, code])
            weights[i, code] += table[LEARNING_RATE, field] * (target - weights[i, code])
        start = end
