"""Small maps whose every distance a test can work out."""

import pytest

from tourney.arena.maps.catalogue import shipped_maps
from tourney.arena.maps.model import ItemSpot, Map, MapLink, MapNode, NodeKind, Solid, Start


def box(x0, y0, z0, x1, y1, z1):
    return Solid(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), (0, 0, z0), (0, 0, z1))


def ramp(x0, y0, x1, y1, rise):
    """Rises from 0 at x0 to `rise` at x1."""
    slope = rise / (x1 - x0)
    return Solid(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), (0, 0, -10), (slope, 0, -slope * x0))


def hall(*solids, items=(), pads=(), floor=0, size=3000, name="DM-Hall"):
    """A walled square around the origin, with a 5 x 5 grid of nodes 400 apart and a node on each item."""
    bare = [
        box(-size, -size, floor - 64, size, size, floor),
        box(-size - 64, -size, floor, -size, size, 5000),
        box(size, -size, floor, size + 64, size, 5000),
        box(-size, -size - 64, floor, size, -size, 5000),
        box(-size, size, floor, size, size + 64, 5000),
    ]
    grid = [(400.0 * i, 400.0 * j, float(floor)) for i in range(5) for j in range(5)]
    starts = [grid[0], grid[24], grid[4], grid[20]]
    spots = tuple(ItemSpot(kind, place) for kind, place in items)
    nodes = [MapNode(p, NodeKind.START, starts.index(p)) if p in starts else MapNode(p) for p in grid]
    nodes += [MapNode(spot.place, NodeKind.ITEM, index) for index, spot in enumerate(spots)]
    links = [
        MapLink(a, b)
        for a, one in enumerate(nodes)
        for b, other in enumerate(nodes)
        if a != b and (one.place[0] - other.place[0]) ** 2 + (one.place[1] - other.place[1]) ** 2 <= 400**2
    ]
    return Map(name, (*bare, *solids), tuple(map(Start, starts)), spots, tuple(pads), tuple(nodes), tuple(links))


def every_map():
    """The shipped maps as test parameters. A duel map and a large one run always, and the rest are slow."""
    return [
        pytest.param(name, marks=() if name in ("DM-Hollow", "DM-Kiln") else pytest.mark.slow)
        for name in shipped_maps()
    ]
