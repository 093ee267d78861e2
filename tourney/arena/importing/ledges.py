"""Tells ledges from walls. The mesh stops short of both, so either shows only as a gap between two floors."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_opening, distance_transform_edt, label

from tourney.arena.importing.ground import CELL, NONE, Ground, Mask
from tourney.arena.importing.site import Site
from tourney.arena.importing.source import Role

_WIDEST = 150.0  # of what the floors' borders leave of a gap at a ledge
_CRACK = 48.0  # too thin for a wall
_SPECK = 100.0  # too small for a pillar
_ROOM = 300.0
_SAME_LEVEL = 80.0
_BLOCK = np.ones((3, 3))


def open_ledges(site: Site) -> None:
    """Carries floors on into the gaps that are not walls. Leaves the ground sorted."""
    ground = site.ground
    ground.sort()
    for point in sorted(site.off_mesh):
        if site.role(point) is not Role.JUMP and len(ground.floors(site.places[point])) == 1:
            # With nothing above or below either, the mesh has lost a whole floor.
            room, (window, distance) = (
                np.zeros(ground.z.shape[1:], bool),
                ground.around((site.places[point][:2],), _ROOM),
            )
            room[window] = distance < NONE
            _extend(ground, room & _rock(ground), np.array(ground.cell(site.places[point]))[:, None, None])
    rock = _rock(ground)
    gaps, lower = _gaps(ground, rock)
    _extend(ground, gaps & binary_opening(gaps | ~rock, _BLOCK), lower)

    rock = _rock(ground)
    parts = label(rock)[0]
    small = (np.bincount(parts.ravel()) < (_SPECK / CELL) ** 2)[parts]
    specks = rock & (small | ~binary_opening(rock, _BLOCK, border_value=1))
    _extend(ground, specks, distance_transform_edt(rock, return_distances=False, return_indices=True))


def _rock(ground: Ground) -> Mask:
    return ground.z[0] == NONE


def _extend(ground: Ground, cells: Mask, sources: NDArray[np.int64]) -> None:
    """Gives each of these cells the lowest floor of its source, which is a column and a row."""
    columns, rows = np.nonzero(cells)
    plane = ground.plane[0][tuple(np.broadcast_to(sources, (2, *cells.shape))[:, cells])]
    a, b, c = np.array(list(ground.planes))[plane].T
    ground.z[0][cells], ground.plane[0][cells] = a * ground.xs[columns] + b * ground.ys[rows] + c, plane


def _gaps(ground: Ground, rock: Mask) -> tuple[Mask, NDArray[np.int64]]:
    """A narrow gap between two levels is a ledge; on one level it is a wall. Gives also the cell on its lower side."""
    near = rock & (distance_transform_edt(rock) * CELL <= _WIDEST)
    cells = np.array(np.nonzero(near))
    narrowest, lower = np.full(cells.shape[1], np.inf), cells.copy()
    for way in np.array([(1, 0), (0, 1), (1, 1), (1, -1)])[..., None]:
        step = CELL * math.hypot(*way.ravel())
        ends, width = [], np.full(cells.shape[1], -step)
        for sign in (1, -1):
            end, steps = cells.copy(), np.full(cells.shape[1], np.inf)
            for count in range(int(_WIDEST / step), 0, -1):
                at = (cells + sign * count * way) % np.array(rock.shape)[:, None]
                found = ~rock[at[0], at[1]]
                end[:, found], steps[found] = at[:, found], count
            ends.append(end)
            width += steps * step
        one, other = (ground.z[:, end[0], end[1]] for end in ends)
        shared = ((np.abs(one[:, None] - other[None]) < _SAME_LEVEL) & (one[:, None] < NONE)).any(axis=(0, 1))
        better = (width <= np.where(shared, _CRACK, _WIDEST)) & (width < narrowest)
        narrowest[better] = width[better]
        lower[:, better] = np.where(one[0] < other[0], ends[0], ends[1])[:, better]
    gaps, sources = np.zeros_like(rock), np.zeros((2, *rock.shape), int)
    gaps[near], sources[:, near] = narrowest < np.inf, lower
    return gaps, sources
