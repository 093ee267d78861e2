"""Versioned JSON files that users keep and swap. They are written whole or not at all, and never over another."""

import json
import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import attrs
import numpy as np
from numpy.typing import NDArray

from tourney.errors import InputError, already_exists
from tourney.files.text import read_text

T = TypeVar("T")


@attrs.frozen
class Format:
    """A kind of JSON file, which carries its format's name and version and has a limit on its size."""

    name: str  # as the file gives it, and as messages call it
    version: int
    max_bytes: int

    def read(self, path: Path, parse: Callable[[dict[str, Any]], T], with_version: bool = False) -> T:
        """`parse` gets all but the header, and raises InputError or ValueError for what does not fit.

        `with_version` leaves the version in, for a format whose versions look alike and mean different things.
        """
        content = self._load(path)
        found = content.pop("format", None) if isinstance(content, dict) else None
        if found != self.name:
            raise InputError(f"{path} is not a file of the format {self.name!r}" + _but(found))
        version = content.pop("version", None)
        if type(version) is not int or version < 1:
            raise InputError(f"{path} is damaged: its version is {version!r:.40}")
        if version > self.version:
            raise InputError(
                f"{path} has format version {version}, and this tourney reads up to {self.version}: upgrade tourney"
            )
        try:
            return parse(content | {"version": version} if with_version else content)
        except (InputError, ValueError) as error:
            raise InputError(f"{path} is damaged: {error}") from error

    def _load(self, path: Path) -> Any:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file")
        text = read_text(path, self.max_bytes)
        if not text.strip():
            raise InputError(f"{path} is empty")
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is damaged, or is not of the format {self.name!r}: {error}") from error

    def write(self, path: Path, content: dict[str, Any], own: bool = False) -> None:
        whole = {"format": self.name, "version": self.version} | content
        self.write_text(path, json.dumps(whole, separators=(",", ":"), allow_nan=False) + "\n", own)

    def write_text(self, path: Path, text: str, own: bool = False) -> None:
        """`own` says that the file there is an earlier save of ours, to be replaced."""
        if len(text) > self.max_bytes:
            raise InputError(f"{path} would be over the limit of {self.max_bytes:,} bytes")
        draft = _draft_beside(path)
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            path.touch(exist_ok=own)  # claims the name: not every file system can rename without replacing
            draft.replace(path)
        except FileExistsError as error:
            raise already_exists(path) from error
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from error
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fails now, rather than after the work that the file is to hold."""
    if os.path.lexists(path):
        raise already_exists(path)
    _draft_beside(path).unlink()


def numbers(value: Any, where: str, columns: int | None = None, limit: float = 1e9) -> NDArray[np.float64]:
    """A list of numbers or, with `columns`, a list of such lists. Far quicker than structuring each."""
    try:
        array = np.array(value)
    except ValueError:
        array = np.array(None)
    row_shape = () if columns is None else (columns,)
    if value == []:
        return np.zeros((0, *row_shape))
    if not array.ndim or array.shape[1:] != row_shape or array.dtype.kind not in "if":
        raise ValueError(f"{where} must be a list of {'numbers' if columns is None else f'rows of {columns} numbers'}")
    if not (np.abs(array.astype(float)) <= limit).all():
        raise ValueError(f"{where} has a number that is out of range")
    return array.astype(float)


def _draft_beside(path: Path) -> Path:
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"cannot write in {path.parent}: {error.strerror}") from error
    return draft


def _but(found: object) -> str:
    return f", but of {found!r:.60}" if isinstance(found, str) else ""
