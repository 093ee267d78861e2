"""Convex outlines seen from above, and the planes over them."""

import math
from collections.abc import Iterable

from tourney.arena.maps.model import Plane

Point = tuple[float, float]
Outline = tuple[Point, ...]

_ON_LINE = 1e-4


def height(plane: Plane, point: Point) -> float:
    return plane[0] * point[0] + plane[1] * point[1] + plane[2]


def flat(z: float) -> Plane:
    return 0.0, 0.0, z


def raised(plane: Plane, rise: float) -> Plane:
    return plane[0], plane[1], plane[2] + rise


def minus(plane: Plane, other: Plane) -> Plane:
    return plane[0] - other[0], plane[1] - other[1], plane[2] - other[2]


def opposite(plane: Plane) -> Plane:
    return -plane[0], -plane[1], -plane[2]


def sides(outline: Outline) -> list[tuple[Point, Point]]:
    return list(zip(outline, outline[1:] + outline[:1], strict=True))


def inward(start: Point, end: Point) -> Plane:
    """The plane whose height is the distance inside this side of an outline."""
    size = math.dist(start, end)
    a, b = (start[1] - end[1]) / size, (end[0] - start[0]) / size
    return a, b, -a * start[0] - b * start[1]


def area(outline: Outline) -> float:
    """Negative if the corners run the wrong way round."""
    return sum(start[0] * end[1] - end[0] * start[1] for start, end in sides(outline)) / 2


def middle(outline: Outline) -> Point:
    return sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline)


def where_positive(outline: Outline, *planes: Plane) -> Outline:
    """The part of an outline over which all these planes are above zero; empty if there is none."""
    for a, b, c in planes:
        heights = [a * x + b * y + c for x, y in outline]
        if not outline or max(heights) <= _ON_LINE:
            return ()
        if min(heights) >= -_ON_LINE:
            continue
        kept = []
        for index, (x, y) in enumerate(outline):
            (last_x, last_y), before, now = outline[index - 1], heights[index - 1], heights[index]
            if min(before, now) < -_ON_LINE and max(before, now) > _ON_LINE:
                share = before / (before - now)
                kept.append((last_x + (x - last_x) * share, last_y + (y - last_y) * share))
            if now >= -_ON_LINE:
                kept.append((x, y))
        outline = tuple(kept)
    return outline


def hull(points: Iterable[Point], straight: float = 1e-3) -> Outline:
    """The convex outline around some points, without corners that stand out by less than `straight`."""

    def bulge(before: Point, corner: Point, after: Point) -> float:
        cross = (corner[0] - before[0]) * (after[1] - before[1]) - (corner[1] - before[1]) * (after[0] - before[0])
        return cross / max(math.dist(before, after), 1e-9)

    ordered = sorted({(round(x, 6), round(y, 6)) for x, y in points})
    corners: list[Point] = []
    for run in (ordered, ordered[::-1]):
        half: list[Point] = []
        for point in run:
            while len(half) > 1 and bulge(half[-2], half[-1], point) <= 0:
                half.pop()
            half.append(point)
        corners += half[:-1]
    for corner in list(corners):
        index = corners.index(corner)
        if bulge(corners[index - 1], corner, corners[(index + 1) % len(corners)]) < straight:
            del corners[index]
    return tuple(corners) if len(corners) > 2 else ()
