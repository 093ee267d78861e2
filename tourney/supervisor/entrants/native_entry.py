"""Reads `native` or `native:skill=5`, where a native may be named in place of a bot."""

from typing import Any

import attrs

from tourney.files.validation import structure
from tourney.supervisor.entrants.bot_spec import read_entry
from tourney.supervisor.settings import within

NATIVE = "native"


@attrs.frozen
class _Options:
    skill: int = attrs.field(default=3, validator=within(1, 5))  # as for --native-skills


def native_skill(entry: Any) -> int | None:
    """None if the entry names a bot."""
    source, options = read_entry(entry)
    return structure(options, _Options, NATIVE).skill if source.lower() == NATIVE else None
