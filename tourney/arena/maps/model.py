"""What a map is made of. Lengths are Unreal units, z is up, and places are points on the floor."""

from enum import StrEnum

from attrs import frozen

from tourney.arena.maps.real_points import RealPoint

Place = tuple[float, float, float]
Plane = tuple[float, float, float]  # (a, b, c): the height at (x, y) is a * x + b * y + c

DEFAULT_PLAYERS = (2, 12)
_LIFT_DEPTH = 16.0


@frozen
class Solid:
    """A convex prism with upright sides. Collision, sight and drawing all use these and nothing else."""

    outline: tuple[tuple[float, float], ...]  # convex, in order of rising angle from +x toward +y
    bottom: Plane
    top: Plane  # no steeper than a player can walk
    material: str = "wall"


@frozen
class Start:
    """A place where players spawn, and the way that they face."""

    place: Place
    yaw: int = 0


@frozen
class ItemSpot:
    """A place where an item lies, and comes back after it is taken."""

    kind: str  # a key of ITEM_KINDS
    place: Place


@frozen
class JumpPad:
    """A spot that throws whoever steps on it, at `velocity`."""

    place: Place
    velocity: tuple[float, float, float]


@frozen
class Lift:
    """A platform that rests level with the floor, at height `low`, and carries whoever steps on it up to `high`."""

    outline: tuple[tuple[float, float], ...]  # as a solid's
    low: float
    high: float
    seconds: float  # that it takes each way
    wait: float  # in seconds, at the top

    @property
    def place(self) -> Place:
        """Its middle, at rest."""
        x, y = (round(sum(values) / len(values), 2) for values in zip(*self.outline, strict=True))
        return x, y, self.low

    @property
    def solid(self) -> Solid:
        """At rest, sunk in the floor."""
        return Solid(self.outline, (0.0, 0.0, self.low - _LIFT_DEPTH), (0.0, 0.0, self.low), "lift")


class NodeKind(StrEnum):
    """What a navigation node marks."""

    PATH = "path"
    START = "start"
    ITEM = "item"
    PAD = "pad"
    LIFT = "lift"


@frozen
class MapNode:
    """A point of the navigation graph."""

    place: Place
    kind: NodeKind = NodeKind.PATH
    index: int = 0  # into the map's starts, items, pads or lifts, by kind


class Passage(StrEnum):
    """How a player gets along a link."""

    WALK = "walk"
    DROP = "drop"
    JUMP = "jump"
    DOUBLE_JUMP = "double-jump"
    PAD = "pad"
    LIFT = "lift"  # between a lift's node and a path node, which is then one of the lift's exits


@frozen
class MapLink:
    """A one-way link of the navigation graph. Its ends are indices into the map's nodes."""

    start: int
    end: int
    passage: Passage = Passage.WALK


@frozen
class Map:
    """A level's solids, the things placed in it, and the navigation graph that bots use."""

    name: str  # such as DM-Kiln; it prefixes ids, so only letters, digits, - and _
    solids: tuple[Solid, ...]
    starts: tuple[Start, ...]
    items: tuple[ItemSpot, ...] = ()
    pads: tuple[JumpPad, ...] = ()
    nodes: tuple[MapNode, ...] = ()  # one for every start, item, pad and lift, and the path nodes between them
    links: tuple[MapLink, ...] = ()
    description: str = ""
    players: tuple[int, int] = DEFAULT_PLAYERS  # the range it was designed for
    points: tuple[RealPoint, ...] = ()  # only in an imported map
    lifts: tuple[Lift, ...] = ()

    def lift_exits(self) -> dict[int, int]:
        """The nodes from which a lift is boarded or left, each with the index of its lift."""
        ways = ((link.start, link.end) for link in self.links if link.passage is Passage.LIFT)
        both_ways = (pair for start, end in ways for pair in ((start, end), (end, start)))
        return {one: self.nodes[other].index for one, other in both_ways if self.nodes[other].kind is NodeKind.LIFT}
