"""Reads the navigation points and links that `tourney map import` is given."""

import re
from collections import Counter
from pathlib import Path

from tourney.agent.navigation.graph import UNUSABLE_FLAGS
from tourney.arena.maps.real_points import Attributes, PointRole, check_attributes
from tourney.arena.maps.validation import MAX_COORDINATE
from tourney.errors import InputError, unknown
from tourney.files.csv_tables import Columns, read_columns
from tourney.files.validation import plain_key
from tourney.gamedata.items import ITEM_KINDS, ItemKind
from tourney.maptools.importing.source import MAX_LINKS, MAX_POINTS, NO_ITEM, SourcePoint

_ROLES = {plain_key(role): role for role in PointRole}
_ATTRIBUTE = re.compile(r"\{(\w+) ([^{}]*)\}")
_KINDS = {plain_key(name): name for name in ITEM_KINDS} | {NO_ITEM: ""}


def read_points(path: Path) -> tuple[SourcePoint, ...]:
    """In the order of their ids, so that sorting the file changes nothing."""
    table = read_columns(path.expanduser(), ("id", "x", "y", "z"), ("role", "item", "attributes"))
    if len(table.lines) > MAX_POINTS:
        raise InputError(f"{path}: {len(table.lines):,} points are over the limit of {MAX_POINTS:,}")
    numbers = read_columns(table.path, ("x", "y", "z"))  # alone, or the dots in the ids would rule out decimal commas
    positions = zip(*(numbers.numbers(axis).tolist() for axis in "xyz"), strict=True)
    optional = (_optional(table, name) for name in ("role", "item", "attributes"))
    cells = zip(table.texts("id"), positions, *optional, strict=True)
    points: dict[str, SourcePoint] = {}
    for row, (name, position, role, item, attributes) in enumerate(cells):
        try:
            if not name or name.lower() in points:
                raise InputError(f"the id {name!r:.60} is given twice" if name else "the id is missing")
            if name.lower() in ("total", "totals", "sum"):
                raise InputError("a row of totals is no point: delete it")
            if max(map(abs, position)) > MAX_COORDINATE:
                raise InputError(f"coordinates must be between -{MAX_COORDINATE:,} and {MAX_COORDINATE:,}")
            point = SourcePoint(name, position, _role(role, name), _item(item), _attributes(attributes))
            points[name.lower()] = point
            check_attributes(point.role, point.attributes)
            if point.item and point.role not in (PointRole.ITEM, PointRole.PATH):
                raise InputError(f"an item cannot lie on a {point.role}")
        except InputError as error:
            raise table.fault(row, str(error)) from None
    maps = Counter(point.map.lower() for point in points.values() if point.map)
    if len(maps) > 1:
        raise InputError(
            f"{path} has points of more than one map: {' and '.join(f'{m!r:.60}' for m in list(maps)[:2])}"
        )
    if not any(point.role is PointRole.START for point in points.values()):
        raise InputError(f"{path} has no start: no id holds PlayerStart, and no role is start")
    return tuple(points[name] for name in sorted(points))


def _optional(table: Columns, name: str) -> list[str]:
    return table.texts(name) if name in table.cells else [""] * len(table.lines)


def _role(text: str, point_id: str) -> PointRole:
    if text and plain_key(text) not in _ROLES:
        raise unknown("role", text[:60], map(str, PointRole))
    return _ROLES[plain_key(text)] if text else PointRole.named_in(point_id)


def _item(text: str) -> str | None:
    if re.fullmatch(r"\w+\.\w+", text):
        kind = ItemKind.of_class(text).name
        return kind if kind in ITEM_KINDS else ""
    if text and plain_key(text) not in _KINDS:
        raise unknown("item kind", text[:60], [*ITEM_KINDS, NO_ITEM])
    return _KINDS[plain_key(text)] if text else None


def _attributes(text: str) -> Attributes:
    if _ATTRIBUTE.sub("", text).strip():
        raise InputError(f"attributes are written as {{Name value}} {{Name value}}, not {text!r:.60}")
    return tuple(_ATTRIBUTE.findall(text))


def read_links(path: Path, points: tuple[SourcePoint, ...]) -> tuple[tuple[int, int], ...]:
    """Without those that the flags forbid to a player on foot."""
    table = read_columns(path.expanduser(), ("from", "to"), ("flags",))
    if not 0 < len(table.lines) <= MAX_LINKS:
        raise InputError(f"{path} has {len(table.lines):,} links, and must have 1 to {MAX_LINKS:,}")
    numbers = {point.id.lower(): number for number, point in enumerate(points)}
    flags = table.numbers("flags").tolist() if "flags" in table.cells else [0] * len(table.lines)
    links = set()
    for row, (start, end) in enumerate(zip(table.texts("from"), table.texts("to"), strict=True)):
        for name in (start, end):
            if name.lower() not in numbers:
                cause = "the links belong to another map, or the points are incomplete"
                raise table.fault(row, f"there is no point {name!r:.80}: {cause}" if name else "an id is missing")
        if start.lower() != end.lower() and not int(flags[row]) & UNUSABLE_FLAGS:
            links.add((numbers[start.lower()], numbers[end.lower()]))
    return tuple(sorted(links))
