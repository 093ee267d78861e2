"""Sets a blueprint's starts, items, jump pads and lifts down on the floors that were built."""

import math

from attrs import evolve

from tourney.arena.maps.model import ItemSpot, JumpPad, Lift, Map, Place, Solid, Start
from tourney.arena.maps.polygons import Outline, flat, middle
from tourney.arena.maps.validation import MAX_EXTENT, check_lift, each
from tourney.errors import InputError, unknown
from tourney.files.validation import plain_key, structure
from tourney.gamedata.items import ITEM_KINDS, Category
from tourney.gamedata.lifts import SHORTEST_RISE, SPEED, WAIT
from tourney.gamedata.physics import FULL_TURN, GRAVITY
from tourney.maptools.blueprints.blueprint import Blueprint, ItemPlan, LiftPlan, PadPlan, Part, StartPlan
from tourney.maptools.blueprints.shapes import outline_of
from tourney.maptools.blueprints.symmetry import SYMMETRIES, Symmetry
from tourney.maptools.navigation.link_tests import LinkTester

_REACH = 64.0  # how far a height in a blueprint may be from the floor that is meant
_KINDS = {plain_key(name): kind for name, kind in ITEM_KINDS.items()}
AMMO = {kind.weapon: kind.name for kind in ITEM_KINDS.values() if kind.category is Category.AMMO}


def place_objects(bare: Map, blueprint: Blueprint) -> tuple[Map, list[Place], list[list[Place]]]:
    """The map with its objects, the places where the blueprint asks for nodes, and each lift's exits."""
    placer = _Placer(LinkTester(bare))
    for number, part in enumerate(blueprint.parts):
        placer.add_part(part, f"parts[{number}]")
    level = evolve(bare, starts=tuple(placer.starts), items=tuple(placer.items), pads=tuple(placer.pads))
    return evolve(level, lifts=tuple(placer.lifts)), placer.nodes, placer.lift_exits


class _Placer:
    """Collects the starts, items, pads, lifts and nodes of every copy of each part."""

    def __init__(self, tester: LinkTester) -> None:
        self._tester = tester
        self._symmetries: list[Symmetry] = []
        self.starts: list[Start] = []
        self.items: list[ItemSpot] = []
        self.pads: list[JumpPad] = []
        self.lifts: list[Lift] = []
        self.lift_exits: list[list[Place]] = []
        self.nodes: list[Place] = []

    def add_part(self, part: Part, where: str) -> None:
        self._symmetries = SYMMETRIES[part.copies]
        each(f"{where}.starts", part.starts, self._add_start)
        each(f"{where}.items", part.items, self._add_item)
        each(f"{where}.pads", part.pads, self._add_pad)
        each(f"{where}.lifts", part.lifts, self._add_lift)
        each(f"{where}.nodes", part.nodes, lambda at: self.nodes.extend(self._settle(at, m) for m in self._symmetries))

    def _settle(self, place: Place, symmetry: Symmetry) -> Place:
        if max(map(abs, place)) > MAX_EXTENT:
            raise InputError(f"coordinates must be between -{MAX_EXTENT:,} and {MAX_EXTENT:,}")
        x, y, z = (float(round(number)) for number in symmetry.place(place))
        settled = self._tester.footing((x, y, z), _REACH)
        if settled is None:
            raise InputError(f"a player cannot stand at ({x:.0f}, {y:.0f}) within {_REACH:.0f} of height {z:.0f}")
        return settled

    def _add_start(self, plan: StartPlan) -> None:
        for symmetry in self._symmetries:
            yaw = round(symmetry.facing(plan.facing) % 360 / 360 * FULL_TURN) % FULL_TURN
            self.starts.append(Start(self._settle(plan.at, symmetry), yaw))

    def _add_item(self, plan: ItemPlan) -> None:
        names = plan.kind if isinstance(plan.kind, list) else [plan.kind] * len(self._symmetries)
        if len(names) != len(self._symmetries):
            raise InputError(f"kind lists {len(names)} names, but the part's copies need {len(self._symmetries)}")
        row = [plan.at]
        if plan.to and plan.count:
            (x, y, z), (to_x, to_y, to_z) = plan.at, plan.to
            shares = [index / (plan.count - 1) for index in range(plan.count)]
            row = [(x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share) for share in shares]
        for name, symmetry in zip(structure(names, list[str], "kind"), self._symmetries, strict=True):
            kind = _KINDS.get(plain_key(name))
            if kind is None:
                raise unknown("item kind", name, ITEM_KINDS)
            if plan.ammo and (kind.category is not Category.WEAPON or kind.weapon not in AMMO):
                raise InputError(f"there is no ammo for {kind.name}")
            self.items += [ItemSpot(kind.name, self._settle(place, symmetry)) for place in row]
            self.items += [ItemSpot(AMMO[kind.weapon], self._settle(place, symmetry)) for place in plan.ammo]

    def _add_pad(self, plan: PadPlan) -> None:
        for symmetry in self._symmetries:
            start, end = self._settle(plan.at, symmetry), self._settle(plan.to, symmetry)
            self.pads.append(aimed_pad(start, end, plan.rise))

    def _add_lift(self, plan: LiftPlan) -> None:
        for symmetry in self._symmetries:
            exits = list(dict.fromkeys(self._settle(place, symmetry) for place in plan.exits))
            corners = symmetry.solid(Solid(outline_of(plan), flat(0), flat(0))).outline
            outline = tuple((round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in corners)
            heights = [z for _, _, z in exits]
            low = self._settle((*middle(outline), min(heights)), Symmetry())[2]
            lift = timed_lift(outline, low, max(heights))
            lift = evolve(lift, seconds=lift.seconds if plan.seconds is None else plan.seconds, wait=plan.wait)
            check_lift(lift)
            for z in heights:
                if lift.low + _REACH < z < lift.high - _REACH:
                    raise InputError(f"the lift stops at heights {low:.0f} and {lift.high:.0f}, and not at {z:.0f}")
            self.lifts.append(lift)
            self.lift_exits.append(exits)


def timed_lift(outline: Outline, low: float, high: float) -> Lift:
    """A lift with the usual speed and wait."""
    return Lift(outline, low, high, max(SHORTEST_RISE, round((high - low) / SPEED, 2)), WAIT)


def aimed_pad(start: Place, end: Place, rise: float) -> JumpPad:
    """The pad whose flight ends at `end`, and goes `rise` above its higher end."""
    apex = max(start[2], end[2]) + rise
    lift = math.sqrt(2 * GRAVITY * (apex - start[2]))
    seconds = lift / GRAVITY + math.sqrt(2 * (apex - end[2]) / GRAVITY)
    vx, vy = (end[0] - start[0]) / seconds, (end[1] - start[1]) / seconds
    return JumpPad(start, (round(vx, 1), round(vy, 1), round(lift, 1)))
