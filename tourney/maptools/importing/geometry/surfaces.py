"""Turns a navmesh's polygons, which are neither flat nor exact, into tiles that lie in a few shared planes."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tourney.arena.maps.model import Place, Plane
from tourney.arena.maps.polygons import (
    Outline,
    area,
    flat,
    height,
    hull,
    inward,
    middle,
    opposite,
    raised,
    sides,
    where_positive,
)
from tourney.maptools.importing.source import Mesh

_STEEPEST = 0.95
SUNK, RAISED = 110.0, 90.0  # how far the mesh may pass under or over a point's feet
RAMP = 0.8  # the steepest slope of our own making
_HOVER = 7.0  # the mesh's heights were rounded up to voxels of twice this
_OFF_PLANE = 14.5
_WORTH_BENDING, _SHORTEST = 20.0, 48.0

Corners = NDArray[np.float64]


@frozen
class Tile:
    """A flat, convex piece of the mesh."""

    outline: Outline
    plane: Plane
    island: int  # the same for all tiles that the mesh joins


def tiles_of(mesh: Mesh) -> list[Tile]:
    vertices = np.array(mesh.vertices) - (0, 0, _HOVER)
    pieces = [piece for polygon in mesh.polygons for piece in _flat_pieces(vertices, polygon)]
    outlines = [hull((x, y) for x, y, _ in vertices[list(piece)].tolist()) for piece in pieces]
    at_vertex = defaultdict(list)
    for number, piece in enumerate(pieces):
        for vertex in piece:
            at_vertex[mesh.vertices[vertex]].append(number)
    beside = [sorted({other for vertex in piece for other in at_vertex[mesh.vertices[vertex]]}) for piece in pieces]

    planes: dict[int, Plane] = {}
    islands: dict[int, int] = {}
    for seed in sorted(range(len(pieces)), key=lambda number: -area(outlines[number])):
        plane, waiting = _fit(vertices[list(pieces[seed])]), [seed]
        while waiting:
            number = waiting.pop()
            if number not in planes and (number == seed or _error(vertices[list(pieces[number])], plane) < _OFF_PLANE):
                planes[number] = plane
                waiting += beside[number]
        waiting = [seed]
        while waiting:
            if (number := waiting.pop()) not in islands:
                islands[number] = seed
                waiting += beside[number]
    return [Tile(outline, planes[number], islands[number]) for number, outline in enumerate(outlines) if outline]


def bent_to(tiles: list[Tile], feet: list[Place]) -> list[Tile]:
    """A mesh makes one slope of stairs and their landings. The points that stand on it show its true course."""
    spots, slopes = np.array(feet), defaultdict(list)
    for tile in tiles:
        slopes[tile.plane].append(tile)
    return [piece for plane, slope in slopes.items() for piece in _bent(slope, plane, spots)]


def _bent(slope: list[Tile], plane: Plane, spots: Corners) -> list[Tile]:
    steepness = math.hypot(*plane[:2])
    on_it = spots[np.any([stand_on(tile, spots, 0.0) for tile in slope], axis=0)].tolist()
    heights = [height(plane, corner) for tile in slope for corner in tile.outline]
    # Each knot holds a height in the plane, and the height that it should be.
    knots = [(min(heights), min(heights)), (max(heights), max(heights))]
    for x, y, z in sorted(on_it, key=lambda spot: -abs(spot[2] - height(plane, spot[:2]))) if steepness > 0.05 else ():
        old, new = height(plane, (x, y)), min(max(z, knots[0][1]), knots[-1][1])
        at = min(max(bisect(knots, (old,)), 1), len(knots) - 1)
        (low, new_low), (high, new_high) = knots[at - 1 : at + 1]
        so_far = np.interp(old, (low, high), (new_low, new_high))
        if min(old - low, high - old) > _SHORTEST * steepness and abs(new - so_far) > _WORTH_BENDING:
            most = RAMP / steepness
            new = min(max(new, new_low, new_high - most * (high - old)), new_high, new_low + most * (old - low))
            knots.insert(at, (old, new))
    if len(knots) == 2 or steepness > RAMP:
        return slope
    pieces = []
    for (low, new_low), (high, new_high) in pairwise(knots):
        share = (new_high - new_low) / (high - low)
        x, y = middle(slope[0].outline)
        bent = plane_through(
            (x, y, new_low + (height(plane, (x, y)) - low) * share), plane[0] * share, plane[1] * share
        )
        for tile in slope:
            if outline := hull(where_positive(tile.outline, raised(plane, -low), raised(opposite(plane), high))):
                pieces.append(Tile(outline, bent, tile.island))
    return pieces


def stand_on(tile: Tile, spots: Corners, reach: float) -> NDArray[np.bool_]:
    """Which of these places stand on the tile, or within `reach` of it."""
    corners = np.array(tile.outline)
    limits = np.array([inward(*side) for side in sides(tile.outline)])
    inside = (spots[:, :2] @ limits[:, :2].T + limits[:, 2]).min(axis=1) >= -reach
    near = ((corners.min(axis=0) - reach <= spots[:, :2]) & (spots[:, :2] <= corners.max(axis=0) + reach)).all(axis=1)
    over = spots[:, 2] - spots[:, :2] @ tile.plane[:2] - tile.plane[2]
    return inside & near & (over > -RAISED) & (over < SUNK)


def _flat_pieces(vertices: Corners, polygon: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Cuts a warped polygon along the diagonals that leave the gentlest slopes."""

    def fault(piece: tuple[int, ...]) -> float:
        corners = vertices[list(piece)]
        plane = _fit(corners)
        return _error(corners, plane) + 30 * math.hypot(*plane[:2])

    corners, count = vertices[list(polygon)], len(polygon)
    if count == 3 or _error(corners, _fit(corners)) < _OFF_PLANE:
        yield polygon
        return
    diagonals = [(one, other) for one in range(count) for other in range(one + 2, count - (one == 0))]
    cuts = [(polygon[one : other + 1], polygon[other:] + polygon[: one + 1]) for one, other in diagonals]
    for half in min(cuts, key=lambda halves: round(sum(map(fault, halves)), 3)):
        yield from _flat_pieces(vertices, half)


def _fit(corners: Corners) -> Plane:
    if np.ptp(corners[:, 2]) < _OFF_PLANE:
        return flat(float(round(np.median(corners[:, 2]))))
    centre = corners.mean(axis=0)
    a, b = np.linalg.lstsq(corners[:, :2] - centre[:2], corners[:, 2] - centre[2], rcond=1e-6)[0].tolist()
    return plane_through(tuple(centre.tolist()), a, b)


def plane_through(place: Place, a: float, b: float) -> Plane:
    """The plane with these slopes, or as near to them as can be walked, in few digits."""
    share = _STEEPEST / max(math.hypot(a, b), _STEEPEST)
    a, b = round(a * share, 4) + 0.0, round(b * share, 4) + 0.0
    return a, b, round(place[2] - a * place[0] - b * place[1], 1) + 0.0


def _error(corners: Corners, plane: Plane) -> float:
    return float(np.abs(corners[:, :2] @ plane[:2] + plane[2] - corners[:, 2]).max())
