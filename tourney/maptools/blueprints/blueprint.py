"""The language in which a person designs a map. docs/reference/map-files.md is its manual."""

from enum import StrEnum
from typing import Any, Literal

from attrs import field, fields, frozen, validators

from tourney.arena.maps.model import DEFAULT_PLAYERS, Place
from tourney.arena.maps.polygons import Point
from tourney.arena.maps.validation import MAX_EXTENT
from tourney.gamedata.lifts import WAIT


def _between(least: int, most: int) -> Any:
    return validators.optional([validators.ge(least), validators.le(most)])


_SIZE, _LEVEL = _between(1, MAX_EXTENT), _between(-MAX_EXTENT, MAX_EXTENT)


class Copies(StrEnum):
    """How a part is repeated about the origin: not at all, turned 2 to 4 ways, or mirrored."""

    ONE = "one"
    TURN_2 = "turn-2"
    TURN_3 = "turn-3"
    TURN_4 = "turn-4"
    MIRROR_X = "mirror-x"
    MIRROR_Y = "mirror-y"
    MIRROR_XY = "mirror-xy"


def _one_of(record: Any, *keys: str) -> None:
    if sum(getattr(record, key) is not None for key in keys) != 1:
        raise ValueError(f"give exactly one of {', '.join(keys)}")


def _only_with(record: Any, key: str, needed: str) -> None:
    if getattr(record, key) != getattr(fields(type(record)), key).default and getattr(record, needed) is None:
        raise ValueError(f"{key} needs {needed}")


@frozen(kw_only=True)
class Shape:
    """An area seen from above: a box, a circle, a convex outline, or a path with a width."""

    box: tuple[float, float, float, float] | None = None
    chamfer: float | None = field(default=None, validator=_SIZE)
    circle: tuple[float, float, float] | None = None
    sides: int | None = field(default=None, validator=_between(3, 32))
    outline: tuple[Point, ...] | None = field(default=None, validator=validators.optional(validators.max_len(32)))
    path: tuple[Place, ...] | None = field(default=None, validator=validators.optional(validators.min_len(2)))
    width: float | None = field(default=None, validator=_SIZE)
    turn: float = 0.0

    def __attrs_post_init__(self) -> None:
        _one_of(self, "box", "circle", "outline", "path")
        _only_with(self, "chamfer", "box")
        _only_with(self, "sides", "circle")
        _only_with(self, "path", "width")
        if self.path and self.turn:
            raise ValueError("a path cannot be turned")


@frozen(kw_only=True)
class Room(Shape):
    """A space that is carved out, from its floor to its ceiling."""

    floor: float | None = field(default=None, validator=_LEVEL)
    height: float | None = field(default=None, validator=_SIZE)
    ceiling: float | None = field(default=None, validator=_LEVEL)
    vault: float | None = field(default=None, validator=_SIZE)
    sky: bool = False

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _one_of(self, "floor", "path")
        _one_of(self, "height", "ceiling")


@frozen(kw_only=True)
class Block(Shape):
    """A solid that is added inside the rooms, such as a platform, a ramp or a pillar."""

    top: float | None = field(default=None, validator=_LEVEL)
    thickness: float | None = field(default=None, validator=_SIZE)
    bottom: float | None = field(default=None, validator=_LEVEL)
    stairs: bool = False
    material: Literal["wall", "floor", "ramp", "deck", "pillar", "crate"] | None = None

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _one_of(self, "top", "path")
        _one_of(self, "thickness", "bottom")
        _only_with(self, "stairs", "path")


@frozen(kw_only=True)
class StartPlan:
    """Where players are to spawn."""

    at: Place
    facing: float  # degrees from +x toward +y


@frozen(kw_only=True)
class ItemPlan:
    """An item, or a row of `count` of them that ends at `to`. A weapon may list places for its `ammo`."""

    kind: Any  # a name, or a list with one for each copy
    at: Place
    to: Place | None = None
    count: int | None = field(default=None, validator=_between(2, 32))
    ammo: tuple[Place, ...] = ()

    def __attrs_post_init__(self) -> None:
        _only_with(self, "count", "to")
        _only_with(self, "to", "count")


@frozen(kw_only=True)
class PadPlan:
    """A jump pad, and where it is to throw a player."""

    at: Place
    to: Place
    rise: float = field(default=128.0, validator=_SIZE)  # of the flight, over the higher of its ends


@frozen(kw_only=True)
class LiftPlan(Shape):
    """A lift, and the places beside it from which it is boarded. It runs from the lowest of these to the highest."""

    exits: tuple[Place, ...] = field(validator=[validators.min_len(2), validators.max_len(8)])
    seconds: float | None = None
    wait: float = WAIT

    def __attrs_post_init__(self) -> None:
        if self.path is not None or self.width is not None:
            raise ValueError("a lift is a box, a circle or an outline, with no path or width")
        super().__attrs_post_init__()


@frozen(kw_only=True)
class Part:
    """Shapes and objects that are copied together. `cuts` are carved last, and so go through blocks too."""

    copies: Copies = Copies.ONE
    rooms: tuple[Room, ...] = ()
    blocks: tuple[Block, ...] = ()
    cuts: tuple[Room, ...] = ()
    starts: tuple[StartPlan, ...] = ()
    items: tuple[ItemPlan, ...] = ()
    pads: tuple[PadPlan, ...] = ()
    lifts: tuple[LiftPlan, ...] = ()
    nodes: tuple[Place, ...] = ()


@frozen(kw_only=True)
class Blueprint:
    """The whole of a blueprint file."""

    name: str
    description: str = ""
    players: tuple[int, int] = DEFAULT_PLAYERS
    parts: tuple[Part, ...]
