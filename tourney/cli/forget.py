"""`tourney forget`"""

from pathlib import Path

from rich.console import Console

from tourney.errors import InputError, unknown
from tourney.record import privacy
from tourney.record.known_players import lab_folder
from tourney.record.reader import TournamentReader
from tourney.terminal.text import say


def forget(name: str, /, *files: Path, library: Path | None = None) -> None:
    """Remove a person from tournament files and from the library of known players. This cannot be undone.

    Parameters
    ----------
    name
        The name under which they played, or judged clips.
    files
        Tournament files. Their play, their votes and the votes on them go, so the standings change.
    library
        The library's folder. Default: the lab's, in your data folder.
    """
    if library is not None and not library.is_dir():
        raise InputError(f"the library {library} is not a folder")
    console, folder = Console(), library or lab_folder()
    # All are read first, so that a bad one leaves everything as it was.
    found = {path: privacy.spellings_in(path, name) for path in files}
    in_library = privacy.library_files_with(folder, name)
    if not in_library and not any(found.values()):
        raise _not_found(name, files, folder)
    for path, spellings in found.items():
        if spellings:
            privacy.forget_in_tournament(path, spellings)
        say(console, f"{path}: {'removed' if spellings else 'has nothing of'} {name}")
        with TournamentReader(path) as file:
            if spellings and file.results().rehearsal:
                say(console, "No person is left in it, so it is a rehearsal: its stand-ins count as human.", "yellow")
    logs = sum(privacy.forget_in_library(path, name) for path in in_library)
    say(console, f"{folder}: removed {logs} play log{'s' * (logs != 1)} of {name}")
    if not files:
        say(console, "No tournament file was named, so none has changed.", "yellow")
    say(console, "Exports, reports and copies that were made earlier still hold their data.", "dim")


def _not_found(name: str, files: tuple[Path, ...], folder: Path) -> InputError:
    if not files:
        return InputError(f"the library {folder} has nobody called {name!r}. Name tournament files after the person")
    people = set()
    for path in files:
        with TournamentReader(path) as file:
            people.update(privacy.people_in(file))
    return unknown("person", name, people)
