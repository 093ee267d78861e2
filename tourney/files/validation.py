"""Turns what users type in TOML, JSON or options into attrs classes, refusing what does not fit."""

import enum
import json
import math
import re
import tomllib
import types
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import attrs

from tourney.errors import InputError, unknown
from tourney.files.text import read_text

T = TypeVar("T")

MAX_TOML_BYTES = 1_000_000
_EXPECTED = {int: "a whole number", float: "a number", bool: "true or false", str: "text", Path: "a path"}
_BACKSLASHES = r"in double quotes, a backslash starts an escape. Put a Windows path in single quotes: 'C:\bots\rex.py'"
_BAD_ESCAPE = re.compile(r"(Invalid hex value|Unescaped '\\'|Escaped character).*\(at (?P<place>.*)\)")
# What TOML makes of "C:\temp", ".\bots" or "runs\new.db", without complaint.
_MANGLED_PATH = re.compile(r"[\b\f\x1b]|\r(?!\n)|(^|=)(\w:|\.\.?|~)[\t\n]\S|\A[^ \t\n]+[\t\n][^ ]*\.[A-Za-z]\w{1,4}\Z")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_TOML_BYTES)
    try:
        content = tomllib.loads(text)
        mangled = next(filter(_MANGLED_PATH.search, _texts_in(content)), None)
    except (ValueError, RecursionError) as error:
        if escape := _BAD_ESCAPE.match(str(error)):
            raise InputError(f"{path}, {escape['place']}: {_BACKSLASHES}") from error
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if mangled:
        raise InputError(f"{path}, in {json.dumps(mangled, ensure_ascii=False):.80}: {_BACKSLASHES}")
    return content


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def plain_key(key: str) -> str:
    """`Stand-Ins` and `stand_ins` are the same key."""
    return key.strip().lower().replace("-", "_")


def structure(value: Any, kind: type[T], where: str = "") -> T:
    """`value` as a `kind`. An error names the place, such as `rooms[2].floor`, and the nearest valid key."""
    return typing.cast(T, _structure(value, kind, where))


def _structure(value: Any, kind: Any, where: str) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:
        return value
    if origin in (types.UnionType, typing.Union):
        first = next(part for part in parts if part is not types.NoneType)
        return None if value is None and types.NoneType in parts else _structure(value, first, where)
    if origin in (list, tuple):
        return origin(_sequence(value, parts, origin is list or parts[-1] is ..., where))
    if origin is typing.Literal:
        return _choice(value, {str(part): part for part in parts}, where)
    if kind in _EXPECTED:
        return _scalar(value, kind, where)
    if isinstance(kind, type) and attrs.has(kind):
        return _record(value, kind, where)
    if isinstance(kind, enum.EnumType):
        return _choice(value, {str(member.value): member for member in list[Any](kind)}, where)
    raise InputError(
        f"{where} cannot be set: declare it as int, float, bool, str, Path, an enum or a list of one of them"
    )


def _sequence(value: Any, parts: tuple[Any, ...], any_length: bool, where: str) -> list[Any]:
    if not isinstance(value, list | tuple) or not (any_length or len(value) == len(parts)):
        raise _misfit(where, "a list" if any_length else f"a list of {len(parts)} values", value)
    return [_structure(item, parts[0 if any_length else i], f"{where}[{i}]") for i, item in enumerate(value)]


def _choice(value: Any, choices: dict[str, Any], where: str) -> Any:
    for name, choice in choices.items():
        if plain_key(name) == plain_key(str(value)):
            return choice
    raise unknown(where or "value", str(value), choices)


def _record(value: Any, kind: Any, where: str) -> Any:
    if not isinstance(value, dict):
        raise _misfit(where, "a table", value)
    fields = {plain_key(field.alias): field for field in attrs.fields(attrs.resolve_types(kind))}
    prefix, inside = (f"{where}.", f" in {where}") if where else ("", "")
    given = {}
    for key, item in value.items():
        name = plain_key(key)
        if name not in fields:
            raise unknown(f"key{inside}", key, fields)
        if name in given:
            raise InputError(f"{prefix}{name} is given twice")
        given[name] = _structure(item, fields[name].type, prefix + name)
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in given:
            raise InputError(f"{prefix}{name} is missing")
    try:
        return kind(**{fields[name].alias: item for name, item in given.items()})
    except ValueError as error:
        raise InputError(f"{where}: {error.args[0]}" if where else error.args[0]) from error


def _scalar(value: Any, kind: Any, where: str) -> Any:
    if kind is bool:
        if str(value).lower() in ("true", "false"):
            return str(value).lower() == "true"
    elif type(value) in (kind, str) or (kind is float and type(value) is int):
        try:
            result = kind(value)
            result = result.expanduser() if kind is Path else result
        except (ValueError, OverflowError, RuntimeError):
            pass
        else:
            if kind is not float or math.isfinite(result):
                return result
    raise _misfit(where, _EXPECTED[kind], value)


def _misfit(where: str, expected: str, value: Any) -> InputError:
    return InputError(f"{where or 'the content'} must be {expected}, not {value!r:.60}")
