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
    """A game's scales for distance, weapon and speed. Distances beyond `far` and speeds beyond `fast` are capped."""

    weapons: tuple[str, ...]  # from the shortest range to the longest
    far: float
    fast: float

    def points(self, readings: Sequence[Reading]) -> Floats:
        """A weapon that is not known falls in the middle."""
        places = {weapon: index / (len(self.weapons) - 1) for index, weapon in enumerate(self.weapons)}
        rows = [(gap / self.far, places.get(held, 0.5), 0.5 + speed / self.fast / 2) for gap, held, speed in readings]
        return np.array(rows).reshape(-1, 3).clip(0, 1)
