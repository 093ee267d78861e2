"""Tries places and links with the game's own movement, allowing for how roughly bots steer."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from attrs import evolve

from tourney.arena.engine.physics.collision import floor_and_ceiling
from tourney.arena.engine.physics.lifts import lift_at
from tourney.arena.engine.physics.movement import HIT_WALL, LAUNCHED, LEFT_LEDGE, ON_LIFT, PAD_RADIUS
from tourney.arena.engine.physics.terrain import build_terrain
from tourney.arena.engine.physics.walk_test import FAILED, walk
from tourney.arena.engine.players import PLAYER, TICK
from tourney.arena.maps.model import JumpPad, Lift, Map, Passage, Place
from tourney.gamedata import physics
from tourney.gamedata.physics import RUN_SPEED, RUN_UP, STEP_HEIGHT

BODY_HEIGHT = 2 * physics.HALF_HEIGHT
_ASIDE = 20.0  # how far off a link's line a bot may run
_EARLY = 50.0  # how far from a node it may turn for the next
_JUMP_ASIDE = 12.0
_LATE = 35.0  # how much longer than RUN_UP its run-up may be
JUMPS = {Passage.JUMP: 1, Passage.DOUBLE_JUMP: 2}


class Trip(NamedTuple):
    """The outcome of one simulated run. `met` has the movement's bits, such as HIT_WALL and LEFT_LEDGE."""

    arrived: bool
    met: int
    landing_speed: float
    brushed_wall: bool
    seconds: float


