"""Turns a blueprint's rooms and blocks into convex prisms."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tourney.arena.maps import polygons
from tourney.arena.maps.model import Place, Plane, Solid
from tourney.arena.maps.polygons import Outline, Point, flat, height, inward, minus, opposite, raised, where_positive
from tourney.arena.maps.validation import MAX_EXTENT, check_outline
from tourney.errors import InputError
from tourney.gamedata.physics import STEEPEST_SLOPE
from tourney.maptools.blueprints.blueprint import Block, Room, Shape
from tourney.maptools.blueprints.symmetry import Symmetry

_STAIR_RISE = 16.0


class _Patch(NamedTuple):
    """A convex piece of a shape, and the plane of its floor or top."""

    outline: Outline
    level: Plane
    walls: list[Plane]  # the sides that a vault springs from


def room_prisms(room: Room) -> list[Solid]:
    """The air of a room. Each prism has the material of the floor under it."""
    prisms = []
    for outline, floor, walls in _patches(room, room.floor):
        eaves = flat(room.ceiling) if room.ceiling is not None else raised(floor, room.height or 0)
        _check_depth(outline, floor, eaves, "the ceiling is not above the floor")
        roofs = [raised(eaves, room.vault or 0)]
        if room.vault:
            roofs += [minus(eaves, opposite(wall)) for wall in walls]
        for roof in roofs:
            if part := where_positive(outline, *(minus(other, roof) for other in roofs if other is not roof)):
                prisms.append(Solid(part, floor, roof, "ramp" if _slopes(floor) else "floor"))
    return prisms


def block_prisms(block: Block) -> list[Solid]:
    prisms = []
    for outline, top, _ in _patches(block, block.top):
        usual = "ramp" if _slopes(top) else "deck" if block.thickness else "floor"
        bottom = flat(block.bottom) if block.bottom is not None else raised(top, -(block.thickness or 0))
        _check_depth(outline, bottom, top, "the top is not above the bottom")
        treads = _treads(outline, top) if block.stairs and _slopes(top) else [(outline, top)]
        prisms += [Solid(part, bottom, level, block.material or usual) for part, level in treads]
    return prisms


def outline_of(shape: Shape) -> Outline:
    """Of a shape that is one piece."""
    return _patches(shape, 0)[0].outline


def _slopes(plane: Plane) -> bool:
    return bool(plane[0] or plane[1])


def _check_depth(outline: Outline, bottom: Plane, top: Plane, error_text: str) -> None:
    depths = [height(minus(top, bottom), corner) for corner in outline]
    if min(depths) < -1e-6 or max(depths) <= 0:
        raise InputError(error_text)


def _treads(outline: Outline, slope: Plane) -> Iterator[tuple[Outline, Plane]]:
    heights = [height(slope, corner) for corner in outline]
    low, rise = min(heights), max(heights) - min(heights)
    count = math.ceil(rise / _STAIR_RISE - 1e-6)
    for foot, head in pairwise(low + rise * step / count for step in range(count + 1)):
        yield where_positive(outline, raised(slope, -foot), minus(flat(head), slope)), flat(head)


def _patches(shape: Shape, level: float | None) -> list[_Patch]:
    points = [*(shape.outline or ()), *(shape.path or ()), shape.box or (), shape.circle or ()]
    if any(abs(number) > MAX_EXTENT for point in points for number in point):
        raise InputError(f"coordinates must be between -{MAX_EXTENT:,} and {MAX_EXTENT:,}")
    if shape.path:
        return _along(shape.path, shape.width or 0)
    outline, plane = _outline(shape), flat(level or 0)
    walls = [inward(*side) for side in polygons.sides(outline)]
    if shape.width is None:
        return [_Patch(outline, plane, walls)]
    ring = []
    for wall in walls:
        inner = minus(flat(shape.width), wall)
        nearest = [minus(other, wall) for other in walls if other is not wall]
        ring.append(_Patch(where_positive(outline, inner, *nearest), plane, [wall, inner]))
    return ring


def _outline(shape: Shape) -> Outline:
    corners = shape.outline or ()
    if shape.box:
        (x0, x1), (y0, y1), cut = sorted(shape.box[::2]), sorted(shape.box[1::2]), shape.chamfer or 0
        if 2 * cut > min(x1 - x0, y1 - y0):
            raise InputError("the chamfer is over half the box's width")
        across = [(x, y) for x in (x0, x1) for y in (y0 + cut, y1 - cut)]
        corners = polygons.hull(across + [(x, y) for x in (x0 + cut, x1 - cut) for y in (y0, y1)])
    elif shape.circle:
        (x, y, radius), count = shape.circle, shape.sides or 8
        corner = (radius, radius * math.tan(math.pi / count))
        spokes = [Symmetry(360 * index / count).point(corner) for index in range(count)]
        corners = tuple((x + dx, y + dy) for dx, dy in spokes) if radius > 0 else ()
    if not corners or abs(polygons.area(corners)) < 1:
        raise InputError("the shape has no area")
    corners = corners if polygons.area(corners) > 0 else corners[::-1]
    check_outline(corners)
    x, y = polygons.middle(corners)
    spokes = [Symmetry(shape.turn).point((corner[0] - x, corner[1] - y)) for corner in corners]
    return polygons.hull((x + dx, y + dy) for dx, dy in spokes)


def _along(path: tuple[Place, ...], width: float) -> list[_Patch]:
    """A strip for each leg of the path, and a level landing at each bend."""
    half, legs = width / 2, list(pairwise(path))
    if any(math.dist(start[:2], end[:2]) < 1 for start, end in legs):
        raise InputError("two points of the path are in the same spot, seen from above")
    headings = [math.atan2(end[1] - start[1], end[0] - start[0]) for start, end in legs]
    bends = [0.0, *(math.remainder(after - before, math.tau) for before, after in pairwise(headings)), 0.0]
    insets = [half * abs(math.tan(bend / 2)) for bend in bends]

    def beside(point: Place, heading: float, ahead: float, aside: float) -> Point:
        dx, dy = Symmetry(math.degrees(heading)).point((ahead, aside))
        return point[0] + dx, point[1] + dy

    patches = []
    for index, ((start, end), heading) in enumerate(zip(legs, headings, strict=True)):
        near, far = insets[index], math.dist(start[:2], end[:2]) - insets[index + 1]
        if far - near < 1:
            raise InputError(f"leg {index + 1} of the path is too short for its width and bends")
        slope = (end[2] - start[2]) / (far - near)
        if abs(slope) > STEEPEST_SLOPE:
            raise InputError(f"leg {index + 1} of the path is too steep: it rises {abs(slope):.2f} a unit")
        a, b = Symmetry(math.degrees(heading)).point((slope, 0))
        level = (a, b, start[2] - height((a, b, 0), beside(start, heading, near, 0)))
        strip = tuple(
            beside(start, heading, *spot) for spot in ((near, -half), (far, -half), (far, half), (near, half))
        )
        patches.append(_Patch(strip, level, [inward(*strip[:2]), inward(*strip[2:])]))
        if (inset := insets[index + 1]) > 0.01:
            mitre = beside(end, heading, inset, -math.copysign(half, bends[index + 1]))
            onward = [beside(end, headings[index + 1], inset, aside) for aside in (-half, half)]
            landing = polygons.hull([*strip[1:3], mitre, *onward])
            outer = [side for side in polygons.sides(landing) if min(math.dist(p, mitre) for p in side) < 0.01]
            patches.append(_Patch(landing, flat(end[2]), [inward(*side) for side in outer]))
    return patches
