"""Tells the user what an import had to guess, replace or leave out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tourney.arena.maps.model import Map, NodeKind, Passage
from tourney.arena.maps.real_points import PointRole
from tourney.gamedata.items import ITEM_KINDS, Category
from tourney.maptools.importing.geometry.layout import FloorLayout
from tourney.maptools.importing.placement import PlacedPoints
from tourney.maptools.navigation.checking import place_text

_MOST_NAMED = 12
_GROUPS = {Category.WEAPON: "weapons", Category.AMMO: "ammo"}


def import_notes(
    layout: FloorLayout, kinds: Mapping[int, str], placed: PlacedPoints, level: Map, fillers: int
) -> Iterator[str]:
    yield "Walls and ceilings: all guessed. Passages got low ceilings, and halls reach the sky."
    if layout.off_mesh:
        yield f"Points where the mesh has no floor, so one was added: {len(layout.off_mesh)} of {len(layout.places)}."
    if layout.bridges:
        yield f"Bridges and ramps added across gaps in the mesh: {layout.bridges}."
    if layout.islands_left_out:
        yield f"Parts of the mesh left out as roofs or voids, having no point: {layout.islands_left_out}."
    if fillers:
        yield f"Blocks added to fill pits and nooks: {fillers}."
    if not layout.source.links:
        yield "Links: none were given, so the ways across gaps in the mesh are guesses."
    yield from _lifts_pads_and_doors(layout, placed, level)
    yield from _items(layout, kinds)
    yield "Starts: each faces its longest view."
    nodes = {node.place: node.kind for node in level.nodes}
    kept = {point: nodes.get(placed.places[point]) for point in placed.places}
    for what, points, kind in (
        ("Items", kinds, NodeKind.ITEM),
        ("Starts", layout.points(PointRole.START), NodeKind.START),
    ):
        if lost := [point for point in points if kept.get(point) is not kind]:
            yield f"{what} left out, with no room or no way there and back: {_names(layout, lost)}."
    served = {point.name: point for point in level.points}
    names = [point.name for point in layout.source.points]
    if lost := [point for point, name in enumerate(names) if name in served and served[name].node is None]:
        yield f"Points without links, having no room or no way there and back: {_names(layout, lost)}."
    if lost := [point for point, name in enumerate(names) if name not in served]:
        yield f"Ids replaced, being unfit for a message or taken already: {_names(layout, lost)}."


def _names(layout: FloorLayout, points: Iterable[int]) -> str:
    names = sorted(layout.source.points[point].name for point in points)
    return ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)


def _lifts_pads_and_doors(layout: FloorLayout, placed: PlacedPoints, level: Map) -> Iterator[str]:
    flights = (link for link in level.links if link.passage is Passage.PAD)
    landings = {level.nodes[link.start].place: level.nodes[link.end].place for link in flights}
    lifts = {lift.place: lift for lift in level.lifts}
    for point in layout.points(PointRole.LIFT):
        if point in placed.places and (lift := lifts.get(placed.places[point])):
            rise = f"rises {lift.high - lift.low:.0f} units in {lift.seconds:.1f} s"
            yield f"Lift {_names(layout, [point])}: {rise}. Its size and speed are guesses."
        else:
            yield f"Lift {_names(layout, [point])}: became plain floor, since no way on and off it was found."
    for point in layout.points(PointRole.PAD):
        if point in placed.places and (landing := landings.pop(placed.places[point], None)):
            yield f"Jump pad {_names(layout, [point])}: throws to {place_text(landing)}."
        else:
            yield f"Jump pad {_names(layout, [point])}: became plain floor, since no flight from it was found."
    if teleporters := layout.points(PointRole.TELEPORTER):
        yield f"Teleporters became plain floor: {_names(layout, teleporters)}."
    if doors := layout.points(PointRole.DOOR):
        yield f"Doors stand open: {_names(layout, doors)}."
    for place, landing in landings.items():
        yield f"Pad added at {place_text(place)}, for want of another way to {place_text(landing)}."


def _items(layout: FloorLayout, kinds: Mapping[int, str]) -> Iterator[str]:
    points = layout.source.points
    if known := sum(bool(point.item) for point in points):
        yield f"Items as the points file gives them: {known}."
    guessed = Counter(_GROUPS.get(ITEM_KINDS[kind].category, kind) for at, kind in kinds.items() if not points[at].item)
    if guessed:
        yield f"Items placed by guess: {','.join(f'{kind}={count}' for kind, count in guessed.most_common())}."
    if empty := [point for point in layout.points(PointRole.ITEM) if point not in kinds]:
        yield f"Item spots left empty: {_names(layout, empty)}."
