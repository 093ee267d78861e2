"""Reads `understudy:model=FILE`, which holds a model of movement, one of fighting, or both."""

from pathlib import Path
from typing import Any

from ..imitation.model import FORMAT, FightingModel, shipped_fighting, shipped_file
from .movement.model import UnderstudyModel


def read_models(path: Path | None) -> tuple[UnderstudyModel, FightingModel]:
    """The shipped model stands in for a part that the file lacks. Version 1 has only movement."""
    movement, fighting = FORMAT.read(path, _parts) if path else (None, None)
    return movement or FORMAT.read(
        shipped_file("model.json"), UnderstudyModel.from_json
    ), fighting or shipped_fighting()


def _parts(content: dict[str, Any]) -> tuple[UnderstudyModel | None, FightingModel | None]:
    if "fighting" not in content:
        return UnderstudyModel.from_json(content), None
    fighting = FightingModel.from_json(content.pop("fighting"))
    return UnderstudyModel.from_json(content) if content else None, fighting
