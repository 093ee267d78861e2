"""`tourney forget`"""

import shlex
from contextlib import ExitStack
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
from tourney.record.study.design import is_design, load_design
from tourney.record.study.forget import (
    PlayerRemoval,
    find_participant,
    forget_participant,
    forget_player,
    player_removal,
)
from tourney.record.study.writer import locked
from tourney.terminal.text import say


def forget(name: str, /, *files: Path, library: LibraryFolder = None) -> None:
    """Remove a person from tournament files, studies and the library of known players. This cannot be undone.

    Parameters
    ----------
    name
        The name under which they played, or judged clips. For a study's participant, their panel id or pseudonym.
    files
        Tournament files, and studies' designs. Their play, their votes and the votes on them go, so results change.
    """
    if library is not None and not library.is_dir():
        raise InputError(f"the library {library} is not a folder")
    console, tournaments = Console(), [path for path in files if not is_design(path)]
    designs = list({path.resolve(): path for path in files if is_design(path)}.values())
    with ExitStack() as locks:
        for path in designs:
            load_design(path)
            locks.enter_context(locked(path))
        participants = {path: found for path in designs if (found := find_participant(path, name))}
        players = {} if participants else {path: what for path in designs if (what := player_removal(path, name))}
        if not (participants or players or tournaments) and designs:
            raise InputError(f"{name!r} is no participant's id or pseudonym, and no player's name, in that study")
        if not designs or library or tournaments:
            _forget_in_tournaments(console, name, tournaments, library or lab_folder(), bool(participants or players))
        for path, pseudonym in participants.items():
            forget_participant(path, pseudonym)
            say(console, f"{path}: removed the participant {pseudonym}, with their id, answers and votes")
        for path, removal in players.items():
            forget_player(path, removal)
            _print_player_removed(console, path, name, removal, tournaments)
    for path in (path for path in designs if path not in {*participants, *players}):
        say(console, f"{path}: has nothing of {name}")
    say(console, "Exports, reports and copies that were made earlier still hold their data.", "dim")


def _print_player_removed(console: Console, path: Path, name: str, removal: PlayerRemoval, done: list[Path]) -> None:
    say(console, f"{path}: removed the clips of {name}, and {count(removal.votes, 'vote')} on them")
    if removal.is_in_design:
        say(console, f"Take their name out of `players` in {path}.", "yellow")
    if left := [str(file) for file in removal.played_in if not any(map(file.samefile, done))]:
        command = shlex.join(["tourney", "forget", name, *left])
        say(console, f"Their play is still in its tournaments, and would be shown again. Run: {command}", "yellow")


def _forget_in_tournaments(console: Console, name: str, files: list[Path], folder: Path, is_known: bool) -> None:
    removed, logs = forget_person(name, files, folder, is_known)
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
