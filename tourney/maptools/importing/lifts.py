"""Fits a lift into each shaft, and finds the places from which it is boarded."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from tourney.arena.maps.model import Lift, Map, Passage, Place
from tourney.arena.maps.validation import check_lift
from tourney.errors import InputError
from tourney.maptools.blueprints.placement import timed_lift
from tourney.maptools.importing.geometry.layout import LEVEL, FloorLayout
from tourney.maptools.importing.standing_room import places_around
from tourney.maptools.navigation.link_tests import LinkTester

_HALF_WIDTHS = (104, 80)  # the first all but fills the shaft
_SHIFTS = ((0, 0), (32, 0), (-32, 0), (0, 32), (0, -32))
_TRIES = 24  # places for each exit


def find_lift(level: Map, layout: FloorLayout, point: int) -> tuple[Lift, dict[int, Place]] | None:
    """The lift for a LiftCenter, with a place for each of its exits that is at one of its two stops."""
    exits = layout.lift_exits[point]
    for lift in _candidates(LinkTester(level), layout, point):
        tester, found = LinkTester(evolve(level, lifts=(*level.lifts, lift))), {}
        for way_off in exits:
            if min(abs(layout.places[way_off][2] - stop) for stop in (lift.low, lift.high)) < 2 * LEVEL:
                places = islice(places_around(tester, layout.places[way_off]), _TRIES)
                if place := next((at for at in places if tester.passes(lift.place, at, Passage.LIFT)), None):
                    found[way_off] = place
        if {2 * z > lift.low + lift.high for _, _, z in found.values()} == {False, True}:
            return lift, found
    return None


def _candidates(tester: LinkTester, layout: FloorLayout, point: int) -> Iterator[Lift]:
    """Each ends at the lowest upper exit. In the real game, any higher ones are reached by jumping off."""
    (x, y, z), upper = layout.places[point], layout.lifts[point]
    top = next(places_around(tester, layout.places[upper[0]]), None) if upper else None
    for half in _HALF_WIDTHS:
        for dx, dy in _SHIFTS:
            if top and (middle := tester.footing((round(x) + dx, round(y) + dy, z))):
                corners = ((-half, -half), (half, -half), (half, half), (-half, half))
                lift = timed_lift(tuple((middle[0] + a, middle[1] + b) for a, b in corners), middle[2], top[2])
                try:
                    check_lift(lift)
                except InputError:
                    continue
                yield lift
