"""The errors that the command line reports without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class InputError(Exception):
    """Something a user gave is wrong. The command line prints the message and exits with 2."""


class WriteError(InputError):
    """A file cannot be written, as on a full disk."""


class ServerError(Exception):
    """The game's server failed during play. The command line prints the message and exits with 1."""


def unknown(what: str, name: str, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among `valid`, pointing at the nearest one that is."""
    choices = {choice.lower(): choice for choice in sorted(valid)}
    if not choices:
        return InputError(f"unknown {what} {name!r}: there are none to choose from")
    nearest = choices[get_close_matches(name.lower(), choices, n=1, cutoff=0)[0]]
    return InputError(f"unknown {what} {name!r}. Nearest: {nearest!r}. Valid: {', '.join(choices.values())}")


def already_exists(path: Path) -> InputError:
    return InputError(f"{path} already exists, and nothing is overwritten: choose another name")
