"""Opens a tournament file for writing, by one program at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tourney.errors import InputError, WriteError
from tourney.record.reader import TournamentReader
from tourney.record.schema import FORMAT_VERSION, upgrade_from


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The system lets go of the lock however its holder dies."""
    lock = FileLock(f"{path.resolve()}-lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"{path} is being written by another tourney: stop that one first") from error
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from error
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def connect(path: Path) -> sqlite3.Connection:
    # An absolute path is never one of SQLite's special names, such as ":memory:".
    db = sqlite3.connect(path.absolute(), timeout=1)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def leave_whole(db: sqlite3.Connection) -> None:
    """Leaves one file with no log beside it. Only another program's open connection can prevent that."""
    with suppress(sqlite3.OperationalError):
        db.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def amending(path: Path) -> Iterator[sqlite3.Connection]:
    """An existing file, checked, locked and brought up to today's format. What is not committed is undone."""
    TournamentReader(path).close()
    with ExitStack() as stack:
        stack.enter_context(sole_writer(path))
        try:
            db = stack.enter_context(closing(connect(path)))
            stack.callback(leave_whole, db)
            stack.callback(db.rollback)
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version < FORMAT_VERSION:
                db.execute("BEGIN")
                for statement in upgrade_from(version):
                    db.execute(statement)
                db.commit()
            yield db
        except sqlite3.OperationalError as error:
            raise WriteError(f"cannot write {path}: {error}") from error
