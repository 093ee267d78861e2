"""The options of the bot `falcon`, and the knowledge that they make it start from."""

import re
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any, Literal

import attrs

from tourney.errors import InputError
from tourney.files.validation import structure

from .knowledge import Knowledge, read_knowledge
from .parameters import Parameters


@attrs.frozen(kw_only=True)
class FalconOptions:
    """What can follow `falcon:` in `--bots`."""

    knowledge: Path | None = None  # None is the shipped file
    fresh: bool = False  # start from nothing
    behaviours: Literal["learn", "fixed", "random"] = "learn"
    weapons: Literal["learn", "fixed", "expert"] = "learn"
    # Each of these replaces the parameter in the knowledge. A triple is a list, or a text such as 0.9/1/0.2.
    operations: str | None = None
    vigilance: Any = None
    learning_rate: Any = None
    contribution: Any = None
    choice: Any = None
    td_rate: float | None = None
    discount: float | None = None
    teaching: str | None = None
    idle_reward: float | None = None
    epsilon: float | None = None
    decay: float | None = None


def shipped_knowledge() -> Knowledge:
    with as_file(files("tourney_data.falcon") / "trained.json") as path:
        return read_knowledge(path)


def starting_knowledge(options: FalconOptions) -> dict[str, Any]:
    if options.fresh and options.knowledge:
        raise InputError("give either fresh or knowledge, not both")
    if options.fresh:
        data = Knowledge.empty(Parameters()).as_json()
    else:
        data = (read_knowledge(options.knowledge) if options.knowledge else shipped_knowledge()).as_json()
    for name, field in attrs.fields_dict(Parameters).items():
        if (value := getattr(options, name)) is not None:
            is_triple = isinstance(field.default, tuple) and isinstance(value, str)
            data["parameters"][name] = re.split(r"[/,\s]+", value.strip()) if is_triple else value
    data["parameters"] = attrs.asdict(structure(data["parameters"], Parameters))
    return data
