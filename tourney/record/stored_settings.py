"""Reads a tournament's settings as a file stores them, whichever release wrote it."""

from collections.abc import Iterable, Mapping
from typing import Any

from judging.votes import Kind, Rules


def played_on_ut2004(stored: Mapping[str, Any]) -> bool:
    """Whether play was on UT2004, or on any other GameBots2004 server that the tournament did not run as its arena."""
    return bool(stored.get("server") or stored.get("ut2004"))


def played_on_stock_server(stored: Mapping[str, Any]) -> bool:
    return played_on_ut2004(stored) and not stored.get("botprize_mod")


def is_not_fully_blind(on_stock_server: bool, rules: Rules, kinds: Iterable[Kind]) -> bool:
    """Whether people judge on a server that can show them who is a bot."""
    return on_stock_server and rules.judging and Kind.HUMAN in kinds


def recorded_damage(stored: Mapping[str, Any]) -> float | None:
    """What all damage was multiplied by. Before that was a setting, the arena played at 1."""
    damage: float | None = with_damage(stored)["damage"]
    return Rules.BOTPRIZE2012.damage if stored.get("botprize_mod") else damage


def with_damage(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, with the damage that an older file leaves out."""
    return {**stored, "damage": stored.get("damage", None if played_on_ut2004(stored) else 1.0)}
