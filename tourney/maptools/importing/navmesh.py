"""Reads Pogamut's navmesh file: a line `v x y z` for each vertex, and `p i j k ...` for each convex polygon."""

import math
from pathlib import Path

from tourney.arena.maps.model import Place
from tourney.arena.maps.polygons import area, hull
from tourney.arena.maps.validation import MAX_COORDINATE
from tourney.errors import InputError
from tourney.files.text import read_text
from tourney.maptools.importing.source import Mesh

MAX_BYTES = 2_000_000
MAX_POLYGONS = 5_000
MAX_CORNERS = 12
MAX_AREA = 400_000_000  # of the polygons' bounding boxes together
_DENT = 0.02  # of a convex polygon's area, which rounding may take


def read_navmesh(path: Path) -> Mesh:
    vertices: list[Place] = []
    polygons: dict[int, tuple[int, ...]] = {}
    lines, number = read_text(path, MAX_BYTES).splitlines(), 0
    try:
        for number, line in enumerate(lines, 1):
            match line.partition("#")[0].split():
                case ["v", *words]:
                    vertices.append(_vertex(words))
                case ["p", *words]:
                    polygons[number] = _polygon(words)
                case [_, *_]:
                    raise InputError(f"expected `v x y z` or `p i j k ...`, not {line!r:.40}")
            if len(polygons) > MAX_POLYGONS:
                raise InputError(f"over the limit of {MAX_POLYGONS:,} polygons")
        covered = 0.0
        for number in polygons:
            covered += _box_area(vertices, polygons[number])
            if covered > MAX_AREA:
                raise InputError(f"the polygons so far span over {MAX_AREA:,} square units, which is the limit")
    except InputError as error:
        raise InputError(f"{path}: line {number}: {error}") from None
    if not polygons:
        raise InputError(f"{path} has no polygons: it is cut short, or is no navmesh")
    if unused := len(vertices) - len({vertex for polygon in polygons.values() for vertex in polygon}):
        raise InputError(f"{path} is cut short or damaged: no polygon uses {unused:,} of its vertices")
    return Mesh(tuple(vertices), tuple(polygons.values()))


def _vertex(words: list[str]) -> Place:
    try:
        x, y, z = map(float, words)
    except ValueError:
        x = y = z = math.nan
    if not all(abs(number) <= MAX_COORDINATE for number in (x, y, z)):
        raise InputError(f"a vertex is three numbers within {MAX_COORDINATE:,} of 0, not {' '.join(words)!r:.60}")
    return x, y, z


def _polygon(words: list[str]) -> tuple[int, ...]:
    if not 3 <= len(words) <= MAX_CORNERS or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise InputError(f"a polygon is 3 to {MAX_CORNERS} numbers of vertices, not {' '.join(words)!r:.60}")
    return tuple(map(int, words))


def _box_area(vertices: list[Place], polygon: tuple[int, ...]) -> float:
    if max(polygon) >= len(vertices):
        raise InputError(f"there is no vertex {max(polygon)}: the file has {len(vertices):,}, counted from 0")
    outline = tuple(vertices[vertex][:2] for vertex in polygon)
    if abs(area(outline)) < (1 - _DENT) * area(hull(outline)) - 1:
        raise InputError("the polygon is not convex")
    xs, ys = zip(*outline, strict=True)
    return (max(xs) - min(xs)) * (max(ys) - min(ys))
