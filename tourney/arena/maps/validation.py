"""What a map must satisfy before the engine, whose compiled code checks no bounds, may be given it."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from tourney.arena.maps.model import ItemSpot, JumpPad, Lift, Map, MapLink, MapNode, NodeKind, Passage, Solid, Start
from tourney.arena.maps.real_points import RealPoint, check_attributes, is_point_name
from tourney.errors import InputError, unknown
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.lifts import FASTEST
from tourney.gamedata.physics import FULL_TURN, HALF_HEIGHT, STEEPEST_SLOPE

T = TypeVar("T")
Result = TypeVar("Result")

MOST = {"solids": 50_000, "starts": 256, "items": 1_000, "pads": 64, "nodes": 5_000, "links": 100_000}
MOST |= {"points": 1_000, "lifts": 32}
MAX_COORDINATE = 100_000
MAX_EXTENT = 16_384
MAX_CORNERS = 64
MAX_PAD_SPEED = 4_000
_MAX_OVERHANG_SLOPE = 16
_MAX_DESCRIPTION = 400
_MAX_PLAYERS = 64
_MAX_LIFT_SECONDS = 10
_TILE, _MAX_TILES = 256, 1_000_000  # the engine files each solid under every tile that it covers
_ROUNDING = 0.05


def validate(level: Map) -> None:
    """Raises an InputError for the first thing that is wrong."""
    validate_without_graph(level)
    _check_graph(level)
    _check_real_points(level)


def validate_without_graph(level: Map) -> None:
    _check_heading(level)
    for field, most in MOST.items():
        if len(getattr(level, field)) > most:
            raise InputError(f"{len(getattr(level, field)):,} {field} are over the limit of {most:,}")
    if not level.solids or not level.starts:
        raise InputError(f"a map needs at least one {'start' if level.solids else 'solid'}")
    each("solids", level.solids, _check_solid)
    each("lifts", level.lifts, check_lift)
    _check_extent(level)
    each("starts", level.starts, _check_start)
    each("items", level.items, _check_item)
    each("pads", level.pads, _check_pad)


def each(field: str, rows: Iterable[T], action: Callable[[T], Result]) -> list[Result]:
    """Applies `action` to every row, adding to its error which row it was."""
    results = []
    for index, row in enumerate(rows):
        try:
            results.append(action(row))
        except InputError as error:
            raise InputError(f"{field}[{index}]: {error}") from None
    return results


def _check_heading(level: Map) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", level.name):
        raise InputError(f"the name must be 1 to 64 of A-Z, a-z, 0-9, - and _, such as DM-Kiln, not {level.name!r:.80}")
    if len(level.description) > _MAX_DESCRIPTION:
        raise InputError(f"the description is over the limit of {_MAX_DESCRIPTION} characters")
    for character in level.description:
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
            raise InputError(f"the description must be one line of printable text, without {character!r}")
    if not 1 <= level.players[0] <= level.players[1] <= _MAX_PLAYERS:
        raise InputError(f"players must be [fewest, most], from 1 to {_MAX_PLAYERS}")


def _check_numbers(numbers: Iterable[float], limit: float = MAX_COORDINATE) -> None:
    for number in numbers:
        if not abs(number) <= limit:
            raise InputError(f"{number!r:.30} is not a number between -{limit:,} and {limit:,}")


def _check_solid(solid: Solid) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,31}", solid.material):
        raise InputError(f"the material must be a short word in lower case, not {solid.material!r:.40}")
    check_outline(solid.outline)
    (a, b, c), (top_a, top_b, top_c) = solid.bottom, solid.top
    bottoms = [a * x + b * y + c for x, y in solid.outline]
    tops = [top_a * x + top_b * y + top_c for x, y in solid.outline]
    _check_numbers(bottoms + tops)
    depths = [top - bottom for top, bottom in zip(tops, bottoms, strict=True)]
    if min(depths) < -_ROUNDING or max(depths) <= 0:
        raise InputError("the top is not above the bottom")
    if math.hypot(top_a, top_b) > STEEPEST_SLOPE:
        raise InputError(f"the top is too steep to walk on: it may rise at most {STEEPEST_SLOPE} a unit")
    if math.hypot(a, b) > _MAX_OVERHANG_SLOPE:
        raise InputError(f"the bottom is too steep: it may rise at most {_MAX_OVERHANG_SLOPE} a unit")


def check_outline(outline: tuple[tuple[float, float], ...]) -> None:
    if not 3 <= len(outline) <= MAX_CORNERS:
        raise InputError(f"an outline needs 3 to {MAX_CORNERS} corners, not {len(outline)}")
    _check_numbers(number for corner in outline for number in corner)
    sides = [(x - outline[i - 1][0], y - outline[i - 1][1]) for i, (x, y) in enumerate(outline)]
    if any(math.hypot(*side) < 0.001 for side in sides):
        raise InputError("the outline has a side of no length")
    turns = [
        math.atan2(x * next_y - y * next_x, x * next_x + y * next_y)
        for (x, y), (next_x, next_y) in zip(sides, sides[1:] + sides[:1], strict=True)
    ]
    if max(turns) <= 0:
        raise InputError("the outline runs the wrong way round: list its corners turning from +x toward +y")
    if min(turns) < -1e-4 or max(turns) > math.pi - 1e-9 or abs(sum(turns) - math.tau) > 1:
        raise InputError("the outline is not convex")


def _check_extent(level: Map) -> None:
    tiles = 0.0
    xs, ys = [], []
    for solid in (*level.solids, *(lift.solid for lift in level.lifts)):
        own_xs, own_ys = zip(*solid.outline, strict=True)
        xs += [min(own_xs), max(own_xs)]
        ys += [min(own_ys), max(own_ys)]
        tiles += ((xs[-1] - xs[-2]) / _TILE + 1) * ((ys[-1] - ys[-2]) / _TILE + 1)
    across = max(max(xs) - min(xs), max(ys) - min(ys))
    if across > MAX_EXTENT:
        raise InputError(f"the map is {across:,.0f} units across, over the limit of {MAX_EXTENT:,}")
    if tiles > _MAX_TILES:
        raise InputError(f"the solids together cover over {_MAX_TILES:,} squares of {_TILE} units, which is the limit")


def _check_start(start: Start) -> None:
    _check_numbers(start.place)
    _check_numbers([start.yaw], FULL_TURN)


def _check_item(item: ItemSpot) -> None:
    _check_numbers(item.place)
    if item.kind not in ITEM_KINDS:
        raise unknown("item kind", item.kind[:60], ITEM_KINDS)


def _check_pad(pad: JumpPad) -> None:
    _check_numbers(pad.place)
    _check_numbers(pad.velocity, MAX_PAD_SPEED)
    if pad.velocity[2] <= 0:
        raise InputError("a pad must throw upward")


def check_lift(lift: Lift) -> None:
    check_outline(lift.outline)
    _check_numbers((lift.low, lift.high))
    if (rise := lift.high - lift.low) < 2 * HALF_HEIGHT:
        raise InputError(f"a lift must rise at least {2 * HALF_HEIGHT:.0f} units, not {rise:.0f}")
    if not 0 < lift.seconds <= _MAX_LIFT_SECONDS or not 0 <= lift.wait <= _MAX_LIFT_SECONDS:
        raise InputError(f"seconds must be over 0, wait at least 0, and each at most {_MAX_LIFT_SECONDS}")
    if rise > FASTEST * lift.seconds:
        least = math.ceil(100 * rise / FASTEST) / 100
        raise InputError(f"a lift rises at most {FASTEST:.0f} units a second, so seconds must be at least {least}")


def _check_graph(level: Map) -> None:
    marked = {NodeKind.START: len(level.starts), NodeKind.ITEM: len(level.items), NodeKind.PAD: len(level.pads)}
    marked[NodeKind.LIFT] = len(level.lifts)

    def check_node(node: MapNode) -> None:
        _check_numbers(node.place)
        if node.kind is NodeKind.PATH:
            if node.index:
                raise InputError("a path node has no index")
        elif not 0 <= node.index < marked[node.kind]:
            raise InputError(f"there is no {node.kind}s[{node.index}]")
        elif node.kind is NodeKind.LIFT and math.dist(node.place, level.lifts[node.index].place) > 1:
            raise InputError(f"a lift's node must be in its middle, at {list(level.lifts[node.index].place)}")

    def check_link(link: MapLink) -> None:
        for end in (link.start, link.end):
            if not 0 <= end < len(level.nodes):
                raise InputError(f"there is no nodes[{end}]")
        if link.start == link.end:
            raise InputError(f"it leads from nodes[{link.start}] to itself")
        kinds = {level.nodes[link.start].kind, level.nodes[link.end].kind}
        if link.passage is Passage.LIFT and kinds != {NodeKind.LIFT, NodeKind.PATH}:
            raise InputError("a lift link must join a lift's node and a path node")
        if link.passage is not Passage.LIFT and NodeKind.LIFT in kinds:
            raise InputError(f"a lift's node has only lift links, and no {link.passage} link")

    each("nodes", level.nodes, check_node)
    each("links", level.links, check_link)
    counts = Counter((node.kind, node.index) for node in level.nodes)
    for kind, count in marked.items():
        for index in range(count):
            if counts[kind, index] != 1:
                raise InputError(f"{kind}s[{index}] must have one node, not {counts[kind, index]}")


def _check_real_points(level: Map) -> None:
    names, nodes = set[str](), set[int]()

    def check_point(point: RealPoint) -> None:
        if not is_point_name(point.name):
            raise InputError(f"a name is 1 to 64 of A-Z, a-z, 0-9, - and _, and no item's, not {point.name!r:.80}")
        if point.name.lower() in names:
            raise InputError(f"the name {point.name} is given twice")
        names.add(point.name.lower())
        _check_numbers(point.position)
        check_attributes(point.role, point.attributes)
        if point.node is not None:
            if not 0 <= point.node < len(level.nodes):
                raise InputError(f"there is no nodes[{point.node}]")
            if point.node in nodes:
                raise InputError(f"nodes[{point.node}] stands for another point already")
            nodes.add(point.node)

    each("points", level.points, check_point)
