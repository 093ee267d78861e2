"""Reads the settings of a program's seat: its command, its port, and whether it judges."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

import attrs

from tourney.addresses import LOOPBACK
from tourney.errors import InputError
from tourney.supervisor.settings import within

_FOR_A_SHELL = {"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"}


@attrs.frozen
class SeatAddress:
    """Where a program's seat listens, and the one other machine, if any, that may connect to it."""

    host: str = LOOPBACK
    port: int = attrs.field(default=0, validator=within(0, 65535))  # 0 is any free one
    allow: str | None = None


@attrs.frozen
class ProgramOptions:
    """What is recorded as a program's options."""

    judges: bool = False  # one that was written for plain deathmatch would take the judging gun for a weapon


def read_command_line(typed: Any, folder: Path, address: SeatAddress) -> tuple[str, ...]:
    """The checked words of a command that was given as one text or as a list."""
    words = _split(typed) if isinstance(typed, str) else typed
    if not (isinstance(words, list | tuple) and words and all(isinstance(w, str) and "\0" not in w for w in words)):
        raise InputError(f"a command must be a text or a list of texts, not {typed!r}")
    if not (address.port or any("{port}" in word for word in words)):
        raise InputError(f"the command {typed!r} would not know where to connect: put {{port}} in it, or set port")
    program = os.path.expanduser(words[0])
    if os.path.dirname(program):
        program = str(folder / program)
    if not shutil.which(program):
        beside = (folder / program).is_file()
        cause = f"there is no {program}" if os.path.dirname(program) else "it is not on the PATH"
        if beside:
            cause = "it is not executable" if os.path.dirname(program) else f"{cause}. For the file, write ./{program}"
        raise InputError(f"cannot run {words[0]}: {cause}")
    return program, *words[1:]


def name_for(words: tuple[str, ...]) -> str:
    """A default name for the seat: `java -jar bots/Rex.jar` is Rex."""
    files = [Path(word) for word in words[1:] if not word.startswith("-") and "{" not in word]
    return next((file for file in files if file.suffix[1:].isalpha()), Path(words[0])).stem


def _split(text: str) -> list[str]:
    reader = shlex.shlex(text, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape = ""
    try:
        words = list(reader)
    except ValueError as error:
        raise InputError(f"cannot read the command {text!r}: {str(error).lower()}") from error
    if mark := next((word for word in words if word in _FOR_A_SHELL), None):
        raise InputError(f"the command {text!r} is run without a shell, so {mark} would not work: put it in a script")
    return words
