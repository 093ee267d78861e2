"""Constructive solid geometry: cuts solids out of one another, and joins the pieces up again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import evolve

from tourney.arena.maps.model import Plane, Solid
from tourney.arena.maps.polygons import Outline, area, height, hull, inward, minus, opposite, raised, sides
from tourney.arena.maps.polygons import where_positive as clip

Bounds = tuple[float, float, float, float, float, float]  # lowest x, y, z, then highest


def bounds(solid: Solid) -> Bounds:
    return _bounds(solid.outline, solid.bottom, solid.top)


@lru_cache(maxsize=8192)
def _bounds(outline: Outline, bottom: Plane, top: Plane) -> Bounds:
    xs, ys = zip(*outline, strict=True)
    lowest, highest = min(height(bottom, p) for p in outline), max(height(top, p) for p in outline)
    return min(xs), min(ys), lowest, max(xs), max(ys), highest


def are_near(a: Bounds, b: Bounds, margin: float = 0.0) -> bool:
    return (
        a[0] < b[3] + margin
        and b[0] < a[3] + margin
        and a[1] < b[4] + margin
        and b[1] < a[4] + margin
        and a[2] < b[5] + margin
        and b[2] < a[5] + margin
    )


def shared_outline(solid: Solid, other: Solid, margin: float = 0.0) -> Outline:
    """Seen from above, the part of `solid` that comes within `margin` of `other`."""
    limits = [inward(*side) for side in sides(other.outline)]
    limits += [minus(solid.top, other.bottom), minus(other.top, solid.bottom)]
    return clip(solid.outline, *(raised(limit, margin) for limit in limits))


def subtract(solid: Solid, hole: Solid, below: str | None = None, above: str | None = None) -> list[Solid]:
    """What is left of `solid`. The pieces below and above the hole may be given materials of their own."""
    shared = shared_outline(solid, hole)
    if not shared:
        return [solid]
    pieces, rest = [], solid.outline
    # Cutting along the longest sides first leaves fewer slivers.
    borders = sorted(sides(hull(shared)), key=lambda s: -round(abs(s[0][0] - s[1][0]) + abs(s[0][1] - s[1][1])))
    if not borders:
        return [solid]
    for side in borders:
        inside = inward(*side)
        pieces.append(evolve(solid, outline=clip(rest, opposite(inside))))
        rest = clip(rest, inside)
    under, over = clip(rest, minus(hole.bottom, solid.bottom)), clip(rest, minus(solid.top, hole.top))
    pieces.append(Solid(under, solid.bottom, hole.bottom, below or solid.material))
    pieces.append(Solid(over, hole.top, solid.top, above or solid.material))
    return [piece for piece in pieces if piece.outline]


def subtract_all(solid: Solid, holes: Iterable[Solid]) -> list[Solid]:
    pieces = [solid]
    for hole in holes:
        pieces = [rest for piece in pieces for rest in subtract(piece, hole)]
    return pieces


def merge(solids: Sequence[Solid]) -> list[Solid]:
    """Joins neighbours that are alike, side by side or one on the other, wherever the result is convex."""
    while True:
        merged = _stack(_side_by_side(solids))
        if len(merged) == len(solids):
            return merged
        solids = merged


def _key(plane: Plane) -> Plane:
    return round(plane[0], 6), round(plane[1], 6), round(plane[2], 2)


def _side_by_side(solids: Iterable[Solid]) -> list[Solid]:
    groups: dict[object, list[tuple[Solid, Bounds]]] = defaultdict(list)
    for solid in solids:
        group, own = groups[_key(solid.bottom), _key(solid.top), solid.material], bounds(solid)
        for index, (other, others) in enumerate(group):
            if are_near(own, others, 0.01):
                both = hull(solid.outline + other.outline)
                if both and abs(area(both) - area(solid.outline) - area(other.outline)) < 0.5:
                    solid = evolve(solid, outline=both)
                    del group[index]
                    break
        group.append((solid, bounds(solid)))
    return [solid for group in groups.values() for solid, _ in group]


def _stack(solids: Iterable[Solid]) -> list[Solid]:
    groups: dict[object, list[Solid]] = defaultdict(list)
    for solid in solids:
        group = groups[frozenset((round(x, 2), round(y, 2)) for x, y in solid.outline), solid.material]
        for index, other in enumerate(group):
            lower, upper = (solid, other) if _key(solid.top) == _key(other.bottom) else (other, solid)
            if _key(lower.top) == _key(upper.bottom):
                group[index] = evolve(lower, top=upper.top)
                break
        else:
            group.append(solid)
    return [solid for group in groups.values() for solid in group]
