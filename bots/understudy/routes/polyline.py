"""Distances along a route of straight pieces, seen from above."""

import math
from collections.abc import Sequence

from tourney.agent import Vec


def locate(start: Vec, end: Vec, here: Vec) -> tuple[float, float, float]:
    """How far along this piece its nearest point is, how much of it is left, and how far that point is from here."""
    way_x, way_y, x, y = end[0] - start[0], end[1] - start[1], here[0] - start[0], here[1] - start[1]
    length = math.hypot(way_x, way_y) or 1e-9
    along = max(0.0, min(length, (x * way_x + y * way_y) / length))
    return along, length - along, math.hypot(x - way_x * along / length, y - way_y * along / length)


def places_ahead(corners: Sequence[Vec], first: int, here: Vec, distances: Sequence[float]) -> list[Vec]:
    """The place at each of these rising distances, for a player who is on the piece that starts at corner `first`."""
    places: list[Vec] = []
    passed = -locate(corners[first], corners[first + 1], here)[0]
    for index in range(first, len(corners) - 1):
        (x, y, z), end = corners[index], corners[index + 1]
        length = math.hypot(end[0] - x, end[1] - y)
        while (distance := distances[len(places)]) < passed + length:
            share = (distance - passed) / length
            places.append((x + (end[0] - x) * share, y + (end[1] - y) * share, z + (end[2] - z) * share))
            if len(places) == len(distances):
                return places
        passed += length
    return places + [corners[-1]] * (len(distances) - len(places))
