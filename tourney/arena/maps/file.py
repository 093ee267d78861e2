"""The map file: JSON with one solid, item, node or group of links on each line."""

import json
import weakref
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Any, TypeVar

from tourney.arena.maps.model import (
    DEFAULT_PLAYERS,
    ItemSpot,
    JumpPad,
    Lift,
    Map,
    MapLink,
    MapNode,
    NodeKind,
    Passage,
    Place,
    Plane,
    Solid,
    Start,
)
from tourney.arena.maps.real_points import PointRole, RealPoint
from tourney.arena.maps.validation import each, validate
from tourney.errors import InputError, unknown
from tourney.files.validation import structure

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

MAX_BYTES = 20_000_000
_KEYS = ("format", "name", "description", "players", "solids", "starts", "items", "pads", "nodes", "links")
_compact_json = json.JSONEncoder(separators=(",", ":")).encode
_texts: dict[int, str] = {}  # by the `id()` of a map, since hashing one takes a third as long as writing it
_KEYS_BY_FORMAT = {1: _KEYS, 2: (*_KEYS, "lifts", "points")}


def map_text(level: Map) -> str:
    """In the oldest format that holds the map, since runs and stored files know a map by its text."""
    if id(level) not in _texts:
        _texts[id(level)] = _text_of(level)
        weakref.finalize(level, _texts.pop, id(level))
    return _texts[id(level)]


def _text_of(level: Map) -> str:
    version = 2 if level.points or level.lifts else 1
    heading = {"format": version, "name": level.name, "description": level.description, "players": level.players}
    groups = groupby(level.links, lambda link: (link.start, link.passage))
    tables: dict[str, list[Any]] = {
        "solids": [
            [solid.material, _height(solid.bottom), _height(solid.top), solid.outline] for solid in level.solids
        ],
        "starts": [[start.place, start.yaw] for start in level.starts],
        "items": [[item.place, item.kind] for item in level.items],
        "pads": [[pad.place, pad.velocity] for pad in level.pads],
        "nodes": [[node.place, node.kind, node.index] for node in level.nodes],
        "links": [[start, passage, [link.end for link in links]] for (start, passage), links in groups],
    }
    if level.lifts:
        tables["lifts"] = [[lift.low, lift.high, lift.seconds, lift.wait, lift.outline] for lift in level.lifts]
    if level.points:
        tables["points"] = [[p.name, p.role, p.position, p.node, dict(p.attributes)] for p in level.points]
    entries = [f'"{key}": {json.dumps(value)}' for key, value in heading.items()]
    for key, rows in tables.items():
        lines = ",".join(f"\n {_compact_json(_short(row))}" for row in rows)
        entries.append(f'"{key}": [{lines}\n]')
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _height(plane: Plane) -> Plane | float:
    return plane if plane[0] or plane[1] else plane[2]


