"""Turns what a watched bot meant to do into rows of the `intents` track."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourney.tracks import INTENT, PATH_POINTS

_NOWHERE = (0.0, 0.0, 0.0)


def intent_rows(intents: Sequence[Sequence[Any]]) -> NDArray[Any]:
    """On the server's clock, and without the seat. One that is not made of numbers and text is left out."""
    rows, used = np.zeros(len(intents), INTENT), 0
    with np.errstate(over="ignore"):
        for intent in intents:
            try:
                rows[used] = _row(*intent)
                used += 1
            except (TypeError, ValueError, AttributeError, OverflowError, LookupError):
                continue
    return rows[:used]


def _row(t: float, path: Sequence[Any], target: Any, notes: str) -> tuple[Any, ...]:
    path = path[:PATH_POINTS]
    points = [target or _NOWHERE, *path, *[_NOWHERE] * (PATH_POINTS - len(path))]
    numbers = (value for x, y, z in points for value in (x, y, z))
    return t, 0, notes.encode(errors="replace"), target is not None, len(path), *numbers
