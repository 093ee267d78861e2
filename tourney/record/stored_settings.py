"""Reads a tournament's settings as a file stores them, whichever release wrote it."""

from collections.abc import Mapping
from typing import Any


def played_on_ut2004(stored: Mapping[str, Any]) -> bool:
    """Whether play was on UT2004, or on any other GameBots2004 server that the tournament did not run as its arena."""
    return bool(stored.get("server") or stored.get("ut2004"))


def recorded_damage(stored: Mapping[str, Any]) -> float | None:
    """What all damage was multiplied by. Before that was a setting, the arena played at 1."""
    damage: float | None = stored.get("damage", None if played_on_ut2004(stored) else 1.0)
    return damage


def with_damage(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, with the damage that an older file leaves out."""
    return {**stored, "damage": recorded_damage(stored)}
