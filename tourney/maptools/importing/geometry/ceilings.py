"""Guesses the ceilings, of which a navmesh says nothing: low over passages, and open over halls and links."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import maximum_filter, maximum_filter1d, minimum_filter1d

from tourney.arena.maps.real_points import JUMP_ROLES, PointRole
from tourney.maptools.importing.geometry.grid import CELL, NONE, Grid, Mask
from tourney.maptools.importing.geometry.layout import LEVEL, FloorLayout

HEADROOM = 208.0  # over a passage, at the least
_HALL = 580.0  # the width of the narrowest hall
_MEASURED_AT = 200.0  # the height over a floor at which its room's width is taken
_STAIRWELL = 500.0
_OVER_TOP = 384.0
_BESIDE_LINK, _BESIDE_LEAP = 112.0, 240.0
_LEAP = 700.0


def ceilings_of(layout: FloorLayout) -> Grid:
    """The ceiling over each floor. The grid must be sorted."""
    grid = layout.grid
    limit, laid = grid.undersides(), grid.z < NONE
    sky = _rounded_up(grid.z[laid].max() + _OVER_TOP)
    # A slope has the ceiling of its upper end.
    tops = np.full(len(grid.planes), -NONE)
    np.maximum.at(tops, grid.plane[laid], grid.z[laid])
    level = np.where(laid, np.minimum(tops[grid.plane], grid.z + _STAIRWELL), NONE)
    measured_at, low = _rounded_up(level + _MEASURED_AT), np.zeros_like(laid)
    for height in np.unique(measured_at[laid]):
        low |= (measured_at == height) & ~_halls(grid.z[0] < height)
    ceilings = np.minimum(limit, np.where(low, _rounded_up(level + HEADROOM), sky))
    _clear_links(layout, ceilings, limit)
    return np.where(limit - ceilings < LEVEL, limit, np.minimum(ceilings, sky))


def _halls(air: Mask) -> Mask:
    """Where no walls face one another across less than a hall's width."""
    size = int(_HALL / CELL) | 1
    along_x, along_y = (maximum_filter1d(minimum_filter1d(air, size, axis), size, axis) for axis in (0, 1))
    return maximum_filter(along_x & along_y, 5)


def _rounded_up(height: ArrayLike) -> Grid:
    return np.ceil(np.asarray(height, np.float32) / np.float32(LEVEL)) * np.float32(LEVEL)


def _clear_links(layout: FloorLayout, ceilings: Grid, limit: Grid) -> None:
    grid, places = layout.grid, layout.places
    ways = layout.pairs() | {(lift, upper) for lift, exits in layout.lifts.items() for upper in exits}
    if not layout.source.links:
        # A jump spot is there to be jumped to, from somewhere near.
        for spot in layout.points(*JUMP_ROLES):
            ways |= {(spot, other) for other, place in enumerate(places) if math.dist(place, places[spot]) < _LEAP}
    for a, b in ways:
        low, high = sorted((places[a][2], places[b][2]))
        roles = {layout.role(a), layout.role(b)}
        thrown = bool(roles & {PointRole.LIFT, PointRole.PAD})
        reach = _BESIDE_LEAP if thrown or JUMP_ROLES.intersection(roles) else _BESIDE_LINK
        window, distance = grid.around((places[a][:2], places[b][:2]), reach)
        at = (slice(None), *window)
        under = (distance < NONE) & (grid.z[at] < high + LEVEL) & (limit[at] > low + LEVEL)
        wanted = np.minimum(limit[at], _rounded_up(high + HEADROOM + 2 * LEVEL * thrown))
        ceilings[at][under] = np.maximum(ceilings[at], wanted)[under]
