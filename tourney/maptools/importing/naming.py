"""Records in an imported map the source's points, and which node stands for each."""

from collections.abc import Mapping

from attrs import evolve

from tourney.arena.maps.model import Map, Place
from tourney.arena.maps.real_points import RealPoint, is_point_name
from tourney.maptools.importing.source import MapSource


def with_real_points(level: Map, source: MapSource, places: Mapping[int, Place]) -> Map:
    """`places` says where the source's points were set down. A point whose name cannot be served is left out."""
    nodes = {node.place: number for number, node in reversed(list(enumerate(level.nodes)))}
    points, taken = list[RealPoint](), set[str]()
    for index, point in enumerate(source.points):
        if is_point_name(point.name) and point.name.lower() not in taken:
            taken.add(point.name.lower())
            node = nodes.get(places[index]) if index in places else None
            points.append(RealPoint(point.name, point.role, point.position, node, point.attributes))
    return evolve(level, points=tuple(points))
