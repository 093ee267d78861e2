"""Sets the source's lifts, jump pads, starts, items and path nodes down in the map."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, product

from attrs import evolve, frozen

from tourney.arena.engine.physics.rays import trace
from tourney.arena.maps.model import ItemSpot, JumpPad, Map, Place, Start
from tourney.arena.maps.real_points import PointRole
from tourney.arena.maps.validation import MOST
from tourney.errors import InputError
from tourney.gamedata.geometry import ahead
from tourney.gamedata.physics import FULL_TURN, HALF_HEIGHT, RADIUS
from tourney.maptools.importing.geometry.layout import FloorLayout
from tourney.maptools.importing.item_guesses import guess_items, usual_totals
from tourney.maptools.importing.jump_pads import find_pad
from tourney.maptools.importing.lifts import find_lift
from tourney.maptools.importing.source import MapSource
from tourney.maptools.importing.standing_room import places_around, settle
from tourney.maptools.navigation.link_tests import LinkTester

_NODES_APART = 24.0  # at least, so that each point has a node of its own


@frozen
class PlacedPoints:
    """The map with its starts, items, pads and lifts, and the places that are to get nodes."""

    level: Map
    path_nodes: list[Place]
    landings: list[Place]  # for each pad
    lift_exits: list[list[Place]]  # for each lift
    places: dict[int, Place]  # of the nodes that stand for the source's points


def choose_items(source: MapSource, totals: Mapping[str, int] | None) -> dict[int, str]:
    """The kind of item on each point that has one. `totals` is for the spots of which the source says nothing."""
    spots = [index for index, point in enumerate(source.points) if point.role is PointRole.ITEM and point.item is None]
    if totals is not None and sum(totals.values()) > len(spots):
        raise InputError(f"--items adds up to {sum(totals.values())}, but {len(spots)} spots are without an item")
    guessed = guess_items(
        [source.points[spot].position for spot in spots], usual_totals(len(spots)) if totals is None else totals
    )
    known = {index: point.item for index, point in enumerate(source.points) if point.item}
    return known | {spots[index]: kind for index, kind in guessed.items()}


def place_points(bare: Map, layout: FloorLayout, kinds: Mapping[int, str]) -> PlacedPoints:
    """Places lifts and pads first, then items, starts and path nodes. A point with no room near it is left out."""
    places, lift_exits, landings = dict[int, Place](), list[list[Place]](), list[Place]()
    for point in islice(layout.lifts, MOST["lifts"]):
        if fitted := find_lift(bare, layout, point):
            lift, exits = fitted
            bare, places[point] = evolve(bare, lifts=(*bare.lifts, lift)), lift.place
            lift_exits.append([places.setdefault(way_off, place) for way_off, place in exits.items()])
    tester = LinkTester(bare)
    for point, target in islice(_throws(layout), MOST["pads"]):
        if found := _pad_between(tester, layout.places[point], layout.places[target]):
            pad, landing = found
            tester.set_pads((*tester.pads, pad))
            places[point] = pad.place
            landings.append(landing)
    starts, items, path_nodes = list[Start](), list[ItemSpot](), list[Place]()
    for point, kind in sorted(kinds.items()):
        if place := settle(tester, layout.places[point], places.values(), _NODES_APART):
            items.append(ItemSpot(kind, places.setdefault(point, place)))
    for point in layout.points(PointRole.START):
        if place := settle(tester, layout.places[point], places.values(), 2 * RADIUS + 1):
            starts.append(Start(places.setdefault(point, place), _best_view(tester, place)))
    path_nodes += [place for place in dict.fromkeys(landings) if place not in places.values()]
    for point in range(len(layout.places)):
        if point not in places and (place := settle(tester, layout.places[point], places.values(), _NODES_APART)):
            twins = (other for other in path_nodes if math.dist(place, other) < _NODES_APART)  # only a landing can be
            places[point] = next(twins, place)
            if places[point] is place:
                path_nodes.append(place)
    level = evolve(bare, starts=tuple(starts), items=tuple(items), pads=tester.pads)
    return PlacedPoints(level, path_nodes, landings, lift_exits, places)


def _throws(layout: FloorLayout) -> Iterator[tuple[int, int]]:
    """Each pad with the farthest point that it links to."""
    for point, place in enumerate(layout.places):
        if layout.role(point) is PointRole.PAD and (
            ends := [end for start, end in layout.source.links if start == point]
        ):
            yield point, max(ends, key=lambda end: math.dist(place, layout.places[end]))


def _pad_between(tester: LinkTester, start: Place, end: Place) -> tuple[JumpPad, Place] | None:
    """As far back as it can be, which leaves room for a flight that ends at a run."""
    spots = sorted(places_around(tester, start, 96, 24), key=lambda spot: -round(math.dist(spot[:2], end[:2])))
    ways = list(product(spots[:16], islice(places_around(tester, end, 160, 40), 12)))
    return find_pad(tester, ways) or find_pad(tester, ways, may_scrape=True)


def _best_view(tester: LinkTester, place: Place) -> int:
    """The yaw at which a player sees farthest."""
    centre = (place[0], place[1], place[2] + HALF_HEIGHT)
    yaws = range(0, FULL_TURN, FULL_TURN // 16)
    return max(yaws, key=lambda yaw: round(trace(tester.terrain, centre, ahead(centre, yaw, 4000.0))[0], 3))
