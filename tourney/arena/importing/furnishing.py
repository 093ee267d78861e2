"""Sets the source's starts, items and path nodes down in the map, with jump pads for its lifts and pads."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, product

from attrs import evolve, frozen

from tourney.agent.physics import RADIUS
from tourney.arena.importing.pads import find_pad
from tourney.arena.importing.placing import best_view, places_around, settle
from tourney.arena.importing.site import Site
from tourney.arena.importing.source import Role, Source
from tourney.arena.importing.stocking import stock, usual_totals
from tourney.arena.maps.model import ItemSpot, JumpPad, Map, Place, Start
from tourney.arena.maps.trials import Trials
from tourney.arena.maps.validation import MOST
from tourney.errors import InputError

_SAME_NODE = 24.0


@frozen
class Furniture:
    level: Map
    path_nodes: list[Place]
    landings: list[Place]  # for each pad
    places: dict[int, Place]  # of the nodes that stand for the source's points


def choose_items(source: Source, totals: Mapping[str, int] | None) -> dict[int, str]:
    """The kind of item on each point that has one. `totals` is for the spots of which the source says nothing."""
    spots = [index for index, point in enumerate(source.points) if point.role is Role.ITEM and point.item is None]
    if totals is not None and sum(totals.values()) > len(spots):
        raise InputError(f"--items adds up to {sum(totals.values())}, but {len(spots)} spots are without an item")
    guessed = stock(
        [source.points[spot].position for spot in spots], usual_totals(len(spots)) if totals is None else totals
    )
    known = {index: point.item for index, point in enumerate(source.points) if point.item}
    return known | {spots[index]: kind for index, kind in guessed.items()}


def furnish(shell: Map, site: Site, kinds: Mapping[int, str]) -> Furniture:
    trials, places = Trials(shell), dict[int, Place]()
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
    for point in site.points(Role.START):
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
    return Furniture(level, path_nodes, landings, places)


def _throws(site: Site) -> Iterator[tuple[int, int]]:
    """Each lift with its lowest upper exit, and each pad with the farthest point that it links to."""
    yield from ((lift, exits[0]) for lift, exits in site.lifts.items() if exits)
    for point, place in enumerate(site.places):
        if site.role(point) is Role.PAD and (ends := [end for start, end in site.source.links if start == point]):
            yield point, max(ends, key=lambda end: math.dist(place, site.places[end]))


def _pad_between(trials: Trials, start: Place, end: Place) -> tuple[JumpPad, Place] | None:
    """At the back of a shaft if it can be, which leaves room for a flight that ends at a run."""
    spots = sorted(places_around(trials, start, 96, 24), key=lambda spot: -round(math.dist(spot[:2], end[:2])))
    ways = list(product(spots[:16], islice(places_around(trials, end, 160, 40), 12)))
    return find_pad(trials, ways) or find_pad(trials, ways, may_scrape=True)
