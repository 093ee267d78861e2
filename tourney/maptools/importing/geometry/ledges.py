"""Tells ledges from walls. The mesh stops short of both, so either shows only as a gap between two floors."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_opening, distance_transform_edt, grey_opening, label

from tourney.arena.maps.real_points import JUMP_ROLES
from tourney.maptools.importing.geometry.grid import CELL, NONE, FloorGrid, Mask
from tourney.maptools.importing.geometry.layout import FloorLayout

_WIDEST = 150.0  # of what the floors' borders leave of a gap at a ledge
_CRACK = 48.0  # too thin for a wall
_SPECK = 100.0  # too small for a pillar
_STILT, _TALL = 80.0, 240.0  # too thin for a pillar under a floor this high
_ROOM = 300.0  # round a point that the mesh lacks
_SAME_LEVEL = 80.0
_BLOCK = np.ones((3, 3))


def open_ledges(layout: FloorLayout) -> None:
    """Extends floors into the gaps that are not walls. Leaves the grid sorted."""
    grid = layout.grid
    grid.sort()
    for point in sorted(layout.off_mesh):
        place = layout.places[point]
        if layout.role(point) not in JUMP_ROLES and len(grid.floors(place)) == 1:
            # With nothing above or below either, the mesh has lost a whole floor.
            room, (window, distance) = np.zeros_like(_rock(grid)), grid.around((place[:2],), _ROOM)
            room[window] = distance < NONE
            grid.underlay(room & _rock(grid), np.full(room.shape, grid.plane[0][grid.cell(place)]))
    rock = _rock(grid)
    gaps, lower = _gaps(grid, rock)
    grid.underlay(gaps & binary_opening(gaps | ~rock, _BLOCK), grid.plane[0][tuple(lower)])
    _clear_specks(grid)


def _rock(grid: FloorGrid) -> Mask:
    return grid.z[0] == NONE


def _clear_specks(grid: FloorGrid) -> None:
    """Takes away the rock that is too slight to be a wall or a pillar, in the open and then under higher floors."""
    rock = _rock(grid)
    parts = label(rock)[0]
    small = (np.bincount(parts.ravel()) < (_SPECK / CELL) ** 2)[parts]
    nearest = distance_transform_edt(rock, return_distances=False, return_indices=True)
    grid.underlay(rock & (small | ~binary_opening(rock, _BLOCK, border_value=1)), grid.plane[0][tuple(nearest)])

    # Each cell's height and plane as one number, so that the filter which picks a height says its plane too.
    count = len(grid.planes)
    keys = np.round(grid.z[0]).astype(np.int64) * count + grid.plane[0]
    heights, planes = np.divmod(grey_opening(keys, int(_STILT / CELL)), count)
    grid.underlay(~_rock(grid) & (grid.z[0] - heights > _TALL), planes)


def _gaps(grid: FloorGrid, rock: Mask) -> tuple[Mask, NDArray[np.int64]]:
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
        one, other = (grid.z[:, end[0], end[1]] for end in ends)
        shared = ((np.abs(one[:, None] - other[None]) < _SAME_LEVEL) & (one[:, None] < NONE)).any(axis=(0, 1))
        better = (width <= np.where(shared, _CRACK, _WIDEST)) & (width < narrowest)
        narrowest[better] = width[better]
        lower[:, better] = np.where(one[0] < other[0], ends[0], ends[1])[:, better]
    gaps, sources = np.zeros_like(rock), np.zeros((2, *rock.shape), int)
    gaps[near], sources[:, near] = narrowest < np.inf, lower
    return gaps, sources
