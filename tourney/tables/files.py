"""Joins the tables of several tournament files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from os.path import commonpath
from pathlib import Path

from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.export import Row
from tourney.record.privacy.pseudonyms import NameRemover, pseudonyms
from tourney.record.reader import TournamentReader
from tourney.tables.rows import AsCell, TournamentRows


def tournament_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the tournament files in it."""
    files: list[Path] = []
    for path in paths:
        found = sorted(path.glob("[!.]*.[dD][bB]")) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} holds no tournament files (.db)")
        files += found
    if not files:
        raise InputError("name a tournament file")
    return files


class Tables:
    """The tables of some open files. `results` has each file's standings, by its label in the column `tournament`."""

    def __init__(self, files: Sequence[TournamentReader], text: AsCell, anonymise: bool) -> None:
        first: dict[str, TournamentReader] = {}
        for file in files:
            if first.setdefault(file.id, file) is not file:
                raise InputError(f"{first[file.id].path} and {file.path} are the same tournament: name only one")
        programs = {player.name for file in files for player in file.players if player.kind is not Kind.HUMAN}
        new_names = pseudonyms([name for file in files for name in file.people()] if anonymise else (), programs)
        without_names = NameRemover(new_names, programs)
        # A file may be named after a person.
        labels = [f"tournament-{n + 1}" for n in range(len(files))] if anonymise else _labels(files)
        self._parts = []
        for file, label in zip(files, labels, strict=True):
            own = {name: new_names[name] for name in file.people()} if anonymise else {}
            self._parts.append(TournamentRows(file, label, own, without_names, text))
        self.results = {label: part.results for label, part in zip(labels, self._parts, strict=True)}

    def by_name(self) -> dict[str, Iterator[Row]]:
        """The rows of each table, header first. They are read as they are needed."""
        first, *others = (part.by_name() for part in self._parts)
        return {name: chain(rows, *(islice(each[name], 1, None) for each in others)) for name, rows in first.items()}

    def columns(self) -> dict[str, list[str]]:
        return {name: list(map(str, next(rows))) for name, rows in self.by_name().items()}


@contextmanager
def open_tables(paths: Iterable[Path], text: AsCell, anonymise: bool = False) -> Iterator[Tables]:
    with ExitStack() as stack:
        yield Tables([stack.enter_context(TournamentReader(path)) for path in paths], text, anonymise)


def _labels(files: Sequence[TournamentReader]) -> list[str]:
    """The files' names, with their folders if two have the same name."""
    paths = [file.path.absolute() for file in files]
    if len({path.name for path in paths}) == len(paths):
        return [path.name for path in paths]
    shared = commonpath(paths)
    return [path.relative_to(shared).as_posix() for path in paths]
