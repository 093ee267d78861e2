"""A Python bot's answers and commands as JSON, on their way from its process.

GameBots' own lines round every number, and a bot must play the same game there as it does in our process.
"""

import json
import typing
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

import attrs

from tourney.gamebots import commands, messages
from tourney.gamebots.codec import MAX_LINE
from tourney.gamebots.vocabulary import Command, Message

_NUMBERS = frozenset((float, int))


class _Shape:
    """Converts one class of command to and from a JSON list, and checks the list's values."""

    def __init__(self, kind: Any) -> None:
        hints = typing.get_type_hints(kind)
        self.kind, self.fields = kind, list(attrs.fields_dict(kind))
        self.row: Callable[[Any], Any] = (
            attrgetter("keyword", *self.fields) if self.fields else lambda _: [kind.keyword]
        )
        self.choices = [(hints[name],) if typing.get_origin(hints[name]) in (tuple, dict, None) else
                        typing.get_args(hints[name]) for name in self.fields]  # fmt: skip
        self.types = [typing.get_origin(choices[0]) or choices[0] for choices in self.choices]
        self.triples = [index for index, each in enumerate(self.types) if each is tuple]

    def build(self, values: list[Any]) -> Any:
        for index in self.triples:
            if values[index] is not None:
                values[index] = tuple(values[index])
        return self.kind(*values)

    def check(self, values: list[Any]) -> None:
        for name, kind, choices, value in zip(self.fields, self.types, self.choices, values, strict=True):
            if not (type(None) in choices if value is None else _fits(value, kind)):
                raise ValueError(f"{self.kind.__name__}.{name} cannot be {value!r:.80}")


def _fits(value: Any, kind: type) -> bool:
    if kind is tuple:
        return type(value) is list and len(value) == 3 and _NUMBERS.issuperset(map(type, value))
    if kind is str:
        return type(value) is str and len(value) <= MAX_LINE
    if kind is dict:
        return type(value) is dict and all(_fits(text, str) for text in value.values())
    return type(value) in (float, int, bool)


def _kinds(module: Any, base: type) -> dict[str, type]:
    kinds = [kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, base)]
    return {kind.keyword: kind for kind in kinds if hasattr(kind, "keyword")}


_MESSAGES = _kinds(messages, Message)
_COMMANDS = {keyword: _Shape(kind) for keyword, kind in _kinds(commands, Command).items()}
_ROWS = {shape.kind: shape.row for shape in _COMMANDS.values()}


def _plain(value: Any) -> Any:
    """Converts numpy's numbers and arrays, which bots often put in commands."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a command cannot hold {value!r:.80}")


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_plain).encode


def frame(content: Any) -> bytes:
    return _encode(content).encode() + b"\n"


def pack(lines: Iterable[Command]) -> list[Any]:
    try:
        return [_ROWS[type(line)](line) for line in lines]
    except KeyError as error:
        raise TypeError(f"only tourney.gamebots.commands can be sent, not a {error.args[0].__name__}") from None


def unpack_commands(rows: list[Any]) -> list[Command]:
    """Checks every value, since they go into the arena as they are."""
    unpacked = []
    for keyword, *values in rows:
        _COMMANDS[keyword].check(values)
        unpacked.append(_COMMANDS[keyword].build(values))
    return unpacked


def message_types(keywords: list[str]) -> frozenset[type]:
    return frozenset(_MESSAGES[keyword] for keyword in keywords)
