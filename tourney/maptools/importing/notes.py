"""Tells the user what an import had to guess, replace or leave out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tourney.arena.maps.model import Map, NodeKind, Passage, Place
from tourney.gamedata.items import ITEM_KINDS, Category
from tourney.maptools.importing.grid import FloorLayout
from tourney.maptools.importing.placement import PlacedPoints
from tourney.maptools.importing.source import PointRole

_MOST_NAMED = 12
_GROUPS = {Category.WEAPON: "weapons", Category.AMMO: "ammo"}


def guesses(
    site: FloorLayout, kinds: Mapping[int, str], furniture: PlacedPoints, level: Map, plugs: int
) -> Iterator[str]:
    yield "Walls and ceilings: all guessed. Passages got low ceilings, and halls reach the sky."
    if site.off_mesh:
        yield f"Points where the mesh has no floor, so one was added: {len(site.off_mesh)} of {len(site.places)}."
    if site.bridges:
        yield f"Bridges and ramps added across gaps in the mesh: {site.bridges}."
    if site.islands_left_out:
        yield f"Parts of the mesh left out as roofs or voids, having no point: {site.islands_left_out}."
    if plugs:
        yield f"Blocks added to fill pits and nooks: {plugs}."
    if not site.source.links:
        yield "Links: none were given, so the ways across gaps in the mesh are guesses."
    yield from _machinery(site, furniture, level)
    yield from _items(site, kinds)
    yield "Starts: each faces its longest view."
    nodes = {node.place: node.kind for node in level.nodes}
    kept = {point: nodes.get(furniture.places[point]) for point in furniture.places}
    for what, points, kind in (
        ("Items", kinds, NodeKind.ITEM),
        ("Starts", site.points(PointRole.START), NodeKind.START),
    ):
        if lost := [point for point in points if kept.get(point) is not kind]:
            yield f"{what} left out, with no room or no way there and back: {_names(site, lost)}."
    others = (
        point for point in range(len(site.places)) if point not in kinds and site.role(point) is not PointRole.START
    )
    if lost := [point for point in others if not kept.get(point)]:
        yield f"Other points left out of the graph: {_names(site, lost)}."


def _names(site: FloorLayout, points: Iterable[int]) -> str:
    names = sorted(site.source.points[point].name for point in points)
    return ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)


def _at(place: Place) -> str:
    return f"({place[0]:.0f}, {place[1]:.0f}, {place[2]:.0f})"


def _machinery(site: FloorLayout, furniture: PlacedPoints, level: Map) -> Iterator[str]:
    flights = (link for link in level.links if link.passage is Passage.PAD)
    landings = {level.nodes[link.start].place: level.nodes[link.end].place for link in flights}
    for role, what in ((PointRole.LIFT, "Lift"), (PointRole.PAD, "Jump pad")):
        for point in site.points(role):
            if point in furniture.places and (landing := landings.pop(furniture.places[point], None)):
                yield f"{what} {_names(site, [point])}: became a pad that throws to {_at(landing)}."
            else:
                yield f"{what} {_names(site, [point])}: became plain floor, since no flight from it was found."
    if teleporters := site.points(PointRole.TELEPORTER):
        yield f"Teleporters became plain floor: {_names(site, teleporters)}."
    if doors := site.points(PointRole.DOOR):
        yield f"Doors stand open: {_names(site, doors)}."
    for place, landing in landings.items():
        yield f"Pad added at {_at(place)}, for want of another way to {_at(landing)}."


def _items(site: FloorLayout, kinds: Mapping[int, str]) -> Iterator[str]:
    points = site.source.points
    if known := sum(bool(point.item) for point in points):
        yield f"Items as the points file gives them: {known}."
    guessed = Counter(_GROUPS.get(ITEM_KINDS[kind].category, kind) for at, kind in kinds.items() if not points[at].item)
    if guessed:
        yield f"Items placed by guess: {','.join(f'{kind}={count}' for kind, count in guessed.most_common())}."
    if empty := [point for point in site.points(PointRole.ITEM) if point not in kinds]:
        yield f"Item spots left empty: {_names(site, empty)}."
