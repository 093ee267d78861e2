"""Digests of what a seat plays with, so that two versions of a bot are never scored as one."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

from tourney.digests import digest
from tourney.errors import InputError
from tourney.supervisor.entrants.bot_sources import source_files

_CODE_IN_A_COMMAND = (".jar", ".py", ".js", ".sh", ".bat", ".exe", ".dll", ".class", ".rb", ".lua", ".jl")
_SHARED_PARTS = {"understudy": ["imitation"], "stand_in": ["imitation"]}  # of our bots


def of_bot_file(file: Path, folder: Path) -> str:
    """With the modules that it imports from beside it."""
    return _of_files(source_files(file.resolve(), folder))


def of_installed(entry_point: str) -> str:
    """Of the whole package. Ours share one, so each counts only its own part, without its training commands."""
    top, *below = entry_point.partition(":")[0].split(".")
    spec = find_spec(top)  # which imports nothing
    assert spec
    roots = [Path(root) for root in spec.submodule_search_locations or [str(spec.origin)]]
    if top == "tourney_bots":
        parts = below[0], *_SHARED_PARTS.get(below[0], ())
        roots = [*roots[0].glob(f"{below[0]}.py"), *(roots[0] / part for part in parts)]
    files = [file for root in roots for file in ([root] if root.is_file() else root.rglob("*.py"))]
    return _of_files(file for file in files if top != "tourney_bots" or file.parent.name != "lab")


def of_command(words: Iterable[str], folder: Path) -> str:
    """Of the scripts and archives that it names, and what Python scripts import from beside them.

    An interpreter from the PATH is not the bot.
    """
    program, *arguments = words
    named = [folder / part for word in arguments for part in word.split(os.pathsep)]
    files = [file for file in named if file.suffix.lower() in _CODE_IN_A_COMMAND and os.path.isfile(file)]
    for module in (folder.joinpath(*name.split(".")) for flag, name in pairwise(arguments) if flag == "-m"):
        files += filter(os.path.isfile, (Path(f"{module}.py"), module / "__main__.py"))
    imported = [each for file in files if file.suffix == ".py" for each in source_files(file.resolve(), folder)[1:]]
    return _of_files([*files, *imported, *[Path(program)] * bool(os.path.dirname(program))])


def of_options(options: Mapping[str, Any]) -> str:
    """Where a model's file lies makes no difference, and what it holds is counted apart."""
    chosen = {key: value for key, value in options.items() if not (value is None or isinstance(value, Path))}
    return digest(json.dumps(chosen, default=str))


def _of_files(files: Iterable[Path]) -> str:
    try:
        return digest(sorted(hashlib.sha256(file.read_bytes()).hexdigest() for file in files))
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
