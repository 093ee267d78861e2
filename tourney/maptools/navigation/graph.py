"""Generates a map's navigation graph: nodes along the middle of its floors, and the links that pass their tests."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from attrs import evolve

from tourney.arena.maps.model import Map, MapLink, MapNode, NodeKind, Passage, Place
from tourney.gamedata.physics import STEP_HEIGHT
from tourney.maptools.navigation.floor_samples import CLIMB, FloorSamples
from tourney.maptools.navigation.floors import FAR, NO_NODE, Floors
from tourney.maptools.navigation.link_tests import LinkTester
from tourney.maptools.navigation.routes import Routes

_APART = 288  # between path nodes, on foot
_NEAREST = 90  # where a doorway or corner needs one more
_ROOMY = 128  # from walls and ledges: enough, wherever the middle is
_TIGHT = 48
_LONGEST_WALK, _LONGEST_LEAP = 680, 720
_ROUNDS = 6
_ENOUGH_WALKS = 4
# A link is kept if the way round is longer than it by this factor and this distance.
_SAVING = {
    Passage.WALK: (1.04, 8),
    Passage.DROP: (1.5, 350),
    Passage.JUMP: (1.4, 400),
    Passage.DOUBLE_JUMP: (1.4, 500),
}


LiftExits = Sequence[Sequence[Place]]  # for each of a map's lifts, the places from which it is boarded


def with_graph(level: Map, wanted_nodes: Iterable[Place] = (), lift_exits: LiftExits = ()) -> Map:
    """The map with new nodes and links. `wanted_nodes` are places that get a path node whatever else does."""
    builder = GraphBuilder(level, list(wanted_nodes), lift_exits)
    builder.build()
    return builder.finished()


class GraphBuilder:
    """Adds nodes and links to a map in steps. Call `build`, and then `finished`."""

    def __init__(self, level: Map, wanted: list[Place], lift_exits: LiftExits = ()) -> None:
        self._level, self._tester = level, LinkTester(level)
        self._nodes: list[MapNode] = []
        self._links: dict[tuple[int, int], Passage] = {}
        self._routes = Routes()
        self._results: dict[tuple[Place, Place, Passage], bool] = {}
        marked = [MapNode(start.place, NodeKind.START, index) for index, start in enumerate(level.starts)]
        marked += [MapNode(item.place, NodeKind.ITEM, index) for index, item in enumerate(level.items)]
        marked += [MapNode(pad.place, NodeKind.PAD, index) for index, pad in enumerate(level.pads)]
        marked += [MapNode(lift.place, NodeKind.LIFT, index) for index, lift in enumerate(level.lifts)]
        marked += map(MapNode, wanted)
        marked += map(MapNode, dict.fromkeys(way for exits in lift_exits for way in exits if way not in wanted))
        self._lift_exits = lift_exits
        self._required = len(marked)
        self._landings = [self._tester.landing(pad) for pad in level.pads]
        landings = [place for place in self._landings if place]
        self.samples = samples = FloorSamples(level, self._tester)
        self._floors = Floors(samples, self._tester, samples.in_play([node.place for node in marked] + landings))
        for node in marked:
            self._add(node)
        for place in landings:
            if all(math.dist(place, node.place) > _TIGHT for node in self._nodes):
                self._add(MapNode(place))
        self._roomiest_first = sorted(range(len(self._floors.room)), key=lambda spot: -self._floors.room[spot])

    def build(self) -> None:
        self.scatter_nodes()
        for _ in range(_ROUNDS):
            self.link_walks()
            if not (self.bridge_gaps() or self.fill_blind_spots()):
                break
        self.link_walks()
        self.add_spare_walks()
        self.link_pads()
        self.link_lifts()
        self.link_leaps()
        self.reach_islands()

    def _add(self, node: MapNode) -> int:
        self._floors.claim(len(self._nodes), node.place)
        self._nodes.append(node)
        return len(self._nodes) - 1

    def _passes(self, start: Place, end: Place, passage: Passage) -> bool:
        if (start, end, passage) not in self._results:
            self._results[start, end, passage] = self._tester.passes(start, end, passage)
        return self._results[start, end, passage]

    def _length(self, pair: tuple[int, int]) -> int:
        return round(math.dist(self._nodes[pair[0]].place, self._nodes[pair[1]].place))

    def _link(self, start: int, end: int, passage: Passage) -> None:
        self._links[start, end] = passage
        self._routes.add(start, end, self._length((start, end)))

    def _offer(self, start: int, end: int, passage: Passage) -> bool:
        """Adds the link if it is worth having and can be taken."""
        factor, extra = _SAVING[passage]
        if self._routes.is_within(start, end, self._length((start, end)) * factor + extra):
            return False
        if passes := self._passes(self._nodes[start].place, self._nodes[end].place, passage):
            self._link(start, end, passage)
        return passes

    def scatter_nodes(self) -> None:
        floors = self._floors
        for spot in self._roomiest_first:
            room, distance = floors.room[spot], floors.distance[spot]
            well_placed = room >= _ROOMY or (room >= _TIGHT and floors.is_midway(spot))
            if (distance >= _APART and well_placed) or (distance == FAR and room >= _TIGHT / 2):
                self._add(MapNode(floors.places[spot]))

    def link_walks(self) -> None:
        self._links, self._routes = {}, Routes()
        for one, other in self._close_pairs():
            self._offer(one, other, Passage.WALK)
            self._offer(other, one, Passage.WALK)

    def _close_pairs(self) -> list[tuple[int, int]]:
        pairs = (pair for pair in combinations(range(len(self._nodes)), 2) if self._length(pair) <= _LONGEST_WALK)
        return sorted(pairs, key=self._length)

    def add_spare_walks(self) -> None:
        """Adds links that skip a neighbour, so that a bot need not steer for every item in a row."""
        walks = Counter(start for start, _ in self._links)
        for one, other in self._close_pairs():
            wanted = min(walks[one], walks[other]) < _ENOUGH_WALKS and (one, other) not in self._links
            if wanted and self._joins(self._nodes[one].place, other):
                self._link(one, other, Passage.WALK)
                self._link(other, one, Passage.WALK)
                walks.update((one, other))

    def bridge_gaps(self) -> bool:
        """Adds a node between neighbours on the floor that the links join only the long way round."""
        floors, added = self._floors, False
        borders: dict[tuple[int, int], list[int]] = {}
        for spot in self._roomiest_first:
            if floors.room[spot] >= _TIGHT:
                for other, _ in floors.neighbours[spot]:
                    if NO_NODE != floors.nearest[spot] != floors.nearest[other]:
                        one, two = sorted((floors.nearest[spot], floors.nearest[other]))
                        borders.setdefault((one, two), []).append(spot)
        for (one, two), spots in borders.items():
            limit = 2.6 * min(floors.distance[spot] for spot in spots) + 200
            if self._routes.is_within(one, two, limit) and self._routes.is_within(two, one, limit):
                continue
            free = [spot for spot in spots if floors.distance[spot] >= _NEAREST]
            free.sort(key=lambda spot: floors.distance[spot] - 3 * min(floors.room[spot], _ROOMY))
            if free:
                both = (spot for spot in free if all(self._joins(floors.places[spot], node) for node in (one, two)))
                new = self._add(MapNode(floors.places[next(both, free[0])]))
                self._link_nearby(new)
                added = True
        return added

    def _joins(self, place: Place, node: int) -> bool:
        other = self._nodes[node].place
        return self._passes(place, other, Passage.WALK) and self._passes(other, place, Passage.WALK)

    def _link_nearby(self, new: int) -> None:
        for length, other in sorted((self._length((new, other)), other) for other in range(new)):
            if length <= _LONGEST_WALK:
                self._offer(new, other, Passage.WALK)
                self._offer(other, new, Passage.WALK)

    def fill_blind_spots(self) -> bool:
        """Adds a node in each nook from which a player cannot run straight to the nearest."""
        floors, added = self._floors, False
        for spot in self._roomiest_first:
            place = floors.places[spot]
            if floors.room[spot] >= _TIGHT and _NEAREST <= floors.distance[spot] < FAR and floors.is_midway(spot):
                nearest = self._nodes[floors.nearest[spot]].place
                if floors.distance[spot] > 1.5 * _APART or not self._tester.runs_straight(place, nearest):
                    self._add(MapNode(place))
                    added = True
        return added

    def link_pads(self) -> None:
        for start, node in enumerate(self._nodes):
            if node.kind is NodeKind.PAD and (landing := self._landings[node.index]):
                nearby = sorted((math.dist(landing, other.place), end) for end, other in enumerate(self._nodes))
                for distance, end in nearby:
                    if distance <= _APART and self._passes(node.place, self._nodes[end].place, Passage.PAD):
                        self._link(start, end, Passage.PAD)
                        break

    def link_lifts(self) -> None:
        """Untested, so that the check can name an exit that fails."""
        for middle, node in enumerate(self._nodes):
            for place in self._lift_exits[node.index] if node.kind is NodeKind.LIFT else ():
                way_off = self._nodes.index(MapNode(place))
                self._link(way_off, middle, Passage.LIFT)
                self._link(middle, way_off, Passage.LIFT)

    def link_leaps(self) -> None:
        places = [node.place for node in self._nodes]
        pairs = [(a, b) for a, b in permutations(range(len(places)), 2) if _may_leap(places[a], places[b])]
        pairs.sort(key=self._length)
        for passage in (Passage.DROP, Passage.JUMP, Passage.DOUBLE_JUMP):
            for start, end in pairs:
                if passage is not Passage.DROP or places[end][2] < places[start][2] - STEP_HEIGHT:
                    self._offer(start, end, passage)

    def reach_islands(self) -> None:
        """Adds a node to jump from or to land on for each crate top and pit that is still cut off."""
        main = self._main()
        for island in range(len(self._nodes)):
            for inward in (True, False):
                if island not in main and island not in self._joined_to(min(main), inward):
                    self._add_stepping_stone(island, main, inward)
                    main = self._main()

    def _joined_to(self, node: int, onward: bool) -> set[int]:
        return self._routes.reached_from(node) if onward else self._routes.leading_to(node)

    def _add_stepping_stone(self, island: int, main: set[int], inward: bool) -> None:
        there = self._nodes[island].place
        for place, node in self._stepping_stones(there, main):
            start, end = (place, there) if inward else (there, place)
            for passage in (Passage.DROP, Passage.JUMP, Passage.DOUBLE_JUMP):
                if _may_leap(start, end) and self._passes(start, end, passage) and self._joins(place, node):
                    new = self._add(MapNode(place))
                    self._link_nearby(new)
                    self._link(*((new, island) if inward else (island, new)), passage)
                    return

    def _stepping_stones(self, there: Place, main: set[int]) -> Iterator[tuple[Place, int]]:
        floors = self._floors
        for spot in self._roomiest_first:
            usable = floors.room[spot] >= _TIGHT and floors.distance[spot] >= _TIGHT and floors.nearest[spot] in main
            if usable and math.dist(floors.places[spot][:2], there[:2]) <= 1.5 * _APART:
                yield floors.places[spot], floors.nearest[spot]

    def _main(self) -> set[int]:
        """The nodes of the main part of the graph: the largest that holds a start and is strongly connected."""
        return self._routes.largest_component(range(len(self._level.starts)))

    def finished(self) -> Map:
        """Without the generated nodes that are cut off. Those that were asked for stay, for the check to report."""
        main = self._main()
        kept = [old for old in range(len(self._nodes)) if old in main or old < self._required]
        numbers = {old: new for new, old in enumerate(kept)}
        links = [
            MapLink(numbers[a], numbers[b], way) for (a, b), way in self._links.items() if {a, b} <= numbers.keys()
        ]
        links.sort(key=lambda link: (link.start, link.passage, link.end))
        return evolve(self._level, nodes=tuple(self._nodes[old] for old in kept), links=tuple(links))


def _may_leap(start: Place, end: Place) -> bool:
    return end[2] - start[2] <= CLIMB and math.dist(start[:2], end[:2]) <= _LONGEST_LEAP
