"""The networks' inputs: the last moments of mouse, keys and motion, and where the route leads.

All of it is relative to the player's view, so nothing in it belongs to one map. Training and play use this same code.
"""

import math
from collections import deque
from collections.abc import Sequence

from tourney.agent import Vec

from ..acts import FORWARD, KEY_ANGLE, KEY_STATES, NO_KEY, STEP, Act, Leap, wrapped

LOOK_AHEAD = (120.0, 260.0, 500.0, 900.0)  # distances along the way
MOOD_SIZE = 4
SIZE = 6 + 2 * KEY_STATES + 2 + 6 + 5 * len(LOOK_AHEAD) + MOOD_SIZE
_FULL_PACE = 380.0  # what is faster counts as the same, since recorders' clocks jitter
_LONG_AGO = 100  # steps
_ONE_HOT = [[float(state == each) for each in range(KEY_STATES)] for state in range(KEY_STATES)]


def squashed(turn: float) -> float:
    return math.copysign(math.sqrt(abs(turn)), turn) / 3


class MovementFeatures:
    """Remembers a player's last second of acts, and builds the networks' inputs from it."""

    def __init__(self, position: Vec) -> None:
        self.keys = NO_KEY
        self.since_keys = self.since_mouse = 0  # in steps
        self.since_leap = _LONG_AGO
        self._keys_before = FORWARD
        self._turns = deque([0.0] * 10, maxlen=10)
        self._places = deque([position] * 4, maxlen=4)

    @property
    def last_act(self) -> Act:
        return Act(self._turns[0], self.keys)

    def note(self, act: Act, position: Vec) -> None:
        """Records a finished act, and the position that it led to."""
        if act.keys != self.keys:
            self._keys_before, self.keys, self.since_keys = self.keys, act.keys, 0
        self.since_keys += 1
        self.since_mouse = 0 if act.turn else self.since_mouse + 1
        self.since_leap = self.since_leap + 1 if act.leap is Leap.NONE else 0
        self._turns.appendleft(act.turn)
        self._places.appendleft(position)

    def describe(self, yaw: float, way: Sequence[Vec], mood: Sequence[float]) -> list[float]:
        """`way` has the place at each distance of LOOK_AHEAD."""
        turns, (here, before, _, earlier) = self._turns, self._places
        cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
        recent = turns[0], turns[1], turns[2], turns[3]
        inputs = [*map(squashed, recent), squashed((sum(turns) - sum(recent)) / 6), _age(self.since_mouse)]
        inputs += _ONE_HOT[self.keys] + _ONE_HOT[self._keys_before]
        inputs += _age(self.since_keys), _age(self.since_leap)
        for past, seconds in (before, STEP), (earlier, 3 * STEP):
            x, y = here[0] - past[0], here[1] - past[1]
            full = max(math.hypot(x, y), _FULL_PACE * seconds)
            inputs += (x * cos + y * sin) / full, 2 * (y * cos - x * sin) / full
            inputs.append(math.tanh((here[2] - past[2]) / seconds / 400))
        for place, distance in zip(way, LOOK_AHEAD, strict=True):
            x, y = place[0] - here[0], place[1] - here[1]
            onward, aside = x * cos + y * sin, y * cos - x * sin
            reach = max(math.hypot(x, y), distance / 2)
            bearing = math.degrees(math.atan2(aside, onward))
            inputs += onward / reach, 2 * aside / reach, squashed(bearing) / 2, min(reach / distance, 1.5) * 2 - 2
            inputs.append(math.tanh(wrapped(bearing - self.keys * KEY_ANGLE) / 25))  # from where the keys lead
        return [*inputs, *mood]


def _age(steps: int) -> float:
    return math.log1p(min(steps, _LONG_AGO)) / 2
