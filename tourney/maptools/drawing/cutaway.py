"""A map with its rock taken away: the bare floors, and a view of them from a corner."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from tourney.arena.engine.physics.rays import trace
from tourney.arena.engine.physics.terrain import Terrain
from tourney.arena.maps.model import Map, Place, Solid
from tourney.arena.maps.polygons import Point, flat, height, inward, middle, raised, sides
from tourney.gamedata.physics import STEP_HEIGHT
from tourney.maptools.blueprints.csg import are_near, bounds, subtract_all
from tourney.maptools.navigation.floor_samples import SPACING, Cell, place_of

Floats = NDArray[np.float64]
Face = tuple[list[Place], float]  # its corners, and how brightly it is lit

_SLAB = 32.0
_PILLAR_HEIGHT = 160.0
_DEEPEST = 2000.0
_TURN, _TILT = math.radians(32), math.radians(42)
_RIGHT = np.array([math.cos(_TURN), -math.sin(_TURN), 0])
_DOWN = np.array([math.sin(_TURN) * math.sin(_TILT), math.cos(_TURN) * math.sin(_TILT), -math.cos(_TILT)])
_NEAR = np.array([math.sin(_TURN) * math.cos(_TILT), math.cos(_TURN) * math.cos(_TILT), math.sin(_TILT)])


def bare_floors(level: Map, cells: Iterable[Cell]) -> list[Solid]:
    """The parts of solids whose tops are open to the air and in play."""
    heights = defaultdict(list)
    for cell in cells:
        heights[cell[:2]].append(place_of(cell)[2])

    def in_play(piece: Solid) -> bool:
        x, y = middle(piece.outline)
        column, row, z = round(x / SPACING), round(y / SPACING), height(piece.top, (x, y))
        around = (heights.get((column + dx, row + dy), ()) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return any(abs(floor - z) <= STEP_HEIGHT + SPACING for floors in around for floor in floors)

    boxes = np.array([bounds(solid) for solid in level.solids])
    floors: list[Solid] = []
    for solid in level.solids:
        film = evolve(solid, bottom=raised(solid.top, 1), top=raised(solid.top, 1.01))
        own = np.array(bounds(film))
        near = np.flatnonzero(((boxes[:, :3] < own[3:]) & (boxes[:, 3:] > own[:3])).all(axis=1))
        pieces = subtract_all(film, (level.solids[index] for index in near))
        floors += filter(in_play, (evolve(solid, outline=piece.outline) for piece in pieces))
    return floors


def shortened_pillars(level: Map) -> list[Solid]:
    """The pillars, cut short so as not to hide what is behind them."""
    pieces = [(solid, bounds(solid)) for solid in level.solids if solid.material == "pillar"]
    return [
        evolve(solid, top=flat(min(own[5], own[2] + _PILLAR_HEIGHT)))
        for solid, own in pieces
        if not any(other[2] < own[2] - 1 and are_near(own, other, 1) for _, other in pieces)
    ]


def project(places: Iterable[Place]) -> Floats:
    """For each place: how far right and down it is in the view, and how near."""
    return np.array(list(places), float).reshape(-1, 3) @ np.array([_RIGHT, _DOWN, _NEAR]).T


class CornerView:
    """The floors drawn with a depth buffer, which gets bridges and ramps right where sorting them would not."""

    def __init__(self, floors: list[Solid], terrain: Terrain, pixels: int) -> None:
        faces = [face for floor in floors for face in _faces(floor, terrain)]
        corners = project(corner for face, _ in faces for corner in face)[:, :2]
        self._origin, far = corners.min(axis=0) - _SLAB, corners.max(axis=0) + _SLAB
        self._scale = pixels / (far - self._origin).max()
        columns, rows = ((far - self._origin) * self._scale).astype(int) + 2
        self.extent = (self._origin[0], far[0], far[1], self._origin[1])
        self._nearness, self.light = np.full((rows, columns), -1e9), np.zeros((rows, columns))
        for face, light in faces:
            self._fill(project(face), light)
        down = (np.arange(rows) / self._scale + self._origin[1])[:, None]
        self.heights = np.where(self.light > 0, down * _DOWN[2] + self._nearness * _NEAR[2], np.nan)
        for axis in (0, 1):
            self.light[abs(np.diff(self._nearness, axis=axis, prepend=-1e9)) > 24 + 4 / self._scale] *= 0.45

    def shows(self, place: Place) -> bool:
        right, down, near = project([place])[0]
        column, row = ((np.array([right, down]) - self._origin) * self._scale).astype(int)
        inside = 0 <= row < self.light.shape[0] and 0 <= column < self.light.shape[1]
        return not inside or bool(self._nearness[row, column] < near + 2 * _SLAB)

    def _fill(self, corners: Floats, light: float) -> None:
        points = (corners[:, :2] - self._origin) * self._scale
        plane, _, rank, _ = np.linalg.lstsq(np.c_[points, np.ones(len(points))], corners[:, 2], rcond=1e-9)
        if rank < 3:
            return
        (left, top), (right, bottom) = points.min(axis=0).astype(int), points.max(axis=0).astype(int) + 1
        ys, xs = np.ogrid[top:bottom, left:right]
        ends = zip(points, np.roll(points, -1, axis=0), strict=True)
        turns = np.array([(x1 - x0) * (ys - y0) - (y1 - y0) * (xs - x0) for (x0, y0), (x1, y1) in ends])
        nearness = plane[0] * xs + plane[1] * ys + plane[2]
        window = np.s_[top:bottom, left:right]
        seen = ((turns >= 0).all(axis=0) | (turns <= 0).all(axis=0)) & (nearness > self._nearness[window])
        self._nearness[window][seen], self.light[window][seen] = nearness[seen], light


def _faces(floor: Solid, terrain: Terrain) -> Iterator[Face]:
    def top(point: Point) -> Place:
        return *point, height(floor.top, point)

    yield [top(corner) for corner in floor.outline], 1.0 - 0.25 * math.hypot(*floor.top[:2])
    for side in (part for whole in sides(floor.outline) for part in _segments(*whole)):
        a, b, _ = inward(*side)
        if a * _NEAR[0] + b * _NEAR[1] < 0:
            foot = _foot(terrain, top(middle(side)), (a, b))
            feet = [(*point, min(foot, top(point)[2] - _SLAB)) for point in side[::-1]]
            yield [*map(top, side), *feet], 0.62 + 0.14 * a


def _segments(start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    """A side in short parts, since what lies beside it changes along its length."""
    count = math.ceil((math.dist(start, end) - 1) / _SLAB)
    return pairwise((x, y) for x, y in np.linspace(start, end, count + 1).tolist())


def _foot(terrain: Terrain, edge: Place, inside: Point) -> float:
    """How far down the side under an edge shows: to the floor beside it, unless it overhangs that or is in rock."""
    (x, y, z), (dx, dy) = edge, inside
    ground = z - _DEEPEST * trace(terrain, (x - dx, y - dy, z + 1), (x - dx, y - dy, z - _DEEPEST))[0]
    if ground > z - _SLAB:
        return math.inf
    overhangs = trace(terrain, (x + dx, y + dy, ground + 2), (x + dx, y + dy, z))[0] > 0
    return math.inf if overhangs else ground - _SLAB / 2