def _short(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_short(part) for part in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def parse_map(text: str, source: str) -> Map:
    """The map in `text`, fit for the engine. `source` names the file in errors."""
    try:
        level = _map(_content(text))
        validate(level)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return level


def _content(text: str) -> dict[str, Any]:
    try:
        content = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a map file, since it is not valid JSON: {error}") from None
    if not isinstance(content, dict) or "format" not in content:
        raise InputError('not a map file: it has no "format"')
    if content["format"] is True or content["format"] not in list(_KEYS_BY_FORMAT):
        raise InputError(f"map format {content['format']!r:.20} is not one this tourney reads; it reads 1 and 2")
    keys = _KEYS_BY_FORMAT[content["format"]]
    for key in content:
        if key not in keys:
            raise unknown("key", key[:60], keys)
    if "name" not in content:
        raise InputError("name is missing")
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = {}
    for key, value in pairs:
        if key in content:
            raise InputError(f"{key!r:.60} is given twice")
        content[key] = value
    return content


def _map(content: dict[str, Any]) -> Map:
    def table(key: str, columns: Sequence[str], read: Callable[..., T]) -> tuple[T, ...]:
        expected = f"[{', '.join(columns)}]"
        given = _list(content.get(key, []), f"a list of {key}")
        return tuple(each(key, given, lambda row: read(*_list(row, expected, len(columns)))))

    return Map(
        name=structure(content["name"], str, "name"),
        description=structure(content.get("description", ""), str, "description"),
        players=structure(content.get("players", DEFAULT_PLAYERS), tuple[int, int], "players"),
        solids=table("solids", ("material", "bottom", "top", "outline"), _solid),
        starts=table("starts", ("place", "yaw"), lambda place, yaw: Start(_triple(place), _whole(yaw))),
        items=table("items", ("place", "kind"), lambda place, kind: ItemSpot(_text(kind), _triple(place))),
        pads=table("pads", ("place", "velocity"), lambda place, velocity: JumpPad(_triple(place), _triple(velocity))),
        nodes=table("nodes", ("place", "kind", "index"), _node),
        links=tuple(link for group in table("links", ("start", "passage", "ends"), _links) for link in group),
        points=table("points", ("name", "role", "position", "node", "attributes"), _point),
        lifts=table("lifts", ("low", "high", "seconds", "wait", "outline"), _lift),
    )


# `structure` would do the rest too, but takes several times longer over a map's many thousand numbers.
def _solid(material: Any, bottom: Any, top: Any, outline: Any) -> Solid:
    return Solid(tuple(_corners(outline)), _plane(bottom), _plane(top), _text(material))


def _lift(low: Any, high: Any, seconds: Any, wait: Any, outline: Any) -> Lift:
    return Lift(tuple(_corners(outline)), _number(low), _number(high), _number(seconds), _number(wait))


def _corners(outline: Any) -> Iterator[tuple[float, float]]:
    for corner in _list(outline, "a list of corners"):
        x, y = _list(corner, "a corner [x, y]", 2)
        yield _number(x), _number(y)


def _plane(value: Any) -> Plane:
    return _triple(value) if type(value) is list else (0.0, 0.0, _number(value))


def _node(place: Any, kind: Any, index: Any) -> MapNode:
    return MapNode(_triple(place), _choice(kind, NodeKind, "node kind"), _whole(index))


def _point(name: Any, role: Any, position: Any, node: Any, attributes: Any) -> RealPoint:
    if type(attributes) is not dict:
        raise _wrong_type('attributes such as {"Mover": "None"}', attributes)
    pairs = tuple((key, _text(value)) for key, value in attributes.items())
    number = None if node is None else _whole(node)
    return RealPoint(_text(name), _choice(role, PointRole, "role"), _triple(position), number, pairs)


def _links(start: Any, passage: Any, ends: Any) -> list[MapLink]:
    origin, way = _whole(start), _choice(passage, Passage, "passage")
    return [MapLink(origin, _whole(end), way) for end in _list(ends, "a list of nodes")]


def _choice(value: Any, kind: type[Choice], what: str) -> Choice:
    try:
        return kind(_text(value))
    except ValueError:
        raise unknown(what, value[:60], map(str, kind)) from None


def _triple(value: Any) -> Place:
    x, y, z = _list(value, "three numbers", 3)
    return _number(x), _number(y), _number(z)


def _list(value: Any, expected: str, length: int | None = None) -> list[Any]:
    if type(value) is not list or length not in (None, len(value)):
        raise _wrong_type(expected, value)
    return value


def _number(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e15:
        raise _wrong_type("a finite number", value)
    return float(value)


def _whole(value: Any) -> int:
    if not _number(value).is_integer():
        raise _wrong_type("a whole number", value)
    return int(value)


def _text(value: Any) -> str:
    if type(value) is not str:
        raise _wrong_type("text", value)
    return value


def _wrong_type(expected: str, value: Any) -> InputError:
    return InputError(f"expected {expected}, not {value!r:.60}")
