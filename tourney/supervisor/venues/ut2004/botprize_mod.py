"""Recognises the BotPrize mod, which replaces GameBots2004 and ignores the commands with which we run a round."""

from pathlib import Path

from tourney.errors import InputError
from tourney.supervisor.venues.ut2004.launcher import child_named, system_folder

UNSUPPORTED = "has the BotPrize mod, on which tourney cannot yet run rounds"
INSTEAD = "use a server with the stock GameBots2004, or tourney's own arena, which has a judging gun"


def has_botprize_mod(folder: Path) -> bool:
    """Looks in the game's folder, since a server that is launched without the mutator has no MUT to say so."""
    package = child_named(system_folder(folder), "GameBots2004.u")
    try:
        return package is not None and b"BotPrizeMutator" in package.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {package}: {error.strerror}") from error
