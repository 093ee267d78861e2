"""Finds the Python files that make up a lab's bot, so that they can be sent to a worker and changes noticed."""

import ast
from collections.abc import Iterator
from pathlib import Path

from tourney.errors import InputError
from tourney.files.text import read_text

MOST_BYTES = 5_000_000


def source_files(file: Path, folder: Path) -> list[Path]:
    """The bot's file first, then what it imports from beside it or from `folder`."""
    root, found = import_root(file), dict[Path, None]()
    waiting = [file, *_files_of(root, list(file.parent.relative_to(root).parts))]
    while waiting:
        if (path := waiting.pop(0)) not in found:
            found[path] = None
            imported = _imported(path, [root, folder])
            waiting += [each for each in imported if each.is_relative_to(root) or each.is_relative_to(folder)]
    return list(found)


def gather(file: Path, folder: Path, prefix: str) -> dict[str, str]:
    """The texts of those files, by where a worker is to put them.

    Those from `folder` keep their relative paths, and the bot's own go under `prefix`.
    """
    root, sources = import_root(file), dict[str, str]()
    for path in source_files(file, folder):
        place = Path(prefix, path.relative_to(root)) if path.is_relative_to(root) else path.relative_to(folder)
        sources[place.as_posix()] = read_text(path, MOST_BYTES)
        if sum(map(len, sources.values())) > MOST_BYTES:
            raise InputError(f"{file} and what it imports are over the limit of {MOST_BYTES:,} bytes")
    return sources


def import_root(file: Path) -> Path:
    return next(parent for parent in file.parents if not (parent / "__init__.py").is_file() or parent == parent.parent)


def _imported(path: Path, roots: list[Path]) -> Iterator[Path]:
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except (SyntaxError, OSError):  # in a module that the bot has not needed so far
        return
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = node.module.split(".") if isinstance(node, ast.ImportFrom) and node.module else []
            level = node.level if isinstance(node, ast.ImportFrom) else 0
            for root in path.parents[level - 1 : level] if level else roots:
                for alias in node.names:
                    yield from _files_of(root, [*start, *alias.name.split(".")])


def _files_of(root: Path, parts: list[str]) -> Iterator[Path]:
    """Of a module and of each package above it."""
    for part in parts:
        root /= part
        yield from filter(Path.is_file, (root / "__init__.py", root.with_name(f"{part}.py")))
