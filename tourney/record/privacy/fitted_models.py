"""Finds the models in a tournament file that a lab fitted to people, since nobody can be taken out of one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tourney.record.fact_reader import FactReader

# Where a bot keeps such a model in what it has learned, the option that names its file, and the command that makes it.
_MODELS = (
    ("conduct", "fitted_on", "judge_model", "tourney judge fit"),
    ("judge", "fitted_on", "judge_model", "tourney judge fit"),
    ("movement", "origin", "model", "tourney understudy train"),
)
COMMANDS = tuple(dict.fromkeys(command for *_, command in _MODELS))


def fitted_to_people(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each as its file, the player that had it and the command that makes it. Shipped models are not among them."""
    with FactReader(path) as file:
        learned = file.learned(None)
        for player in file.players:
            for key, origin, option, command in _MODELS:
                if (model := player.options.get(option)) and _nested(learned.get(player.name), key, origin, "people"):
                    yield str(model), player.name, command


def _nested(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
