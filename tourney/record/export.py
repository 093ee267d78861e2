"""Writes tables as CSV files."""

import csv
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tourney.errors import InputError

Row = Sequence[object]


def write_tables(by_name: Mapping[str, Iterable[Row]], folder: Path, dictionary: str = "") -> list[Path]:
    """Writes every table and any data dictionary, or nothing, and returns the files' paths."""
    files: dict[Path, Iterable[Row] | str] = {folder / f"{name}.csv": rows for name, rows in by_name.items()}
    if dictionary:
        files[folder / "dictionary.md"] = dictionary
    for path in files:
        if os.path.lexists(path):
            raise InputError(f"{path} already exists, and nothing is overwritten: choose another folder")
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            with path.open("x", encoding="utf-8", newline="") as out:
                written.append(path)
                if isinstance(content, str):
                    out.write(content)
                else:
                    csv.writer(out).writerows(content)
    except BaseException as error:
        for path in written:
            path.unlink()
        if isinstance(error, OSError):
            raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from error
        raise
    return written
