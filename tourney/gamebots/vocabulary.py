"""Ties typed messages to their keywords, and turns one line into one message and back."""

import re
import typing
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

import attrs

from tourney.gamebots.fast_parser import make_fast_parser
from tourney.gamebots.values import VALUE_TYPES, Ref, write_text

_ATTRIBUTE = re.compile(r"\{([^ {}]+) ([^}]*)\}")
_MOST_ARGUMENTS = 32


class Line:
    """The base of messages and commands: an attrs class that stands for one line of the protocol.

    A field's wire name is its own in CamelCase, and it is left out when None. A field called `details` holds the
    attributes that have no field, as text.
    """

    __slots__ = ()
    keyword: ClassVar[str]
    _readers: ClassVar[dict[str, tuple[str, Callable[[str], Any]]]]
    _writers: ClassVar[list[tuple[str, str, Callable[[Any], str], bool]]]
    _has_details: ClassVar[bool]

    @classmethod
    def _read_plain(cls, line: str) -> Any:
        """Generates this class's fast parser on first use, and replaces itself with it."""
        if cls._has_details:
            return None
        fields = attrs.fields_dict(typing.cast(Any, cls))
        plain = [(name, cls._readers[name][1], fields[field].default) for field, name, _, _ in cls._writers]
        cls._read_plain = make_fast_parser(cls, cls.keyword, plain)  # type: ignore[method-assign, assignment]
        return cls._read_plain(line)

    def line(self) -> str:
        """The message as it goes on the wire, without the line end."""
        parts = [self.keyword]
        for field, name, write, spells_none in self._writers:
            value = getattr(self, field)
            if value is not None or spells_none:
                parts.append(f"{{{name} {write(value)}}}")
        if self._has_details:
            details = typing.cast(Any, self).details
            parts += (f"{{{write_text(name)} {write_text(text)}}}" for name, text in details.items())
        return " ".join(parts)

    def attributes(self) -> dict[str, str]:
        """What `line` would write, by name."""
        return dict(_attributes(self.line()))


class Message(Line):
    """What a server sends."""

    __slots__ = ()


class Command(Line):
    """What a client sends."""

    __slots__ = ()


_MESSAGES: dict[str, type[Message]] = {}
_COMMANDS: dict[str, type[Command]] = {}
_Kind = TypeVar("_Kind", bound=type[Line])


def keyword(word: str, *synonyms: str, **spelled: str) -> Callable[[_Kind], _Kind]:
    """Registers an attrs class under `word`. `spelled` gives the wire names that are not the field's in CamelCase."""

    def register(kind: _Kind) -> _Kind:
        hints = typing.get_type_hints(kind, include_extras=True)
        kind.keyword, kind._readers, kind._writers, kind._has_details = word, {}, [], "details" in hints
        for field in attrs.fields_dict(typing.cast(Any, kind)):
            if field != "details":
                name, hint = spelled.get(field, field.title().replace("_", "")), hints[field]
                read, write = VALUE_TYPES[hint if hint in VALUE_TYPES else typing.get_args(hint)[0]]
                kind._readers[name] = field, read
                if word != "CONF":  # the one command whose options the real server matches by case
                    kind._readers[name.lower()] = field, read
                kind._writers.append((field, name, write, hint == Ref))
        registry: dict[str, Any] = _MESSAGES if issubclass(kind, Message) else _COMMANDS
        registry.update(dict.fromkeys((word, *synonyms), kind))
        return kind

    return register


def read_message(line: str) -> Message | None:
    """None for a line that is not a known message."""
    kind = _MESSAGES.get(line.partition(" ")[0])
    if kind and (message := kind._read_plain(line)):
        return message
    kind = kind or _MESSAGES.get(line.partition("{")[0].strip().upper())
    return kind(**_values(kind, _attributes(line))) if kind else None


def read_command(line: str) -> Command | None:
    """None for a line that is not a known command."""
    word = line.partition(" ")[0].upper()
    kind = _COMMANDS.get(word)
    return (kind._read_plain(line) or command_of(word, _attributes(line))) if kind else None


def command_of(word: str, attributes: list[tuple[str, str]]) -> Command | None:
    kind = _COMMANDS.get(word)
    if kind is None:
        return None
    attributes = attributes[:_MOST_ARGUMENTS]
    if word == "CONF":  # the real server parses CONF differently: the last duplicate wins, and an empty value counts
        return kind(**_values(kind, list(dict(attributes).items())))
    return kind(**_values(kind, [attribute for attribute in attributes if attribute[1]]))


def _attributes(line: str) -> list[tuple[str, str]]:
    # Stopping at the last brace keeps a line of unclosed ones from taking quadratic time.
    return _ATTRIBUTE.findall(line, 0, line.rfind("}") + 1)


def _values(kind: type[Line], attributes: list[tuple[str, str]]) -> dict[str, Any]:
    """Of two attributes with one name, the first wins."""
    values: dict[str, Any] = {}
    details: dict[str, str] = {}
    readers = kind._readers
    for name, text in attributes:
        reader = readers.get(name) or readers.get(name.lower())
        if reader is None:
            details.setdefault(name, text)
        elif reader[0] not in values:
            values[reader[0]] = reader[1](text)
    if kind._has_details:
        values["details"] = details
    return values
