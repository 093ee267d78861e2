"""Reads the files that users name, up to a limit of size."""

from pathlib import Path

from tourney.errors import InputError


def read_text(path: Path, max_bytes: int) -> str:
    try:
        return read_bytes(path, max_bytes).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from error


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(max_bytes + 1)
        if len(content) > max_bytes:
            raise InputError(f"{path} is over the limit of {max_bytes:,} bytes")
        return content
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RuntimeError) as error:
        raise InputError(f"cannot read {path}: {error}") from error
