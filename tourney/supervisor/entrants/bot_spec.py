"""Reads one entry of `bots`, in any of the ways that it can be typed."""

import re
from typing import Any

import attrs

from tourney.errors import InputError
from tourney.files.validation import plain_key, structure

RESERVED, COMMAND = "reserved", "command"
# A colon starts an option only before `key=`, so the one in C:\bots\mine.py does not.
_OPTION_START = re.compile(r":(?=[A-Za-z_][\w-]*=)")


def read_entry(entry: Any) -> tuple[str, dict[str, Any]]:
    """A program and its options, from `hunter:skill=3`, a command with `{port}` in it, or a table."""
    pairs: list[tuple[str, Any]]
    if isinstance(entry, str) and "{port}" in entry:
        return COMMAND, {COMMAND: entry.strip()}
    if isinstance(entry, str):
        program, *parts = _OPTION_START.split(entry.strip())
        pairs = [(key, value) for key, _, value in (part.partition("=") for part in parts)]
    elif isinstance(entry, dict):
        pairs = [(key, value) for key, value in entry.items() if plain_key(key) != "program"]
        program = next((str(value) for key, value in entry.items() if plain_key(key) == "program"), "")
    else:
        raise InputError(f"each of bots must be a name or a table, not {entry!r}")
    options = {plain_key(key): value for key, value in pairs}
    if not program and COMMAND not in options:
        raise InputError(f"this entry of bots names no program and no command: {entry!r}")
    if len(options) < len(pairs):
        raise InputError(f"{program or options[COMMAND]} is given one option twice")
    return program or COMMAND, options


def take(options: dict[str, Any], kind: Any, where: str) -> Any:
    """Removes the options that are fields of the attrs class `kind`, and makes one of them."""
    return structure({key: options.pop(key) for key in attrs.fields_dict(kind) if key in options}, kind, where)
