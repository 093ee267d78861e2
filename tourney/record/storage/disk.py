"""How a tournament file reaches the disk. It is never changed in place: a finished draft takes its name.

So the file is whole and up to date at every moment, even if its writer is killed or the power fails. SQLite's own
journal and write-ahead log promise that only for the file together with another beside it.

A replaced file may be reused as the next draft, so a copy that lasts through two saves can be damaged.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tourney.errors import WriteError

# SQLite would take another database's journal or log for this one's.
_SQLITES_OWN = ("-wal", "-shm", "-journal")
_SECONDS_FOR_READERS = 30


@contextmanager
def as_write_error(path: Path) -> Iterator[None]:
    """Reports a failure of the disk or of SQLite as a `WriteError` that names the file."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise WriteError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from error


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def draft_of(path: Path) -> Path:
    return beside(path, "-draft")


def remove_drafts(path: Path) -> None:
    for suffix in ("-draft", "-replaced"):
        beside(path, suffix).unlink(missing_ok=True)


def open_draft(path: Path) -> sqlite3.Connection:
    """A draft that fails is thrown away, so it needs no journal on the disk."""
    db = sqlite3.connect(draft_of(path), timeout=0)
    try:
        db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = ON; PRAGMA fullfsync = ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


def publish_draft(path: Path, *, recycle: bool = False) -> None:
    """Puts the draft in the file's place.

    With `recycle`, the file that is replaced becomes the next draft, if the file system has hard links.
    """
    path, draft, replaced = path.resolve(), draft_of(path), beside(path, "-replaced")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if recycle:
        with suppress(OSError):
            os.link(path, replaced)
    if not path.exists():
        _remove_sqlites_own(path)
    _replace(draft, path)
    _remove_sqlites_own(path)
    with suppress(FileNotFoundError):
        _replace(replaced, draft)
    if sys.platform != "win32":  # which cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _remove_sqlites_own(path: Path) -> None:
    for suffix in _SQLITES_OWN:
        beside(path, suffix).unlink(missing_ok=True)


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while any program has either open."""
    give_up_at = time.monotonic() + _SECONDS_FOR_READERS
    while sys.platform == "win32" and time.monotonic() < give_up_at:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)
