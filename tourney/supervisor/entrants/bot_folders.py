"""Turns a folder in `bots` into an entry for each bot in it."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from tourney.errors import InputError
from tourney.supervisor.entrants.bot_classes import installed
from tourney.supervisor.entrants.bot_sources import source_files
from tourney.supervisor.entrants.bot_spec import COMMAND, RESERVED, read_entry
from tourney.supervisor.settings import Settings

_MOST_FILES = 200


def with_folders_listed(settings: Settings, folder: Path) -> Settings:
    """The tournament file then records the bots themselves, so a file that is added later does not change a resume."""
    return attrs.evolve(settings, bots=tuple(each for entry in settings.bots for each in entries_of(entry, folder)))


def entries_of(entry: Any, folder: Path) -> list[Any]:
    """`entry` itself, unless it names a folder. Then its options go to each bot there. Paths start at `folder`."""
    try:
        source, options = read_entry(entry)
    except InputError:  # it is reported with the other broken entrants
        return [entry]
    place = Path(source).expanduser()
    if source.lower() in (COMMAND, RESERVED, *map(str.lower, installed())) or not (folder / place).is_dir():
        return [entry]
    if own := min(options.keys() & {"name", "class"}, default=None):
        raise InputError(f"{source} is a folder, and {own} is an option for one bot")
    if not (names := [file.name for file in _bot_files((folder / place).resolve(), folder.resolve())]):
        raise InputError(f"the folder {source} has no Python file with a bot")
    return [{"program": str(place / name)} | options for name in names]


def _bot_files(place: Path, folder: Path) -> Iterator[Path]:
    """All but the helper modules, so that a file that was meant as a bot is reported if it is broken."""
    files = sorted(file for file in place.glob("*") if file.suffix.lower() == ".py" and file.name[0] not in "._")
    if len(files) > _MOST_FILES:
        raise InputError(f"the folder {place} is over the limit of {_MOST_FILES} Python files")
    imported = {each for file in files for each in source_files(file, folder)[1:]}
    return (file for file in files if file not in imported or _may_hold_a_bot(file))


def _may_hold_a_bot(file: Path) -> bool:
    """Tells without running it: it has a class that derives from `Bot` or that thinks, or it cannot be read."""
    try:
        classes = [node for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.ClassDef)]
    except (SyntaxError, OSError):
        return True
    return any(
        any(ast.unparse(base).rpartition(".")[2] == "Bot" for base in each.bases)
        or any(isinstance(member, ast.FunctionDef) and member.name == "think" for member in each.body)
        for each in classes
    )
