"""The navigation graph of an imported map, with jump pads added where nothing else joins it up."""

import math
from collections.abc import Iterable
from itertools import islice

import numpy as np
from attrs import evolve

from tourney.arena.maps.model import JumpPad, Map, MapNode, NodeKind, Passage, Place
from tourney.arena.maps.validation import MOST
from tourney.gamedata.physics import RUN_SPEED, RUN_UP, STEP_HEIGHT
from tourney.maptools.importing.jump_pads import find_pad
from tourney.maptools.importing.standing_room import OFF_PADS, places_around
from tourney.maptools.navigation.checking import out_of_reach
from tourney.maptools.navigation.floor_samples import Cell, place_of
from tourney.maptools.navigation.graph import GraphBuilder, LiftExits
from tourney.maptools.navigation.link_tests import JUMPS
from tourney.maptools.navigation.routes import Routes

_LONGEST_THROW, _LONGEST_LINK = 900.0, 1200.0
_RUN_UPS = (RUN_UP, 1.7 * RUN_UP)
_TRIES = 120
_CARRIERS = (NodeKind.PAD, NodeKind.LIFT)
_WORTH_A_PAD = 4  # of the source's points, or of the check's samples of floor


class ImportedGraph(GraphBuilder):
    """A graph builder that starts from the source's points, and adds pads to reach what is cut off.

    `points` get nodes where those can be joined up. `landings` says where each of the map's pads leads.
    """

    def __init__(self, level: Map, points: list[Place], landings: list[Place], lift_exits: LiftExits) -> None:
        super().__init__(level, points, lift_exits)
        self._landings = list(landings)
        self._given, self._required = self._required, 0
        self._unjoinable: set[int] = set()

    def _passes(self, start: Place, end: Place, passage: Passage) -> bool:
        """Asks more of jumps and pads than the check does, since no designer has looked at them."""
        if not super()._passes(start, end, passage):
            return False
        if passage not in JUMPS:
            # Whoever comes down a step beside a pad may fly over it.
            return not self._tester.pad_at(end) or start[2] - end[2] <= STEP_HEIGHT
        if any(_may_touch(start, end, pad.place, 40) and pad.place[2] < start[2] + 64 for pad in self._level.pads):
            return False
        starts = {start, *places_around(self._tester, start, 24, 24)}
        trips = (self._tester.trip(one, end, RUN_SPEED, JUMPS[passage], run) for one in starts for run in _RUN_UPS)
        return all(trip.arrived and not trip.brushed_wall for trip in trips)

    def join_up(self) -> None:
        """Gives a pad to each part that matters and is still cut off."""
        self._add_missing_steps()
        for node in range(self._given):
            main = self._main()
            if node not in main and node not in self._unjoinable:
                part = self._routes.largest_component([node])
                marked = any(self._nodes[other].kind in (NodeKind.START, NodeKind.ITEM) for other in part)
                if marked or sum(other < self._given for other in part) >= _WORTH_A_PAD:
                    self._join(node)

    def _add_missing_steps(self) -> None:
        """Tries more nodes round each given one that is cut off, since a narrow way needs them placed exactly."""
        for node in range(self._given):
            if node not in (main := self._main()) and self._nodes[node].kind not in _CARRIERS:
                for place in places_around(self._tester, self._nodes[node].place, 240, 40):
                    if place != self._nodes[node].place and self._joins(place, node) and self._joins_any(place, main):
                        self._link_nearby(self._add(MapNode(place)))
                        break

    def _joins_any(self, place: Place, nodes: Iterable[int]) -> bool:
        near = sorted((math.dist(place, self._nodes[node].place), node) for node in nodes)
        return any(self._joins(place, node) for distance, node in near[:8] if 0 < distance < 600)

    def _join(self, node: int) -> None:
        for inward in (False, True):
            main = self._main()
            if node not in self._joined_to(min(main), inward):
                part = self._joined_to(node, not inward) - main
                sources, targets = (main, part) if inward else (part, main)
                if not any(self._add_pad(sources, targets, may_scrape) for may_scrape in (False, True)):
                    self._unjoinable |= self._routes.largest_component([node])
                    return

    def _add_pad(self, sources: set[int], targets: set[int], may_scrape: bool) -> bool:
        floors = self._floors
        spots = [spot for spot, room in enumerate(floors.room) if room >= 32 and floors.nearest[spot] in sources]
        ends = [node for node in sorted(targets) if self._nodes[node].kind not in _CARRIERS]
        if not spots or not ends or len(self._level.pads) >= MOST["pads"]:
            return False
        places = np.array([floors.places[spot] for spot in spots])
        ways = np.array([self._nodes[end].place for end in ends])[None] - places[:, None]
        across, up = np.hypot(ways[..., 0], ways[..., 1]), ways[..., 2]
        # Best is a short throw from beside a wall, where nobody runs onto the pad by mistake.
        costs = np.abs(across - 250 - up.clip(0) / 4) + np.abs(up) + 3 * np.array(floors.room)[spots, None]
        nodes = np.array([node.place for node in self._nodes])
        crowded = (np.linalg.norm(places[:, None] - nodes, axis=2) < OFF_PADS).any(axis=1)
        costs[crowded[:, None] | (across > _LONGEST_THROW) | (across < 100) | (up < -600)] = np.inf
        tried: set[tuple[int, ...]] = set()
        for index in np.argsort(costs.round(), axis=None, kind="stable")[: min(np.isfinite(costs).sum(), 50 * _TRIES)]:
            start, end = floors.places[spots[index // len(ends)]], ends[index % len(ends)]
            if (area := (*(int(part // 96) for part in start), end)) not in tried and len(tried) < _TRIES:
                tried.add(area)
                found = find_pad(self._tester, [(start, self._nodes[end].place)], may_scrape)
                if found and self._install(found[0], sources, end):
                    return True
        return False

    def _install(self, pad: JumpPad, sources: set[int], end: int) -> bool:
        """Adds the pad and its links, unless nobody can get onto it or it cuts a way that is needed."""
        tester, pads = self._tester, self._level.pads
        tester.set_pads((*pads, pad))
        self._results = {key: passes for key, passes in self._results.items() if not _may_touch(*key[:2], pad.place)}
        near = sorted((math.dist(pad.place, self._nodes[node].place), node) for node in sources)
        ends = ((node, self._nodes[node].place) for _, node in near[:6])
        approaches = [
            node
            for node, place in ends
            if place[2] - pad.place[2] <= STEP_HEIGHT and tester.passes(place, pad.place, Passage.WALK)
        ]
        links = {
            (a, b): way
            for (a, b), way in self._links.items()
            if not _may_touch(self._nodes[a].place, self._nodes[b].place, pad.place)
            or tester.passes(self._nodes[a].place, self._nodes[b].place, way)
        }
        routes = Routes()
        for pair in links:
            routes.add(*pair, self._length(pair))
        cut = self._links.keys() - links.keys()
        if not approaches or not all(routes.is_within(*pair, 3 * self._length(pair) + 300) for pair in cut):
            tester.set_pads(pads)
            return False
        self._level, self._links, self._routes = evolve(self._level, pads=(*pads, pad)), links, routes
        new = self._add(MapNode(pad.place, NodeKind.PAD, len(pads)))
        self._link(new, end, Passage.PAD)
        for node in approaches[:3]:
            self._link(node, new, Passage.WALK)
        return True

    def add_missing_nodes(self) -> list[Cell]:
        """Adds nodes for the floor that has none to run to. Returns the cells that still have none."""
        lost = self._cells_without_node()
        for cell in lost:
            main, place = self._main(), place_of(cell)
            if not self._cells_without_node([cell]):
                continue
            nearby = (
                spot for spot in places_around(self._tester, place, 320, 32) if self._tester.runs_straight(place, spot)
            )
            if found := next((spot for spot in islice(nearby, 24) if self._joins_any(spot, main)), None):
                self._link_nearby(self._add(MapNode(found)))
            elif (spot := self._floors.spot_at(place)) is not None and (node := self._floors.nearest[spot]) >= 0:
                neighbours = sum(math.dist(place, place_of(other)) < 200 for other in lost)
                if node not in main | self._unjoinable and neighbours >= _WORTH_A_PAD:
                    self._join(node)
        return self._cells_without_node()

    def _cells_without_node(self, cells: Iterable[Cell] | None = None) -> list[Cell]:
        nodes = [self._nodes[node].place for node in sorted(self._main())]
        return list(out_of_reach(cells or sorted(self.samples.in_play(nodes)), nodes, self._tester))

    def add_source_links(self, pairs: Iterable[tuple[Place, Place]]) -> None:
        """Adds those of the source's links that can be walked."""
        numbers = {node.place: number for number, node in enumerate(self._nodes)}
        for start, end in pairs:
            pair = numbers[start], numbers[end]
            wanted = start != end and pair not in self._links and self._length(pair) < _LONGEST_LINK
            if wanted and self._passes(start, end, Passage.WALK):
                self._link(*pair, Passage.WALK)

    def finished(self) -> Map:
        """The map, without the nodes, starts, items, pads and lifts that are cut off."""
        level = super().finished()
        marked = (NodeKind.START, NodeKind.ITEM, *_CARRIERS)
        kept = {kind: [node.index for node in level.nodes if node.kind is kind] for kind in marked}
        nodes = (evolve(n, index=kept[n.kind].index(n.index)) if n.kind in kept else n for n in level.nodes)
        return evolve(
            level,
            starts=tuple(level.starts[index] for index in kept[NodeKind.START]),
            items=tuple(level.items[index] for index in kept[NodeKind.ITEM]),
            pads=tuple(level.pads[index] for index in kept[NodeKind.PAD]),
            lifts=tuple(level.lifts[index] for index in kept[NodeKind.LIFT]),
            nodes=tuple(nodes),
        )


def _may_touch(start: Place, end: Place, place: Place, detour: float = 320) -> bool:
    return math.dist(start[:2], place[:2]) + math.dist(place[:2], end[:2]) < math.dist(start[:2], end[:2]) + detour
