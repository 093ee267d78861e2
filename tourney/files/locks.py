"""Keeps two runs of tourney from writing the same file or folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tourney.errors import InputError, WriteError


@contextmanager
def sole_writer(path: Path, is_folder: bool = False) -> Iterator[None]:
    """Holds a lock file beside a file, or in a folder. The system lets go of it however its holder dies."""
    lock = FileLock(path / ".lock" if is_folder else f"{path.resolve()}-lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"{path} is being written by another tourney: stop that one first") from error
    except FileExistsError as error:
        raise InputError(f"{error.filename} is a file, where a folder is needed") from error
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from error
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
