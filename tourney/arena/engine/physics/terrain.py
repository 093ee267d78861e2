"""A map's solids as arrays, filed in a grid so that a query looks only at those nearby."""

import math

import numpy as np
from attrs import frozen

from tourney.arena.engine.jit.array_struct import ArrayStruct
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array, record_type
from tourney.arena.maps.model import Map, Solid

CELL = 256.0
_ROUNDING = 1e-3
_MARGIN = 32.0  # more than a body's radius, so a body needs only the cell that its centre is in

_GRID = record_type(reals="x y lowest", integers="columns rows")
_SOLID = record_type(
    reals="""
        west east south north lowest highest
        top_a top_b top_c top_slope bottom_a bottom_b bottom_c bottom_slope
    """,
    integers="first_side end_side",
)
_SIDE = record_type(reals="x y normal_x normal_y length")
_PAD = record_type(reals="x y z vx vy vz")
# `rise` is how far its `top` went up in the last tick.
_LIFT = record_type(reals="x y low high seconds wait top rise", integers="solid called_tick")
_LONG_AGO = -1_000_000


@frozen(eq=False, slots=False)
class Terrain(ArrayStruct):
    """A map's solids, jump pads and lifts, in the form that compiled code reads."""

    grid: Array
    solids: Array
    sides: Array
    cells: Array  # cell n holds the solids cells[cells[n]:cells[n + 1]]
    pads: Array
    lifts: Array  # each is also one of the last solids


def build_terrain(level: Map) -> Terrain:
    solids: list[tuple[float, ...]] = []
    sides: list[tuple[float, ...]] = []
    shapes = (*level.solids, *(lift.solid for lift in level.lifts))
    for solid in shapes:
        corners = solid.outline
        solids.append((*_extent(solid), len(sides), len(sides) + len(corners)))
        for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True):
            size = math.hypot(next_x - x, next_y - y)
            sides.append((x, y, (next_y - y) / size, (x - next_x) / size, size))
    solid_rows = np.array(solids, _SOLID)

    outlines = [np.array(solid.outline) for solid in shapes]
    lows = np.array([outline.min(axis=0) for outline in outlines]) - _MARGIN
    highs = np.array([outline.max(axis=0) for outline in outlines]) + _MARGIN
    origin = lows.min(axis=0)
    firsts, lasts = ((lows - origin) // CELL).astype(int), ((highs - origin) // CELL).astype(int)
    columns, rows = lasts.max(axis=0) + 1
    members: list[list[int]] = [[] for _ in range(columns * rows)]
    for index, (first, last) in enumerate(zip(firsts, lasts, strict=True)):
        for row in range(first[1], last[1] + 1):
            for column in range(first[0], last[0] + 1):
                members[row * columns + column].append(index)
    offsets = np.cumsum([len(members) + 1, *map(len, members)])
    lifts = [
        (*lift.place[:2], lift.low, lift.high, lift.seconds, lift.wait, lift.low, 0.0, number, _LONG_AGO)
        for number, lift in enumerate(level.lifts, len(level.solids))
    ]
    return Terrain(
        grid=np.array([(*origin, solid_rows["lowest"].min(), columns, rows)], _GRID),
        solids=solid_rows,
        sides=np.array(sides, _SIDE),
        cells=np.array([*offsets, *(index for cell in members for index in cell)], np.int32),
        pads=np.array([(*pad.place, *pad.velocity) for pad in level.pads], _PAD),
        lifts=np.array(lifts, _LIFT),
    )


def _extent(solid: Solid) -> tuple[float, ...]:
    top, bottom = solid.top, solid.bottom
    lowest = min(bottom[0] * x + bottom[1] * y + bottom[2] for x, y in solid.outline)
    highest = max(top[0] * x + top[1] * y + top[2] for x, y in solid.outline)
    xs, ys = zip(*solid.outline, strict=True)
    box = min(xs) - _ROUNDING, max(xs) + _ROUNDING, min(ys) - _ROUNDING, max(ys) + _ROUNDING, lowest, highest
    return *box, *top, math.hypot(*top[:2]), *bottom, math.hypot(*bottom[:2])


@inner
def nearby(terrain: Terrain, x: float, y: float) -> tuple[int, int]:
    """The range of `cells` that lists the solids around a point; empty outside the map."""
    grid = terrain.grid[0]
    column, row = math.floor((x - grid.x) / CELL), math.floor((y - grid.y) / CELL)
    if not (0 <= column < grid.columns and 0 <= row < grid.rows):
        return 0, 0
    cell = row * grid.columns + column
    return terrain.cells[cell], terrain.cells[cell + 1]
