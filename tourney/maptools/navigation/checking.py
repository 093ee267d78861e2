"""Finds what would spoil play on a map that loads, by trying it with the game's own movement."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from tourney.arena.engine.physics.rays import CLEAR, trace
from tourney.arena.maps.model import Map, NodeKind, Passage, Place
from tourney.arena.maps.validation import MAX_EXTENT
from tourney.gamedata.geometry import ahead
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.physics import HALF_HEIGHT, RADIUS
from tourney.maptools.navigation.floor_samples import AROUND, Cell, FloorSamples, place_of
from tourney.maptools.navigation.link_tests import BODY_HEIGHT, LinkTester
from tourney.maptools.navigation.routes import Routes

_VIEW = 128.0  # that a start needs ahead of it
_NODE_WITHIN = 800.0
_ONE_FAULT = 400.0  # places this close together are reported once
_OFF_SEAMS = 0.37  # a ray along the joint of two solids would slip between them


def check_map(level: Map) -> list[str]:
    """One sentence for each fault; none if the map is sound."""
    tester = LinkTester(level)
    samples = FloorSamples(level, tester)
    findings = [*_check_starts(level, tester), *_check_items(level, tester), *_check_seal(tester, samples)]
    findings += _check_graph(level, tester)
    # Outside a leaking map, everything is a trap.
    return findings if samples.leaks else [*findings, *_check_floors(level, tester, samples)]


def place_text(place: Place) -> str:
    return f"({place[0]:.0f}, {place[1]:.0f}, {place[2]:.0f})"


def _name(level: Map, number: int) -> str:
    node = level.nodes[number]
    what = level.items[node.index].kind if node.kind is NodeKind.ITEM else node.kind
    return (
        f"node {number}, the {what} at {place_text(node.place)}"
        if what != "path"
        else f"node {number} at {place_text(node.place)}"
    )


def _apart(places: Iterable[Place]) -> list[Place]:
    kept: list[Place] = []
    for place in sorted(places):
        if all(math.dist(place, other) > _ONE_FAULT for other in kept):
            kept.append(place)
    return kept


def _check_starts(level: Map, tester: LinkTester) -> Iterator[str]:
    for index, start in enumerate(level.starts):
        x, y, z = map(float, start.place)
        centre, which = (x, y, z + HALF_HEIGHT), f"The start at {place_text(start.place)}"
        if not tester.footing(start.place):
            yield f"{which} is not on a floor with room to stand."
        elif tester.pad_at(start.place):
            yield f"{which} is on a jump pad."
        elif tester.lift_at(start.place):
            yield f"{which} is on a lift."
        elif trace(tester.terrain, centre, ahead(centre, start.yaw, _VIEW))[0] != CLEAR:
            yield f"{which} faces a wall."
        if any(math.dist(start.place, other.place) < 2 * RADIUS for other in level.starts[:index]):
            yield f"{which} overlaps another."


def _check_items(level: Map, tester: LinkTester) -> Iterator[str]:
    for item in level.items:
        if tester.lift_at(item.place):
            yield f"The {item.kind} at {place_text(item.place)} is on a lift, and would not move with it."
    for place, count in Counter(item.place for item in level.items).items():
        if count > 1:
            yield f"{count} items lie on the same spot, {place_text(place)}."


def _check_seal(tester: LinkTester, samples: FloorSamples) -> Iterator[str]:
    for place in _apart(samples.leaks or _slits(tester, samples)):
        yield f"A player can leave the world near {place_text(place)}."


def _slits(tester: LinkTester, samples: FloorSamples) -> Iterator[Place]:
    """Holes so narrow that the samples missed them, found by casting rays down and at every wall."""
    for cell, beside in samples.beside.items():
        x, y, z = place_of(cell)
        eye = (x + _OFF_SEAMS, y + _OFF_SEAMS, z + HALF_HEIGHT)
        ways = [(0, 0, -1), *((dx, dy, 0) for dx, dy in AROUND if len(beside) < len(AROUND))]
        for dx, dy, dz in ways:
            end = (eye[0] + dx * MAX_EXTENT, eye[1] + dy * MAX_EXTENT, eye[2] + dz * MAX_EXTENT)
            if trace(tester.terrain, eye, end)[0] == CLEAR:
                yield x, y, z


def _check_graph(level: Map, tester: LinkTester) -> Iterator[str]:
    routes, touched = Routes(), set()
    for link in level.links:
        start, end = level.nodes[link.start], level.nodes[link.end]
        from_pad = start.kind is NodeKind.PAD
        if from_pad != (link.passage is Passage.PAD) or not tester.passes(start.place, end.place, link.passage):
            yield f"The {link.passage} link from {_name(level, link.start)} to {_name(level, link.end)} fails."
            continue
        routes.add(link.start, link.end)
        if end.kind is NodeKind.ITEM and link.end not in touched:
            feet = tester.stopping_place(start.place, end.place, link.passage)
            if feet and _touches(level, end.index, feet):
                touched.add(link.end)
    main = routes.largest_component(number for number, node in enumerate(level.nodes) if node.kind is NodeKind.START)
    reached = routes.reached_from(min(main))
    for number, node in enumerate(level.nodes):
        if number not in reached:
            yield f"No route leads to {_name(level, number)}."
        elif number not in main:
            yield f"No route leads back from {_name(level, number)}."
        elif node.kind is NodeKind.ITEM and number not in touched:
            yield f"A player who goes to {_name(level, number)} does not touch the item."


def _touches(level: Map, index: int, feet: Place) -> bool:
    item = level.items[index]
    kind = ITEM_KINDS[item.kind]
    beside = math.dist(feet[:2], item.place[:2]) < RADIUS + kind.radius
    return beside and -BODY_HEIGHT < feet[2] - item.place[2] < 2 * kind.half_height


def _check_floors(level: Map, tester: LinkTester, samples: FloorSamples) -> Iterator[str]:
    nodes = [node.place for node in level.nodes]
    trapped = traps(level, samples)
    for place in _apart(map(place_of, trapped)):
        yield f"A player who gets to {place_text(place)} cannot get out."
    for place in _apart(map(place_of, out_of_reach(samples.in_play(nodes) - trapped, nodes, tester))):
        yield f"A bot at {place_text(place)} has no node that it can run straight to."


def traps(level: Map, samples: FloorSamples) -> set[Cell]:
    """The floor with no way out. Knock-back can put a player on any floor at all."""
    ways_out = [pad.place for pad in level.pads] + [lift.place for lift in level.lifts]
    cells = filter(None, map(samples.cell_at, ways_out))
    return samples.beside.keys() - samples.reachable(chain(samples.starts, cells), backward=True)


def out_of_reach(cells: Iterable[Cell], nodes: list[Place], tester: LinkTester) -> Iterator[Cell]:
    """A sample of the cells from which no node can be run to."""
    spots = np.array(nodes)
    for cell in cells:
        place = place_of(cell)
        if cell[0] % 2 == cell[1] % 2 == 0 and tester.footing(place) and not tester.pad_at(place):
            distances = np.linalg.norm(spots - place, axis=1)
            nearby = (nodes[number] for number in np.argsort(distances) if distances[number] < _NODE_WITHIN)
            if not any(tester.runs_straight(place, node) for node in nearby):
                yield cell
