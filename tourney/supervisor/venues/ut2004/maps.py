"""Finds a map among those that a server has installed, and knows its kind of game."""

from collections.abc import Sequence

from tourney.errors import unknown


def installed_as(name: str, installed: Sequence[str]) -> str:
    """The server ignores a name that is not exactly its own."""
    plain = name.lower().removesuffix(".ut2")
    for candidate in sorted(installed, key=lambda candidate: candidate != name):
        if candidate.lower() in (plain, f"dm-{plain}"):
            return candidate
    raise unknown("map on the server", name, installed)


def with_the_loaded(listed: Sequence[str], loaded: str) -> list[str]:
    return [*listed] if loaded.lower() in map(str.lower, listed) else [*listed, loaded]


def is_deathmatch(game_type: str) -> bool:
    return "deathmatch" in game_type.lower()
