"""Decides which players of several files are one, and what each is called."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from judging.names import plain_name
from tourney.errors import InputError, unknown

_VERSION_LENGTH = 6


def pooled_names(files: Sequence[Mapping[str, str | None]], same: Sequence[str]) -> list[dict[str, str]]:
    """For each file, the name under which each of its players is pooled.

    A file gives each name's version: a digest of what played, or None if it says nothing of that. A name with several
    versions becomes NAME@VERSION. Each of `same` is `NAME=OTHER`, with any number of others, or such a name alone.
    """
    spelling, versions = dict[str, str](), defaultdict[str, set[str]](set)
    for file in files:
        for name, version in file.items():
            spelling.setdefault(plain_name(name), name)
            versions[plain_name(name)].update([version] if version else [])

    def row_of(name: str, version: str | None) -> str:
        first = spelling[plain_name(name)]
        return f"{first}@{version[:_VERSION_LENGTH]}" if version and len(versions[plain_name(name)]) > 1 else first

    rows = [{name: row_of(name, version) for name, version in file.items()} for file in files]
    meanings: dict[str, set[str]] = defaultdict(set)  # the rows that a typed name stands for
    for file_rows in rows:
        for name, row in file_rows.items():
            spelling.setdefault(plain_name(row), row)
            meanings[plain_name(name)].add(row)
            meanings[plain_name(row)].add(row)
    pooled = {row: row for file_rows in rows for row in file_rows.values()}
    for option in same:
        typed = _split(option, meanings)
        if missing := next((name for name in typed if plain_name(name) not in meanings), None):
            raise InputError(f"--same: {unknown('player', missing, spelling.values())}")
        meant = {row for name in typed for row in meanings[plain_name(name)]}
        if len(meant) < 2 and len(set(typed)) < 2:
            raise InputError(f"--same takes two different names as NAME=OTHER, not {option!r}")
        joined, first = {pooled[row] for row in meant}, spelling[plain_name(typed[0])]
        kept = typed[0] if len(meant) < 2 else pooled.get(first, first)
        pooled = {row: kept if under in joined else under for row, under in pooled.items()}
    return [{name: pooled[row] for name, row in file_rows.items()} for file_rows in rows]


def _split(option: str, names: Collection[str]) -> list[str]:
    found: list[str] = []
    parts = option.split("=")
    while parts:
        # A name may itself hold an equals sign, so the longest that fits is taken.
        length = next((n for n in range(len(parts), 1, -1) if plain_name("=".join(parts[:n])) in names), 1)
        found.append("=".join(parts[:length]).strip())
        del parts[:length]
    if "" in found:
        raise InputError(f"--same takes two different names as NAME=OTHER, not {option!r}")
    return found
