"""Reads a vote log in either form: one CSV file, or any number of the BotPrize mod's XML files."""

from collections.abc import Sequence
from pathlib import Path

from tourney.errors import InputError
from tourney.record.vote_logs.mod_files import in_order, mod_files, read_mod_rows
from tourney.record.vote_logs.rounds import join_respelled
from tourney.record.vote_logs.rows import LogRows, read_rows

_MOST_RESPELLED = 5  # notes


def grouped(paths: Sequence[Path]) -> list[list[Path]]:
    """Each file by itself, and then all the mod's files as one group. A folder stands for the mod's files in it."""
    found = [(path, mod_files(path)) for path in paths]
    of_the_mod = in_order([file for _, files in found for file in files])
    return [[path] for path, files in found if not files] + ([of_the_mod] if of_the_mod else [])


def log_name(first: str, files: int) -> str:
    return f"{first} (with {files - 1:,} more)" if files > 1 else first


def read_log(files: Sequence[Path], *, one_kind_a_name: bool) -> tuple[LogRows, list[str]]:
    """Reads one of the `grouped`. Each note, on what was skipped, joined or missing, begins with the first file."""
    first = files[0]
    if first.is_dir():
        raise InputError(f"{first} is not a file, nor a folder with logs of the BotPrize mod")
    log, notes = read_mod_rows(files, one_kind_a_name) if mod_files(first) else (read_rows(first, one_kind_a_name), [])
    log, respelled = join_respelled(log, first)
    return log, [f"{first}: {note}" for note in notes] + respelled[:_MOST_RESPELLED]


def read_log_folder(folder: Path) -> tuple[LogRows, list[str]]:
    """Every tag that the mod has logged in a folder so far, with notes as from `read_log`. A server may be writing.

    Raises InputError if no match has been logged there. A name may be a person's in one match and a bot's in the next.
    """
    return read_log(grouped([folder])[0], one_kind_a_name=False)
