"""Adds rows to a tournament file while play or judging goes on."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue

from tourney.record.editing import drafting, locked
from tourney.record.storage.disk import as_write_error, draft_of, open_draft, publish_draft, remove_drafts
from tourney.record.storage.schema import FORMAT_VERSION

Change = tuple[str, Sequence[Sequence[object]]]  # a statement, and the rows to run it with


class Appender:
    """Saves on a thread of its own, so that a game never waits for the disk. The caller holds the file's lock.

    The file and its draft swap places at each save, so a save costs what it adds and not a copy of the file.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: SimpleQueue[Sequence[Change]] = SimpleQueue()
        self._draft_lacks: list[Change] | None = None  # None if there is no draft to go on with
        self._failure: Exception | None = None

    def save(self, changes: Sequence[Change]) -> Future[None]:
        """The future is done once these changes, and all before them, are in the file and on the disk."""
        self._waiting.put(changes)
        return self._thread.submit(self._save_waiting)

    def raise_any_failure(self) -> None:
        if self._failure:
            raise self._failure

    def save_now(self, *changes: Change) -> None:
        """For changes that stand alone, so that their failure need not stop later ones."""
        try:
            self.save(changes).result()
        finally:
            self._failure = None

    def close(self) -> None:
        self._thread.shutdown()
        with suppress(OSError):
            remove_drafts(self._path)

    def _save_waiting(self) -> None:
        # After a failure nothing more is saved, or a round with gaps could pass for whole.
        self.raise_any_failure()
        changes = [change for _ in range(self._waiting.qsize()) for change in self._waiting.get()]
        try:
            with as_write_error(self._path):
                if changes:
                    self._publish(changes)
        except Exception as error:
            self._failure, self._draft_lacks = error, None
            raise

    def _publish(self, changes: list[Change]) -> None:
        if not self._update_draft(changes):
            remove_drafts(self._path)
            shutil.copy(self._path, draft_of(self._path))
            self._apply(changes)
        publish_draft(self._path, recycle=True)
        self._draft_lacks = changes if draft_of(self._path).exists() else None

    def _update_draft(self, changes: list[Change]) -> bool:
        if self._draft_lacks is None:
            return False
        try:
            self._apply([*self._draft_lacks, *changes])
        except sqlite3.OperationalError:  # as when a program that opened it under the file's name is still reading
            return False
        return True

    def _apply(self, changes: list[Change]) -> None:
        with closing(open_draft(self._path)) as db, db:
            for statement, rows in changes:
                db.executemany(statement, rows)


@contextmanager
def appending(path: Path) -> Iterator[Appender]:
    """Locks a file that exists, and upgrades it to the current format."""
    with locked(path) as version:
        if version < FORMAT_VERSION:
            with drafting([path], even_unchanged=True):
                pass
        with closing(Appender(path)) as appender:
            yield appender


def insertion(table: str, rows: Sequence[Sequence[object]]) -> Change:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows
