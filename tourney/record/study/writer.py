"""Adds to a study's files while it is served. Saves that come at the same time share one write to the disk."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import attrs
import trio

from tourney.errors import InputError, WriteError
from tourney.files.locks import sole_writer
from tourney.record.appending import Appender, Change, insertion
from tourney.record.study.reader import Study
from tourney.record.study.rows import design_row
from tourney.record.study.storage import PRIVATE, RESULTS


@attrs.define
class _Batch:
    changes: list[Change] = attrs.Factory(list)
    failure: WriteError | None = None


class BatchedAppender:
    """Saves to one file without holding up other tasks."""

    def __init__(self, path: Path) -> None:
        self._appender, self._next, self._turn = Appender(path), _Batch(), trio.Lock()

    async def save(self, *changes: Change) -> None:
        """Returns only once the changes are on the disk."""
        batch = self._next
        batch.changes += changes
        with trio.CancelScope(shield=True):
            async with self._turn:
                if batch is self._next:
                    self._next = _Batch()
                    try:
                        await trio.to_thread.run_sync(self._appender.save_now, *batch.changes)
                    except WriteError as error:
                        batch.failure = error
        if batch.failure:
            raise WriteError(str(batch.failure))

    def close(self) -> None:
        self._appender.close()


@attrs.frozen
class StudyWriter:
    """A study's two files. `design` is the number under which the design that is being served is recorded."""

    id: str
    design: int
    results: BatchedAppender
    private: BatchedAppender


@contextmanager
def locked(design_path: Path) -> Iterator[None]:
    """Keeps a second server, and `forget`, away from a study."""
    with sole_writer(RESULTS.path(design_path)):
        yield


@contextmanager
def writing(study: Study) -> Iterator[StudyWriter]:
    """Makes the files, and records the design if it is new. The study must have been read while `locked`."""
    stored, results, private = study.stored, RESULTS.path(study.path), PRIVATE.path(study.path)
    if study.participants and not private.exists():
        raise InputError(f"{private} is missing, so those who have taken part could do so again. Put it back")
    if private.exists() and not results.exists():
        raise InputError(f"{results} is missing. Put it back or, to start afresh, delete {private} too")
    identity, number = stored.id or secrets.token_hex(16), max(stored.designs, default=0)
    changes = [] if stored.id else [insertion("study", [(identity,)])]
    if not number or stored.designs[number][1] != study.design:
        changes.append(design_row(number := number + 1, datetime.now(UTC), study.design))
        RESULTS.rewrite(study.path, changes)
    if not private.exists():
        PRIVATE.rewrite(study.path, [])
    with closing(BatchedAppender(results)) as public, closing(BatchedAppender(private)) as ids:
        yield StudyWriter(identity, number, public, ids)
