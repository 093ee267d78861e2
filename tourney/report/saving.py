"""Puts a report on the disk: all of its files, or none."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from tourney.errors import WriteError, already_exists
from tourney.files.csv_tables import inert
from tourney.report.document import Document, Table
from tourney.report.latex import latex_document, latex_table

_MARKS = ("synthetic", "not_fully_blind")


def exports(document: Document) -> dict[str, str]:
    """The content of each exported file, by name."""
    return {
        **{f"{table.key}.csv": _csv(table) for table in document.tables},
        **{f"{table.key}.tex": latex_table(table) for table in document.tables},
        **{f"{figure.key}.svg": figure.svg for figure in document.figures},
        "tables.tex": latex_document(document),
    }


def _csv(table: Table) -> str:
    records = list(table.records())
    fields = dict.fromkeys(key for record in records for key in record if key not in _MARKS)
    text = io.StringIO()
    writer = csv.DictWriter(text, [*fields, *_MARKS])
    writer.writeheader()
    writer.writerows({key: _field(value) for key, value in record.items()} for record in records)
    return text.getvalue()


def _field(value: object) -> object:
    if isinstance(value, str):
        return inert(" ".join(value.split()))
    return int(value) if isinstance(value, bool) else value


def refuse_existing(paths: Iterable[Path]) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise already_exists(path)


def save(files: Mapping[Path, str]) -> None:
    refuse_existing(files)
    with ExitStack() as undo:
        for path, content in files.items():
            try:
                for folder in reversed(path.parents):
                    if not os.path.lexists(folder):
                        folder.mkdir()
                        undo.callback(folder.rmdir)
                file = path.open("xb")
                undo.callback(path.unlink)
                with file:
                    file.write(content.encode())
            except OSError as error:
                raise WriteError(f"cannot write {path}: {error.strerror}") from error
        undo.pop_all()
