"""Makes a blueprint's solids: rock, less its rooms, plus its blocks, less its cuts."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from tourney.arena.maps.model import Plane, Solid
from tourney.arena.maps.polygons import flat, height, hull, middle
from tourney.arena.maps.validation import each
from tourney.errors import InputError
from tourney.maptools.blueprints.blueprint import Blueprint
from tourney.maptools.blueprints.csg import are_near, bounds, merge, shared_outline, subtract, subtract_all
from tourney.maptools.blueprints.shapes import block_prisms, room_prisms
from tourney.maptools.blueprints.symmetry import SYMMETRIES

_OUTER_ROCK = 64.0  # the thickness of rock around everything
_HIDDEN = 8.0  # rock farther than this from any air is left out
_MAX_PRISMS = 3000


def build_solids(blueprint: Blueprint) -> tuple[Solid, ...]:
    rooms, cuts = _prisms(blueprint, "rooms", room_prisms), _prisms(blueprint, "cuts", room_prisms)
    blocks = _prisms(blueprint, "blocks", block_prisms)
    if not rooms:
        raise InputError("a blueprint needs at least one room")
    if len(rooms) + len(cuts) + len(blocks) > _MAX_PRISMS:
        raise InputError(f"the shapes and their copies make over {_MAX_PRISMS:,} convex pieces, which is the limit")
    air = [prism for prism, _, _ in rooms + cuts]
    solids = _carve([_rock_around(air)], rooms)
    used = set()
    for block, _, where in blocks:
        own = bounds(block)
        # Solids that overlapped would flicker when drawn.
        pieces = subtract_all(block, (solid for solid in solids if are_near(own, bounds(solid))))
        if pieces := [piece for piece in pieces if _touches(piece, air)]:
            used.add(where)
        solids += merge(pieces)
    for _, _, where in blocks:
        if where not in used:
            raise InputError(f"{where} adds nothing: it lies wholly in rock or in other blocks")
    solids = merge([solid for solid in _carve(solids, cuts) if _touches(solid, air)])
    return tuple(sorted(filter(None, map(_rounded, solids)), key=lambda solid: (solid.material, bounds(solid))))


def _prisms(blueprint: Blueprint, key: str, make: Callable[[Any], list[Solid]]) -> list[tuple[Solid, Any, str]]:
    """Each prism of every copy, with the shape that it comes from and that shape's place in the blueprint."""
    prisms = []
    for number, part in enumerate(blueprint.parts):
        shapes = getattr(part, key)
        made = each(f"parts[{number}].{key}", shapes, make)
        for index, shape in enumerate(shapes):
            where = f"parts[{number}].{key}[{index}]"
            prisms += [
                (symmetry.solid(prism), shape, where) for symmetry in SYMMETRIES[part.copies] for prism in made[index]
            ]
    return prisms


def _rock_around(air: Sequence[Solid]) -> Solid:
    columns = list(zip(*map(bounds, air), strict=True))
    x0, y0, z0 = (round(min(column)) - _OUTER_ROCK for column in columns[:3])
    x1, y1, z1 = (round(max(column)) + _OUTER_ROCK for column in columns[3:])
    return Solid(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), flat(z0), flat(z1), "wall")


def _carve(solids: list[Solid], rooms: list[tuple[Solid, Any, str]]) -> list[Solid]:
    for hole, room, _ in rooms:
        own, kept, pieces = bounds(hole), [], []
        for solid in solids:
            if are_near(own, bounds(solid)):
                above = "sky" if room.sky and solid.material == "wall" else None
                pieces += subtract(solid, hole, hole.material, above)
            else:
                kept.append(solid)
        solids = kept + merge(pieces)
    return merge(solids)


def _touches(solid: Solid, air: Sequence[Solid]) -> bool:
    own = bounds(solid)
    return any(are_near(own, bounds(room), _HIDDEN) and shared_outline(solid, room, _HIDDEN) for room in air)


def _rounded(solid: Solid) -> Solid | None:
    """With few enough digits to read; None if nothing is left of it then."""
    outline = hull(((round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in solid.outline), straight=0.02)
    if not outline:
        return None
    centre = middle(outline)

    def short(plane: Plane) -> Plane:
        a, b = round(plane[0], 6) + 0.0, round(plane[1], 6) + 0.0
        return a, b, round(height(plane, centre) - height((a, b, 0), centre), 3) + 0.0

    solid = evolve(solid, outline=outline, bottom=short(solid.bottom), top=short(solid.top))
    return solid if max(height(solid.top, p) - height(solid.bottom, p) for p in outline) > 0.01 else None
