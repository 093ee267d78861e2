"""Guesses which item lies on each spot, from how mappers lay them out: pills in rows, and ammo beside its weapon."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import combinations, cycle, islice

from tourney.agent.items import ITEM_KINDS, Category
from tourney.arena.maps.furnishing import AMMO
from tourney.arena.maps.model import Place
from tourney.errors import InputError, unknown

ANY_WEAPON, ANY_AMMO = "weapons", "ammo"
_WEAPONS = ("shock-rifle", "flak-cannon", "rocket-launcher", "lightning-gun", "minigun", "link-gun", "bio-rifle")
_SMALL = ("vial", "adrenaline")
_PRIZES = ("double-damage", "super-shield", "keg", "shield")
_IN_A_ROW, _BESIDE = 260.0, 400.0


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
    """In about the shares that Idoma and Spirit have, with the rarer prizes only on larger maps."""
    totals = {ANY_WEAPON: min(math.ceil(spots / 3), max(len(_WEAPONS), spots // 8)), ANY_AMMO: round(0.35 * spots)}
    totals |= {"health": spots // 14, "shield": spots >= 12, "super-shield": spots >= 45, "double-damage": spots >= 50}
    rest = spots - sum(totals.values())
    return totals | {"vial": rest - rest // 2, "adrenaline": rest // 2}


def stock(spots: list[Place], totals: Mapping[str, int]) -> dict[int, str]:
    """The kind for each spot, by its index. Spots beyond the totals stay empty."""
    left = Counter(totals)
    left.update(islice(cycle(_WEAPONS), left.pop(ANY_WEAPON, 0)))
    kinds: dict[int, str] = {}

    def free() -> list[int]:
        return [spot for spot in range(len(spots)) if spot not in kinds]

    def put(spot: int, kind: str) -> None:
        kinds[spot] = kind
        left[kind] -= 1

    def gap(spot: int, others: list[int]) -> float:
        return min((_apart(spots[spot], spots[other]) for other in others if other != spot), default=1e4)

    for row in _rows(spots):
        kind = max(_SMALL, key=lambda kind: left[kind])
        for spot in row[: left[kind]]:
            put(spot, kind)
    everywhere = list(range(len(spots)))
    for kind in (kind for kind in _PRIZES for _ in range(left[kind])):
        put(max(free(), key=lambda spot: gap(spot, everywhere)), kind)
    armed: list[int] = []
    for kind in [
        kind for kind in left.elements() if kind in ITEM_KINDS and ITEM_KINDS[kind].category is Category.WEAPON
    ]:
        vacant = free()
        armed.append(max(vacant, key=lambda spot: gap(spot, armed) * (1 + (gap(spot, vacant) < _BESIDE))))
        put(armed[-1], kind)
    armed = [spot for spot in armed if ITEM_KINDS[kinds[spot]].weapon in AMMO]
    for _ in range(left["health"]):
        put(max(free(), key=lambda spot: gap(spot, [*armed, *(s for s in kinds if kinds[s] == "health")])), "health")
    boxes = Counter[int]()
    for _ in range(left.pop(ANY_AMMO, 0) if armed else 0):
        offers = ((_apart(spots[s], spots[gun]) + _BESIDE * boxes[gun], s, gun) for s in free() for gun in armed)
        _, spot, gun = min(offers)
        kinds[spot] = AMMO[ITEM_KINDS[kinds[gun]].weapon]
        boxes[gun] += 1
    rest = ["assault-ammo"] * (0 if armed else totals.get(ANY_AMMO, 0)) + sorted(left.elements())
    return kinds | dict(zip(sorted(free(), key=spots.__getitem__), rest, strict=False))


def _apart(one: Place, other: Place) -> float:
    return math.dist(one, other) + abs(one[2] - other[2])


def _rows(spots: list[Place]) -> list[list[int]]:
    """Evenly spaced lines of three or more, the longest first."""
    rows: list[set[int]] = []
    for spot, place in enumerate(spots):
        near = [other for other in range(len(spots)) if other != spot and math.dist(place, spots[other]) < _IN_A_ROW]
        for one, other in combinations(near, 2):
            halfway = [(a + b) / 2 for a, b in zip(spots[one], spots[other], strict=True)]
            if math.dist(place, halfway) < 0.15 * math.dist(spots[one], spots[other]):
                row = {one, spot, other}
                rows = [old for old in rows if not old & row] + [row.union(*(old for old in rows if old & row))]
    return sorted((sorted(row, key=spots.__getitem__) for row in rows), key=lambda row: (-len(row), row))
