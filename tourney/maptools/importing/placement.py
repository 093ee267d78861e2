"""Sets the source's starts, items and path nodes down in the map, with jump pads for its lifts and pads."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product

from attrs import evolve, frozen

from tourney.arena.engine.physics.movement import PAD_RADIUS
from tourney.arena.engine.physics.rays import trace
from tourney.arena.maps.model import ItemSpot, JumpPad, Map, Place, Start
from tourney.arena.maps.validation import MOST
from tourney.errors import InputError
from tourney.gamedata.geometry import ahead
from tourney.gamedata.physics import FULL_TURN, HALF_HEIGHT, RADIUS
from tourney.maptools.importing.grid import FloorLayout
from tourney.maptools.importing.item_guesses import stock, usual_totals
from tourney.maptools.importing.jump_pads import find_pad
from tourney.maptools.importing.source import MapSource, PointRole
from tourney.maptools.navigation.link_tests import LinkTester

OFF_PADS = PAD_RADIUS + 56
_ELBOW_ROOM = 28.0
_FARTHEST = 160
_COMPASS = [(math.cos(eighth * math.tau / 8), math.sin(eighth * math.tau / 8)) for eighth in range(8)]


def places_around(trials: LinkTester, place: Place, farthest: int = _FARTHEST, step: int = 16) -> Iterator[Place]:
    """Where a player can stand with room on every side, the nearest first."""
    ring = [(0.0, 0.0), *((x * far, y * far) for far in range(step, farthest + 1, step) for x, y in _COMPASS)]
    for dx, dy in ring:
        spot = trials.footing((round(place[0] + dx), round(place[1] + dy), place[2]), 60)
        if spot and _is_roomy(trials, spot) and not trials.pad_at(spot, OFF_PADS):
            yield spot


def _is_roomy(trials: LinkTester, place: Place) -> bool:
    x, y, z = place
    return all(trials.footing((x + dx * _ELBOW_ROOM, y + dy * _ELBOW_ROOM, z)) for dx, dy in _COMPASS)


def settle(trials: LinkTester, place: Place, others: Iterable[Place] = (), apart: float = 0.0) -> Place | None:
    near = [other for other in others if math.dist(other, place) < 2 * _FARTHEST + apart]
    return next((spot for spot in places_around(trials, place) if all(math.dist(spot, o) >= apart for o in near)), None)


def best_view(trials: LinkTester, place: Place) -> int:
    """The yaw at which a player sees farthest."""
    centre = (place[0], place[1], place[2] + HALF_HEIGHT)
    yaws = range(0, FULL_TURN, FULL_TURN // 16)
    return max(yaws, key=lambda yaw: round(trace(trials.terrain, centre, ahead(centre, yaw, 4000.0))[0], 3))


_SAME_NODE = 24.0


@frozen
class PlacedPoints:
    level: Map
    path_nodes: list[Place]
    landings: list[Place]  # for each pad
    places: dict[int, Place]  # of the nodes that stand for the source's points


def choose_items(source: MapSource, totals: Mapping[str, int] | None) -> dict[int, str]:
    """The kind of item on each point that has one. `totals` is for the spots of which the source says nothing."""
    spots = [index for index, point in enumerate(source.points) if point.role is PointRole.ITEM and point.item is None]
    if totals is not None and sum(totals.values()) > len(spots):
        raise InputError(f"--items adds up to {sum(totals.values())}, but {len(spots)} spots are without an item")
    guessed = stock(
        [source.points[spot].position for spot in spots], usual_totals(len(spots)) if totals is None else totals
    )
    known = {index: point.item for index, point in enumerate(source.points) if point.item}
    return known | {spots[index]: kind for index, kind in guessed.items()}


def furnish(shell: Map, site: FloorLayout, kinds: Mapping[int, str]) -> PlacedPoints:
    trials, places = LinkTester(shell), dict[int, Place]()
    landings = []
    for point, target in islice(_throws(site), MOST["pads"]):
        if found := _pad_between(trials, site.places[point], site.places[target]):
            pad, landing = found
            trials.set_pads((*trials.pads, pad))
            places[point] = pad.place
            landings.append(landing)
    starts, items, path_nodes = list[Start](), list[ItemSpot](), list[Place]()
    for point, kind in sorted(kinds.items()):
        if place := settle(trials, site.places[point], places.values(), _SAME_NODE):
            items.append(ItemSpot(kind, places.setdefault(point, place)))
    for point in site.points(PointRole.START):
        if place := settle(trials, site.places[point], places.values(), 2 * RADIUS + 1):
            starts.append(Start(places.setdefault(point, place), best_view(trials, place)))
    path_nodes += [place for place in dict.fromkeys(landings) if place not in places.values()]
    for point in range(len(site.places)):
        if point not in places and (place := settle(trials, site.places[point])):
            twins = (other for other in (*places.values(), *path_nodes) if math.dist(place, other) < _SAME_NODE)
            places[point] = next(twins, place)
            if places[point] is place:
                path_nodes.append(place)
    level = evolve(shell, starts=tuple(starts), items=tuple(items), pads=trials.pads)
    return PlacedPoints(level, path_nodes, landings, places)


def _throws(site: FloorLayout) -> Iterator[tuple[int, int]]:
    """Each lift with its lowest upper exit, and each pad with the farthest point that it links to."""
    yield from ((lift, exits[0]) for lift, exits in site.lifts.items() if exits)
    for point, place in enumerate(site.places):
        if site.role(point) is PointRole.PAD and (ends := [end for start, end in site.source.links if start == point]):
            yield point, max(ends, key=lambda end: math.dist(place, site.places[end]))


def _pad_between(trials: LinkTester, start: Place, end: Place) -> tuple[JumpPad, Place] | None:
    """At the back of a shaft if it can be, which leaves room for a flight that ends at a run."""
    spots = sorted(places_around(trials, start, 96, 24), key=lambda spot: -round(math.dist(spot[:2], end[:2])))
    ways = list(product(spots[:16], islice(places_around(trials, end, 160, 40), 12)))
    return find_pad(trials, ways) or find_pad(trials, ways, may_scrape=True)
