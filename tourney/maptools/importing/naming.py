"""Records in an imported map the source's points, and which node stands for each."""

from collections.abc import Mapping

from attrs import evolve

from tourney.arena.maps.model import Map, Place
from tourney.arena.maps.real_points import PointRole, RealPoint, is_point_name
from tourney.maptools.importing.source import MapSource


def with_real_points(level: Map, source: MapSource, places: Mapping[int, Place]) -> Map:
    """`places` says where the source's points were set down. A point whose name cannot be served is left out."""
    nodes = {node.place: number for number, node in reversed(list(enumerate(level.nodes)))}
    points, numbers, taken = list[RealPoint](), dict[int, int](), set[str]()
    for index, point in enumerate(source.points):
        if is_point_name(point.name) and point.name.lower() not in taken:
            taken.add(point.name.lower())
            numbers[index] = len(points)
            node = nodes.get(places[index]) if index in places else None
            points.append(RealPoint(point.name, point.role, point.position, node, point.attributes))
    links = ((numbers[start], numbers[end]) for start, end in source.links if {start, end} <= numbers.keys())
    lift_links = (link for link in links if any(points[end].role is PointRole.LIFT for end in link))
    return evolve(level, points=tuple(points), lift_links=tuple(lift_links))
