"""The arguments that `judge movement` and `judge fights` share, which say whom to test."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from judging.movement.pairs import Recorded
from judging.names import plain_name
from tourney.errors import InputError, unknown

Play = TypeVar("Play", bound=Recorded)


def check_arguments(files: Sequence[Path], seed: int) -> None:
    if not files:
        raise InputError("name the files to test before --people, which takes every name after it")
    if seed < 0:
        raise InputError(f"--seed must be 0 or more, not {seed}")


def chosen(recordings: list[Play], players: str) -> list[Play]:
    known = {plain_name(each.player): each.player for each in recordings}
    names = [players] if plain_name(players) in known else [name.strip() for name in players.split(",")]
    for name in names:
        if plain_name(name) not in known:
            raise unknown("player", name, known.values())
    return [each for each in recordings if plain_name(each.player) in map(plain_name, names)]
