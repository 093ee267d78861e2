"""What both drawings of a map share: its division into storeys, and the markers for its objects."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tourney.arena.maps.model import Map, Place
from tourney.gamedata.items import ITEM_KINDS, Category

_MOST_STOREYS = 4
_STOREY_HEIGHT = 128


class Marker(NamedTuple):
    """The letter and colour that stand for a kind of item, a start, a pad or a lift."""

    rank: int  # where two would cover each other, the lower rank shows
    letter: str
    label: str
    colour: str


class Storey(NamedTuple):
    """A range of heights whose floors are drawn together."""

    main: float  # the height of most of its floor
    low: float
    high: float


_START, _PAD = Marker(3, "@", "start", "#ffffff"), Marker(2, "^", "jump pad", "#5ff0f0")
_LIFT = Marker(2, "H", "lift", "#b6f56b")
_AMMO = Marker(6, "a", "ammo", "#d9b98c")
_WEAPON_LETTERS = {"shield-gun": "I", "lightning-gun": "G"}  # the rest go by their initials
_PICKUPS = {
    "double-damage": Marker(0, "D", "double damage", "#e58bff"),
    "keg": Marker(0, "K", "keg", "#8fc7ff"),
    "super-shield": Marker(0, "$", "super shield", "#ffe14d"),
    "shield": Marker(4, "s", "shield", "#ffe14d"),
    "health": Marker(5, "+", "health", "#8fc7ff"),
    "vial": Marker(7, "v", "vial", "#8fc7ff"),
    "adrenaline": Marker(8, "o", "adrenaline", "#ffa3b5"),
}


def markers(level: Map) -> list[tuple[Marker, Place]]:
    """The least important first, which is the order to draw them in."""
    found = [(_marker(item.kind), item.place) for item in level.items]
    found += [(_START, start.place) for start in level.starts] + [(_PAD, pad.place) for pad in level.pads]
    found += [(_LIFT, (*lift.place[:2], stop)) for lift in level.lifts for stop in (lift.low, lift.high)]
    return sorted(found, reverse=True)


def _marker(kind: str) -> Marker:
    if ITEM_KINDS[kind].category is Category.WEAPON:
        return Marker(1, _WEAPON_LETTERS.get(kind, kind[0].upper()), kind.replace("-", " "), "#ff9d4d")
    return _PICKUPS.get(kind, _AMMO)


def storeys(floor_heights: Iterable[float]) -> list[Storey]:
    """The few heights around which most floor lies, lowest first, given the heights of evenly spread samples."""
    counts = Counter(map(round, floor_heights))
    mains: list[int] = []
    for height, count in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])):
        apart = all(abs(height - main) >= _STOREY_HEIGHT for main in mains)
        if not mains or (apart and len(mains) < _MOST_STOREYS and count > counts.total() / 100):
            mains.append(height)
    mains.sort()
    borders = [-math.inf, *((lower + upper) / 2 + 0.25 for lower, upper in pairwise(mains)), math.inf]
    return [Storey(main, borders[index], borders[index + 1]) for index, main in enumerate(mains)]


def summary(level: Map) -> str:
    counts = {key: len(getattr(level, key)) for key in ("solids", "starts", "items", "pads", "lifts", "nodes", "links")}
    return ", ".join(f"{count:,} {key if count != 1 else key[:-1]}" for key, count in counts.items() if count)
