"""What a recorded game's damage was multiplied by."""

from collections.abc import Mapping
from typing import Any


def recorded_damage(stored: Mapping[str, Any]) -> float | None:
    """The damage in a file's settings. Before that was a setting, the arena played at 1."""
    damage: float | None = stored.get("damage", None if stored.get("server") or stored.get("ut2004") else 1.0)
    return damage
