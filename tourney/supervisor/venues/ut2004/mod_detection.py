"""Recognises the BotPrize mod, in a game's folder or on a server."""

from pathlib import Path

from tourney.errors import InputError
from tourney.gamebots.handshake import ARENA_MUTATOR, GameDescription
from tourney.supervisor.venues.ut2004.launcher import child_named, system_folder


def has_botprize_mod(folder: Path) -> bool:
    """The mod replaces GameBots2004, under the same name."""
    package = child_named(system_folder(folder), "GameBots2004.u")
    try:
        return package is not None and b"BotPrizeMutator" in package.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {package}: {error.strerror}") from error


def runs_botprize_mod(description: GameDescription) -> bool:
    """Our arena's judging gun has the same mutator, but there control works and nobody is renamed."""
    return description.has_judging_gun and all(mutator.name != ARENA_MUTATOR for mutator in description.mutators)
