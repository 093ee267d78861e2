"""Changes tournament files that exist: all of the change or none, and checked before it takes a file's place."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tourney.errors import InputError, WriteError
from tourney.files.locks import sole_writer
from tourney.record.fact_reader import FactReader
from tourney.record.storage.disk import (
    as_write_error,
    draft_of,
    open_draft,
    publish_draft,
    remove_drafts,
)


@contextmanager
def editing(path: Path) -> Iterator[sqlite3.Connection]:
    """A copy of the file in the current format, which replaces the file unless the block raises."""
    with editing_together([path]) as (db,):
        yield db


@contextmanager
def editing_together(paths: Sequence[Path]) -> Iterator[list[sqlite3.Connection]]:
    with ExitStack() as locks:
        for path in paths:
            locks.enter_context(locked(path))
        with drafting(paths) as drafts:
            yield drafts


@contextmanager
def locked(path: Path) -> Iterator[int]:
    """Keeps other writers out of a file that exists, and gives its format's version."""
    with FactReader(path) as file:
        version = file.version
    if not os.access(path, os.W_OK):  # replacing it would not be refused
        raise WriteError(f"cannot write {path}: it is read-only")
    with sole_writer(path):
        yield version


@contextmanager
def drafting(paths: Sequence[Path], *, even_unchanged: bool = False) -> Iterator[list[sqlite3.Connection]]:
    """For files that the caller has locked. None is replaced until all the drafts have passed the check."""
    with ExitStack() as stack:
        drafts = {path: stack.enter_context(_draft(path)) for path in paths}
        copied = {path: db.total_changes for path, db in drafts.items()}
        with as_write_error(paths[0] if len(paths) == 1 else Path("the tournament files")):
            yield list(drafts.values())
        changed = {path: db for path, db in drafts.items() if even_unchanged or db.total_changes > copied[path]}
        for path, db in changed.items():
            with as_write_error(path):
                db.commit()
                db.execute("VACUUM")  # free pages would keep what was deleted
                db.close()
            _check(path)
        for path in changed:
            with as_write_error(path):
                publish_draft(path)


@contextmanager
def _draft(path: Path) -> Iterator[sqlite3.Connection]:
    with ExitStack() as stack:
        with as_write_error(path), FactReader(path) as file:
            remove_drafts(path)
            stack.callback(remove_drafts, path)
            draft_of(path).touch()
            shutil.copymode(path, draft_of(path))
            db = stack.enter_context(closing(open_draft(path)))
            file.copy_to(db)
        yield db


def _check(path: Path) -> None:
    try:
        with FactReader(draft_of(path)) as draft:
            draft.read_everything()
    except InputError as error:
        with FactReader(path) as file:
            file.read_everything()  # says so if the damage is not ours
        raise InputError(f"{path} is left as it was, since the change would damage it: {error}") from error
