"""Turns what users type in TOML, JSON or options into attrs classes, refusing what does not fit."""

import enum
import json
import math
import re
import tomllib
import types
import typing
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import attrs
import cattrs

from tourney.errors import InputError, unknown
from tourney.files.text import read_text

T = TypeVar("T")

MAX_TOML_BYTES = 1_000_000
_EXPECTED = {int: "a whole number", float: "a number", bool: "true or false", str: "text", Path: "a path"}
_HERE = "<here>"  # stands for the place in a hook's message, since cattrs does not tell a hook where it is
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
    try:
        return _converter.structure(value, kind)
    except (cattrs.ClassValidationError, InputError) as error:
        raise _first_error(error, where) from None


def _first_error(error: Exception, where: str) -> Exception:
    if isinstance(error, cattrs.ClassValidationError):
        in_fields, in_whole = error.group_exceptions()
        if in_whole:  # such as a misspelt key, which also explains a missing one
            return _first_error(in_whole[0], where)
        fields = attrs.fields_dict(error.cl)
        error, note = in_fields[0]
        where = f"{where}.{fields[note.name].alias}".removeprefix(".")
        return InputError(f"{where} is missing") if isinstance(error, KeyError) else _first_error(error, where)
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        keys = [field.alias for field in attrs.fields(error.cl)]
        return unknown(f"key in {where}" if where else "key", min(error.extra_fields), keys)
    if isinstance(error, InputError):
        return InputError(str(error).replace(_HERE, where or "the content", 1).removeprefix("the content."))
    return InputError(f"{where}: {error.args[0]}".removeprefix(": ")) if isinstance(error, ValueError) else error


def _record_hook(kind: Any) -> Callable[[Any, Any], Any]:
    keys = {plain_key(field.alias): field.alias for field in attrs.fields(attrs.resolve_types(kind))}
    build = cattrs.gen.make_dict_structure_fn(kind, _converter)

    def record(value: Any, _: Any) -> Any:
        if not isinstance(value, dict):
            raise InputError(f"{_HERE} must be a table, not {value!r:.60}")
        names = [keys.get(plain_key(key), str(key)) for key in value]
        if len(set(names)) < len(names):
            raise InputError(f"{_HERE}.{max(keys.values(), key=names.count)} is given twice")
        return build(dict(zip(names, value.values(), strict=True)), kind)

    return record


def _strictly(value: Any, kind: Any) -> Any:
    """By itself, cattrs would take 2.5 for 2, "false" for true, and a text for a list of its letters."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if expected := _EXPECTED.get(kind):
        if kind is bool and str(value).lower() in ("true", "false"):
            return str(value).lower() == "true"
        if kind is not bool and (type(value) in (kind, str) or (kind is float and type(value) is int)):
            with suppress(ValueError, OverflowError, RuntimeError):
                if kind is not float or math.isfinite(float(value)):
                    return Path(value).expanduser() if kind is Path else kind(value)
    elif origin in (list, tuple):
        any_length = origin is list or parts[-1] is ...
        if any_length and parts[0] is float and _is_list_of_small_numbers(value):  # as in a model, which has thousands
            return origin(map(float, value))
        if isinstance(value, list | tuple) and (any_length or len(value) == len(parts)):
            return origin(structure(v, parts[0 if any_length else i], f"{_HERE}[{i}]") for i, v in enumerate(value))
        expected = "a list" if any_length else f"a list of {len(parts)} values"
    elif origin in (types.UnionType, typing.Union):
        first = next(part for part in parts if part is not types.NoneType)
        return None if value is None and types.NoneType in parts else _converter.structure(value, first)
    elif origin is typing.Literal or isinstance(kind, enum.EnumType):
        choices = {str(getattr(choice, "value", choice)): choice for choice in parts or kind}
        if same := [name for name in choices if plain_key(name) == plain_key(str(value))]:
            return choices[same[0]]
        raise unknown(_HERE, str(value), choices)
    else:
        settable = "int, float, bool, str, Path, an enum or a list of one of them"
        raise InputError(f"{_HERE} cannot be set: declare it as {settable}")
    raise InputError(f"{_HERE} must be {expected}, not {value!r:.60}")


def _is_list_of_small_numbers(value: Any) -> bool:
    return type(value) is list and {float, int}.issuperset(map(type, value)) and all(abs(n) < 1e300 for n in value)


_converter = cattrs.Converter(forbid_extra_keys=True, use_alias=True)
_converter.register_structure_hook_func(lambda kind: kind is not Any, _strictly)
_converter.register_structure_hook_factory(attrs.has, _record_hook)
for _kind in (*_EXPECTED, bytes):  # cattrs looks for a hook by class first, and has its own for these
    _converter.register_structure_hook(_kind, _strictly)
