"""Aims jump pads. A pad throws from wherever a player meets its rim, so it must work from all round."""

import math
from collections.abc import Iterable

from tourney.arena.engine.physics.movement import PAD_RADIUS
from tourney.arena.maps.model import JumpPad, Passage, Place
from tourney.gamedata.physics import GRAVITY
from tourney.maptools.blueprints.placement import aimed_pad
from tourney.maptools.navigation.link_tests import LinkTester

_WEAKEST = 130.0  # the rise by which a bot can tell that it was thrown
# How far the flight goes over its higher end, and the share of the way that it covers; the player steers the rest.
_THROWS = ((72, 1.0), (72, 0.8), (120, 1.0), (120, 0.75), (176, 0.8), (120, 0.5), (176, 0.5), (176, 0.25), (260, 0.8))
_RIM = [(math.cos(step * math.tau / 16), math.sin(step * math.tau / 16)) for step in range(16)]
_REACH = PAD_RADIUS - 1.5  # a simulated run moves for one tick before the pad acts
_LATE = 0.7  # seconds after the landing, by which the player must have arrived: a second bounce takes longer


def find_pad(
    tester: LinkTester, ways: Iterable[tuple[Place, Place]], may_scrape: bool = False
) -> tuple[JumpPad, Place] | None:
    """A pad to add, and where it leads: the flattest throw along the first of these ways that allows it."""
    pads, ways = tester.pads, list(ways)
    try:
        for rise, share in _THROWS:
            for start, end in ways:
                vx, vy, vz = aimed_pad(start, end, max(rise, _WEAKEST - max(0.0, end[2] - start[2]))).velocity
                pad = JumpPad(start, (round(vx * share, 1) + 0.0, round(vy * share, 1) + 0.0, vz))
                tester.set_pads((*pads, pad))
                if _is_reliable(tester, pad, end, may_scrape):
                    return pad, end
        return None
    finally:
        tester.set_pads(pads)


def _is_reliable(tester: LinkTester, pad: JumpPad, end: Place, may_scrape: bool) -> bool:
    (x, y, z), lift = pad.place, pad.velocity[2]
    flight = (lift + math.sqrt(lift**2 - 2 * GRAVITY * (end[2] - z))) / GRAVITY
    for dx, dy in _RIM:
        if start := tester.footing((x + dx * _REACH, y + dy * _REACH, z)):
            trip = tester.trip(start, end, 0.0)
            if not trip.arrived or trip.seconds > flight + _LATE or (trip.brushed_wall and not may_scrape):
                return False
    return tester.passes(pad.place, end, Passage.PAD)
