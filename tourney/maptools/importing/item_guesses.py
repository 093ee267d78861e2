"""Guesses which item lies on each spot, as mappers lay them out: small items in rows, and ammo beside its weapon."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import combinations, cycle, islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tourney.arena.maps.model import Place
from tourney.errors import InputError, unknown
from tourney.gamedata.items import ITEM_KINDS, Category
from tourney.maptools.blueprints.placement import AMMO

ANY_WEAPON, ANY_AMMO = "weapons", "ammo"
_WEAPONS = ("shock-rifle", "flak-cannon", "rocket-launcher", "lightning-gun", "minigun", "link-gun", "bio-rifle")
_SMALL = ("vial", "adrenaline")
_POWER_UPS = ("double-damage", "super-shield", "keg", "shield")
_GUNS = [name for name, kind in ITEM_KINDS.items() if kind.category is Category.WEAPON]
_IN_A_ROW, _BESIDE, _FAR = 260.0, 400.0, 1e4


def parse_totals(text: str) -> dict[str, int]:
    """Reads a list such as `weapons=7, ammo=13, health=2`."""
    totals: dict[str, int] = {}
    for entry in text.split(","):
        kind, _, count = (part.strip().lower() for part in entry.partition("="))
        if not (count.isascii() and count.isdigit() and len(count) < 5):
            raise InputError(f"--items takes totals such as weapons=7,ammo=13,vial=8, not {entry.strip()!r:.40}")
        if kind not in (kinds := (ANY_WEAPON, ANY_AMMO, *ITEM_KINDS)):
            raise unknown("item kind", kind[:40], kinds)
        if kind in totals:
            raise InputError(f"--items gives {kind} twice")
        totals[kind] = int(count)
    return totals


def usual_totals(spots: int) -> dict[str, int]:
    """In about the shares that Idoma and Spirit have, with the rarer power-ups only on larger maps."""
    totals = {ANY_WEAPON: min(math.ceil(spots / 3), max(len(_WEAPONS), spots // 8)), ANY_AMMO: round(0.35 * spots)}
    totals |= {"health": spots // 14, "shield": int(spots >= 12)}
    totals |= {"super-shield": int(spots >= 45), "double-damage": int(spots >= 50)}
    rest = spots - sum(totals.values())
    return totals | {"vial": rest - rest // 2, "adrenaline": rest // 2}


def guess_items(spots: list[Place], totals: Mapping[str, int]) -> dict[int, str]:
    """The kind for each spot, by its index. Spots beyond the totals stay empty."""
    left = Counter(totals)
    left.update(islice(cycle(_WEAPONS), left.pop(ANY_WEAPON, 0)))
    places = np.array(spots, float).reshape(-1, 3)
    ways = places[:, None] - places
    apart = (np.linalg.norm(ways, axis=2) + np.abs(ways[..., 2])).round() + _FAR * np.eye(len(spots))
    free, kinds = np.ones(len(spots), bool), dict[int, str]()

    def put(spot: int, kind: str) -> int:
        kinds[spot], free[spot] = kind, False
        left[kind] -= 1
        return spot

    def gaps(others: ArrayLike) -> NDArray[np.float64]:
        return apart[:, np.asarray(others, int)].min(axis=1, initial=_FAR)

    def best(scores: NDArray[np.float64]) -> int:
        return int(np.where(free, scores, -np.inf).argmax())

    for row in _rows(places):
        kind = max(_SMALL, key=left.__getitem__)
        for spot in row[: left[kind]]:
            put(spot, kind)
    for kind in [power_up for power_up in _POWER_UPS for _ in range(left[power_up])]:
        put(best(gaps(range(len(spots)))), kind)
    armed: list[int] = []
    for kind in [gun for gun in dict.fromkeys([*_WEAPONS, *_GUNS]) for _ in range(left[gun])]:
        armed.append(put(best(gaps(armed) * (1 + (gaps(np.flatnonzero(free)) < _BESIDE))), kind))
    supplies = list(armed)
    for _ in range(left["health"]):
        supplies.append(put(best(gaps(supplies)), "health"))
    # Each box goes to the weapon that has a free spot nearest, and the fewest boxes so far.
    loaded = [spot for spot in armed if ITEM_KINDS[kinds[spot]].weapon in AMMO]
    boxes = np.zeros(len(loaded))
    for _ in range(left.pop(ANY_AMMO, 0) if loaded else 0):
        costs = apart[:, loaded] + _BESIDE * boxes
        spot = best(-costs.min(axis=1))
        boxes[gun := costs[spot].argmin()] += 1
        kinds[spot], free[spot] = AMMO[ITEM_KINDS[kinds[loaded[gun]]].weapon], False
    rest = ["assault-ammo" if kind == ANY_AMMO else kind for kind in sorted(left.elements())]
    return kinds | dict(zip(sorted(np.flatnonzero(free).tolist(), key=spots.__getitem__), rest, strict=False))


def _rows(places: NDArray[np.float64]) -> list[list[int]]:
    """Evenly spaced lines of three or more, the longest first."""
    rows: list[set[int]] = []
    for spot, place in enumerate(places):
        distances = np.linalg.norm(places - place, axis=1)
        near = [other for other in np.argsort(distances, kind="stable")[1:7].tolist() if distances[other] < _IN_A_ROW]
        for one, other in combinations(near, 2):
            if math.dist(place, (places[one] + places[other]) / 2) < 0.15 * math.dist(places[one], places[other]):
                row = {one, spot, other}
                rows = [old for old in rows if not old & row] + [row.union(*(old for old in rows if old & row))]
    ordered = (sorted(row, key=lambda spot: places[spot].tolist()) for row in rows)
    return sorted(ordered, key=lambda row: (-len(row), row))
