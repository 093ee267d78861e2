"""Fills the pits and nooks that would hold a player or leave a bot without a way on."""

from collections.abc import Iterable, Iterator

import numpy as np

from tourney.arena.maps.model import Solid
from tourney.arena.maps.polygons import flat
from tourney.gamedata.physics import RADIUS
from tourney.maptools.importing.geometry.convex_cover import cover
from tourney.maptools.navigation.floor_samples import SPACING, Cell, FloorSamples

_FOOT = 32.0  # how far a filling block reaches into the floor, which may slope


def pits(samples: FloorSamples, trapped: set[Cell]) -> Iterator[list[Cell]]:
    """Each connected part of the trapped floor."""
    left = set(trapped)
    for first in sorted(trapped):
        if first in left:
            left.remove(first)
            pit = [first]
            for cell in pit:
                found = [other for other in samples.beside[cell] if other in left]
                left.difference_update(found)
                pit += found
            yield pit


def fill_pit(samples: FloorSamples, pit: list[Cell]) -> Iterator[Solid]:
    """Raises its floor to the lowest place on its rim."""
    inside = set(pit)
    rim = [other[2] for cell in pit for other in samples.beside[cell] if other not in inside]
    if rim:
        yield from _blocks([cell for cell in pit if cell[2] < min(rim)], min(rim), RADIUS - SPACING / 2 + 8)


def fill_nooks(cells: Iterable[Cell]) -> Iterator[Solid]:
    for cell in cells:
        yield from _blocks([cell], min(cell[3], cell[2] + 256), 0.0)


def _blocks(cells: list[Cell], top: float, grown: float) -> Iterator[Solid]:
    if not cells:
        return
    spots = np.array([cell[:2] for cell in cells])
    corner = spots.min(axis=0) - 1
    needed = np.zeros(np.ptp(spots, axis=0) + 3, bool)
    needed[tuple((spots - corner).T)] = True
    bottom = min(cell[2] for cell in cells) - _FOOT
    for corners in cover(needed, ~needed):
        outline = (corners + corner - 0.5) * SPACING
        middle = outline.mean(axis=0)
        size = np.ptp(outline, axis=0)
        outline = middle + (outline - middle) * (size + 2 * grown) / size
        yield Solid(
            tuple((round(x, 2), round(y, 2)) for x, y in outline.tolist()),
            flat(round(bottom)),
            flat(round(top)),
            "floor",
        )
