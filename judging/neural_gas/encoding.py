"""Turns a play log into points in the unit cube."""

from collections.abc import Iterable, Sequence

import attrs
import numpy as np

from judging.neural_gas.gas import Floats
from judging.playlog import Sample

# Distance, weapon and signed speed. Unlike a displacement, a speed does not depend on how often the observer looks.
Reading = tuple[int, str, int]


def readings_of(samples: Iterable[Sample]) -> tuple[Reading, ...]:
    return tuple((round(s.distance), s.weapon, round(s.approach / s.interval)) for s in samples)


@attrs.frozen
class Encoding:
    """A game's scales for distance, weapon and speed. Distances beyond `far` and speeds beyond `fast` are capped.

    The `judging_gun` shows only that a player is judging, and any bot can draw it. So whoever holds it counts as
    holding the weapon that they were last seen with, or else the `first_weapon`, with which everyone starts.
    """

    weapons: tuple[str, ...]  # in the order of their places, from 0 to 1
    far: float
    fast: float
    judging_gun: str | None = None
    first_weapon: str = ""

    def points(self, readings: Sequence[Reading]) -> Floats:
        """A weapon that is not known falls in the middle."""
        places = {weapon: index / (len(self.weapons) - 1) for index, weapon in enumerate(self.weapons)}
        rows, weapon = [], self.first_weapon
        for gap, held, speed in readings:
            weapon = weapon if held == self.judging_gun else held
            rows.append((gap / self.far, places.get(weapon, 0.5), 0.5 + speed / self.fast / 2))
        return np.array(rows).reshape(-1, 3).clip(0, 1)
