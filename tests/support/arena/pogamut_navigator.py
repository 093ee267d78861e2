"""A synthetic client that follows a path with the habits seen in Pogamut's navigator. It knows only GameBots lines.

Seen in Pogamut: it answers each UPD with a MOVE to the present node and on to the next, heads for the next as soon as
it is within 125 units of the present one, a jump pad included, and gives up after 3 s without moving.

Nobody has recorded it at a lift, so by default this one treats a lift's middle as any other node. With `minds_lifts`
it waits until the lift is not above it, and then stays in the middle until it is level with its exit.
"""

import math
from collections import defaultdict

from tests.support.arena.pogamut import parse
from tests.support.arena.rig import Client, Rig
from tourney.gamebots.handshake import Role

TURNS_WITHIN, ARRIVES_WITHIN, STUCK_AFTER = 125, 50, 3.0
_LEVEL, _MOVED, _LONGEST_TRIP = 40, 10, 20.0


def _vector(text):
    return tuple(map(float, text.split(",")))


def _text(vector):
    return ",".join(map(str, vector))


class PogamutNavigator:
    def __init__(self, rig, minds_lifts=False):
        self._rig, self._client = rig, Client(rig, Role.BOT)
        self._client.send("READY", "INIT {Name Navigator}")
        self.places, self.onward, self._walks_to = {}, defaultdict(list), defaultdict(list)
        self.pads, self.lifts = [], []
        for word, values in parse(self._client.raw()):
            if word == "NAV" and "Location" in values:
                self.places[point := values["Id"]] = _vector(values["Location"])
                self.pads += [point] * ("JumpPad" in values)
                self.lifts += [point] * ("LiftCenter" in values)
            elif word == "INGP":
                self.onward[point].append(values["Id"])
                self._walks_to[values["Id"]] += [point] * (values["Flags"] == "1")
        self._minded = self.lifts if minds_lifts else []

    def paths_over(self, points):
        """Each way onto one of these points and off it, begun at its first node and at each that is a walk before."""
        for before, ends in list(self.onward.items()):
            for point in (end for end in ends if end in points):
                for after in self.onward[point]:
                    if after != before:
                        yield [before, point, after]
                        yield from ([first, before, point, after] for first in self._walks_to[before])

    def follow(self, path):
        """Whether it gets from the path's first node to its last, in one life."""
        self._client.send(f"RESPAWN {{StartLocation {_text(self.places[path[0]])}}}")
        self._client.raw()
        self._path, self._lifts_now = list(path), {}
        self._last = self._path.pop(0)
        began = moved_at = self._rig.game.time
        mark = self.places[path[0]]
        while (now := self._rig.game.time) < min(began + _LONGEST_TRIP, moved_at + STUCK_AFTER):
            self._rig.tick()
            for word, values in parse(self._client.raw()):
                if word == "DIE":
                    return False
                if word == "BEG":
                    self._lifts_now = {}
                elif word == "NAV" and "Location" in values:
                    self._lifts_now[values["Id"]] = _vector(values["Location"])
                elif word == "UPD":
                    here = _vector(values["Loc"])
                    if len(self._path) == 1 and math.dist(here, self.places[path[-1]]) < ARRIVES_WITHIN:
                        return True
                    if self._steer(here) or math.dist(here, mark) > _MOVED:
                        mark, moved_at = here, now
        return False

    def _steer(self, here):
        """Sends a MOVE. True if that is to wait for a lift."""
        if len(self._path) > 1 and self._has_reached(self._path[0], here):
            self._last = self._path.pop(0)
        present, *rest = (self.places[point] for point in self._path)
        waits = False
        if self._path[0] in self._minded:
            # A lift that is not reported is over 500 units away, and so not at its lower stop if the bot is.
            unseen = math.inf if abs(here[2] - present[2]) < 2 * _LEVEL else -math.inf
            waits, rest = self._lifts_now.get(self._path[0], (0, 0, unseen))[2] > here[2] + _LEVEL, []
        elif self._last in self._minded:
            aboard = math.dist(here[:2], self.places[self._last][:2]) < ARRIVES_WITHIN
            waits = aboard and abs(here[2] - present[2]) > _LEVEL
        second = f" {{SecondLocation {_text(rest[0])}}}" if rest and not waits else ""
        self._client.send(f"MOVE {{FirstLocation {_text(self.places[self._last] if waits else present)}}}{second}")
        return waits

    def _has_reached(self, point, here):
        if point in self._minded:
            return math.dist(here[:2], self.places[point][:2]) < ARRIVES_WITHIN / 2
        return math.dist(here, self.places[point]) < TURNS_WITHIN


def crossings(level, minds_lifts=False):
    """For the map's pads and for its lifts, whether each path over one was followed to its end."""
    navigator = PogamutNavigator(Rig(level), minds_lifts)
    return [
        {tuple(path): navigator.follow(path) for path in navigator.paths_over(points)}
        for points in (navigator.pads, navigator.lifts)
    ]
