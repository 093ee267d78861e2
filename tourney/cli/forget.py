"""`tourney forget`"""

from pathlib import Path

from rich.console import Console

from judging.votes import is_rehearsal
from tourney.cli.shared.options import LibraryFolder
from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.fact_reader import FactReader
from tourney.record.known_players import lab_folder
from tourney.record.privacy import fitted_models
from tourney.record.privacy.forget import Removed, forget_person
from tourney.terminal.text import say


def forget(name: str, /, *files: Path, library: LibraryFolder = None) -> None:
    """Remove a person from tournament files and from the library of known players. This cannot be undone.

    Parameters
    ----------
    name
        The name under which they played, or judged clips.
    files
        Tournament files. Their play, their votes and the votes on them go, so the standings change.
    """
    if library is not None and not library.is_dir():
        raise InputError(f"the library {library} is not a folder")
    console, folder = Console(), library or lab_folder()
    removed, logs = forget_person(name, files, folder)
    for path, what in removed.items():
        _print_removed(console, path, name, what)
    say(console, f"{folder}: removed {count(logs, 'play log')} of {name}")
    if not files:
        say(console, "No tournament file was named, so none has changed.", "yellow")
    for path in removed:
        for model, player, command in fitted_models.fitted_to_people(path):
            say(console, f"Fit {model} again with `{command}`: it was fitted to people, and {player} had it in {path}.")
    commands = " or ".join(f"`{command}`" for command in fitted_models.COMMANDS)
    say(console, f"Any model that {commands} made from their play needs fitting again.", "yellow")
    say(console, "Exports, reports and copies that were made earlier still hold their data.", "dim")


def _print_removed(console: Console, path: Path, name: str, removed: Removed) -> None:
    parts = [name] * removed.play
    parts += [f"their name from {count(removed.mentions, 'text')}"] * bool(removed.mentions)
    parts += [f"{count(removed.copied_logs, 'play log')} from a bot's copy of the library"] * bool(removed.copied_logs)
    say(console, f"{path}: removed {', and '.join(parts)}" if parts else f"{path}: has nothing of {name}")
    if removed.unknown_logs:
        say(
            console, f"That includes {removed.unknown_logs} that the library no longer has, which may have been theirs."
        )
    with FactReader(path) as file:
        if removed.play and is_rehearsal({player.name: player.kind for player in file.players}):
            say(console, "No person is left in it, so it is a rehearsal: its stand-ins count as human.", "yellow")