class LinkTester:
    """Runs a spare player over a map, to find where it can stand and which links it can take."""

    def __init__(self, level: Map) -> None:
        self.terrain = build_terrain(level)
        self.pads, self._level = level.pads, level
        self._bodies = np.zeros(1, PLAYER)
        self._body = self._bodies[0]

    def set_pads(self, pads: tuple[JumpPad, ...]) -> None:
        rows = np.array([(*pad.place, *pad.velocity) for pad in pads], self.terrain.pads.dtype)
        self.terrain, self.pads = evolve(self.terrain, pads=rows), pads

    def footing(self, place: Place, reach: float = STEP_HEIGHT) -> Place | None:
        """Where a player stands at this spot, on a floor within `reach` of its height; None if nobody can."""
        x, y, z = map(float, place)
        floor, ceiling = floor_and_ceiling(self.terrain, x, y, z + reach)
        return (x, y, round(floor, 1)) if floor >= z - reach and ceiling - floor >= BODY_HEIGHT else None

    def passes(self, start: Place, end: Place, passage: Passage) -> bool:
        """Whether a link can be relied on."""
        if passage is Passage.PAD:
            return self._flies(start, end)
        if passage is Passage.LIFT:
            return self._rides(start, end) or self._rides(end, start)
        if self.pad_at(start):
            return False
        if passage is Passage.WALK:
            return self._walks_onto_pad(start, end) if self.pad_at(end) else self._walks(start, end)
        if passage is Passage.DROP:
            return self._drops(start, end)
        return self._jumps(start, end, JUMPS[passage])

    def pad_at(self, place: Place, reach: float = PAD_RADIUS) -> JumpPad | None:
        for pad in self.pads:
            if math.dist(pad.place[:2], place[:2]) < reach and abs(pad.place[2] - place[2]) < reach:
                return pad
        return None

    def lift_at(self, place: Place, reach: float = physics.RADIUS) -> Lift | None:
        """The lift that rests within `reach` of this place."""
        if not self._level.lifts:
            return None
        index = lift_at(self.terrain, float(place[0]), float(place[1]), float(place[2]), reach)
        return self._level.lifts[index] if index >= 0 else None

    def runs_straight(self, start: Place, end: Place) -> bool:
        """Whether running at `end` gets there on foot, if need be by sliding along a wall."""
        trip = self.trip(start, end, 0.0)
        return trip.arrived and not trip.met & LAUNCHED

    def stopping_place(self, start: Place, end: Place, passage: Passage) -> Place | None:
        """Where the feet of a player who takes this link come to rest."""
        if not self.trip(start, end, RUN_SPEED, JUMPS.get(passage, 0)).arrived:
            return None
        return float(self._body["x"]), float(self._body["y"]), float(self._body["z"]) - physics.HALF_HEIGHT

    def landing(self, pad: JumpPad) -> Place | None:
        """Where a pad throws a player who does not steer, if nothing is in the way."""
        (x, y, z), (vx, vy, vz) = pad.place, pad.velocity
        while vz > -physics.TERMINAL_SPEED:
            x, y, z = x + vx * TICK, y + vy * TICK, z + (vz - physics.GRAVITY * TICK / 2) * TICK
            vz -= physics.GRAVITY * TICK
            if vz < 0 and (place := self.footing((round(x), round(y), z), -vz * TICK)):
                return place
        return None

    def trip(self, start: Place, end: Place, speed: float, jumps: int = 0, run_up: float = RUN_UP) -> Trip:
        body = self._body
        body["wall_x"] = body["wall_y"] = 0.0
        start, end = (float(start[0]), float(start[1]), float(start[2])), (float(end[0]), float(end[1]), float(end[2]))
        seconds, met, hardest = walk(self.terrain, body, start, end, speed, jumps, run_up)
        return Trip(seconds != FAILED, met, hardest, bool(body["wall_x"] or body["wall_y"]), seconds)

    def _aside(self, place: Place, start: Place, end: Place, distance: float) -> Place | None:
        scale = distance / max(math.dist(start[:2], end[:2]), 1e-9)
        return self.footing((place[0] + (start[1] - end[1]) * scale, place[1] + (end[0] - start[0]) * scale, place[2]))

    def _lanes(self, start: Place, end: Place, aside: float) -> Iterator[tuple[Place | None, Place | None]]:
        yield start, end
        for distance in (aside, -aside):
            yield self._aside(start, start, end, distance), self._aside(end, start, end, distance)

    def _early_turns(self, start: Place, end: Place) -> list[Place]:
        places = (self._aside(start, start, end, distance) for distance in (_EARLY, -_EARLY))
        return [place for place in places if place]

    def _walks(self, start: Place, end: Place) -> bool:
        for one, other in self._lanes(start, end, _ASIDE):
            if not (one and other):
                return False
            trip = self.trip(one, other, RUN_SPEED)
            if not trip.arrived or trip.met or trip.brushed_wall:
                return False
        trips = (self.trip(place, end, RUN_SPEED) for place in self._early_turns(start, end))
        return all(trip.arrived and not trip.met for trip in trips)

    def _walks_onto_pad(self, start: Place, pad: Place) -> bool:
        share = (PAD_RADIUS + _ASIDE) / max(math.dist(start[:2], pad[:2]), 1e-9)
        x, y, z = (near + (far - near) * share for near, far in zip(pad, start, strict=True))
        brink = self.footing((x, y, z))
        return bool(share < 1 and brink and self._walks(start, brink) and self.trip(brink, pad, 0.0).met & LAUNCHED)

    def _drops(self, start: Place, end: Place) -> bool:
        lanes = [*self._lanes(start, end, _ASIDE), *((place, end) for place in self._early_turns(start, end))]
        for speed in (RUN_SPEED, 0.0):
            for one, other in lanes:
                if not (one and other):
                    return False
                trip = self.trip(one, other, speed)
                if not _is_safe(trip) or not trip.met & LEFT_LEDGE or trip.met & HIT_WALL:
                    return False
                # One fall takes it all the way down, not a bounce off something in between.
                if trip.landing_speed**2 / (2 * physics.GRAVITY) < start[2] - end[2] - 2 * STEP_HEIGHT:
                    return False
        return True

    def _jumps(self, start: Place, end: Place, jumps: int) -> bool:
        if math.dist(start[:2], end[:2]) < RUN_UP + _LATE + 2 * physics.RADIUS:
            return False
        for one, _ in self._lanes(start, end, _JUMP_ASIDE):
            for speed in (0.0, RUN_SPEED):
                for run_up in (RUN_UP, RUN_UP + _LATE, RUN_UP + _LATE / 2):
                    trip = self.trip(one, end, speed, jumps, run_up) if one else None
                    if not (trip and _is_safe(trip)) or trip.met & LEFT_LEDGE:
                        return False
        return True

    def _rides(self, middle: Place, way_off: Place) -> bool:
        """Whether a player can run both ways between a lift and its exit, with the lift at that stop."""
        lift = self.lift_at(middle, 0.0)
        if lift is None or self.lift_at((*way_off[:2], lift.low)) or self.pad_at(way_off):
            return False
        ceiling = floor_and_ceiling(self.terrain, float(middle[0]), float(middle[1]), lift.low + 1.0)[1]
        if ceiling < lift.high + BODY_HEIGHT:
            return False
        stop = min(lift.low, lift.high, key=lambda height: abs(height - way_off[2]))
        column, aboard = (
            self.terrain.solids[len(self._level.solids) + self._level.lifts.index(lift)],
            (*middle[:2], stop),
        )
        column["top_c"] = column["highest"] = stop
        trips = [self.trip(aboard, way_off, 0.0), self.trip(way_off, aboard, 0.0)]
        column["top_c"] = column["highest"] = lift.low
        return all(trip.arrived and not trip.met & (LEFT_LEDGE | LAUNCHED) for trip in trips)

    def _flies(self, pad: Place, end: Place) -> bool:
        # A pad throws a player as soon as they reach its rim, from whichever side they come.
        rim = [(math.cos(eighth * math.tau / 8), math.sin(eighth * math.tau / 8)) for eighth in range(8)]
        reach = PAD_RADIUS - 3
        places = [self.footing((pad[0] + x * reach, pad[1] + y * reach, pad[2])) for x, y in rim]
        trips = (self.trip(place, end, 0.0) for place in (pad, *places) if place)
        return not self.lift_at(end) and all(
            trip.arrived and trip.met & LAUNCHED and trip.landing_speed <= physics.SAFE_LANDING_SPEED for trip in trips
        )


def _is_safe(trip: Trip) -> bool:
    return trip.arrived and not trip.met & (LAUNCHED | ON_LIFT) and trip.landing_speed <= physics.SAFE_LANDING_SPEED
