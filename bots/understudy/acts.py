"""What a person does with mouse and keys in a tenth of a second. Angles are in degrees, positive to the right."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

STEP = 0.1  # game seconds
KEYS_LAG = 0.25  # of a step. In the recordings, the keys act along the view as it was 25 ms before

# Keys 0 to 7 run at that many times 45 degrees from the view.
FORWARD, NO_KEY, KEY_STATES, KEY_ANGLE = 0, 8, 9, 45.0

# Turns are learned as classes, which are narrower for small turns. The middle class is a mouse at rest.
_SIZES = (0.01, 0.15, 0.3, 0.5, 0.8, 1.2, 1.7, 2.4, 3.3, 4.5, 6, 8, 10.5, 13.5, 17, 21, 26, 32, 40, 50, 66)
TURN_EDGES = np.array([*(-size for size in reversed(_SIZES)), *_SIZES])
TURN_CLASSES, AT_REST = len(TURN_EDGES) - 1, len(_SIZES) - 1


class Leap(IntEnum):
    """Whether and how a player leaves the ground."""

    NONE = 0
    JUMP = 1
    DOUBLE_JUMP = 2
    DODGE = 3


class Act(NamedTuple):
    """One step's input: how far the mouse turns, which keys are held, and any leap."""

    turn: float
    keys: int
    leap: Leap = Leap.NONE


def keys_toward(angle: float) -> int:
    return round(angle / KEY_ANGLE) % 8


def wrapped(angle: float) -> float:
    return (angle + 180) % 360 - 180
