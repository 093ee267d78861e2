"""Brings a tournament file from a worker, as text in a job's result."""

import base64
from pathlib import Path

from tourney.errors import WriteError


def as_text(file: Path) -> str:
    return base64.b64encode(file.read_bytes()).decode()


def save_sent(text: str, file: Path) -> None:
    """The file appears whole, or not at all."""
    draft = file.with_name(f".{file.name}.part")
    try:
        file.parent.mkdir(exist_ok=True)
        try:
            draft.write_bytes(base64.b64decode(text))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"cannot write {file}: {error.strerror}") from error
