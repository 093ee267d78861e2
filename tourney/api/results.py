"""`tourney.load`, and the results that it and `tourney.run` give."""

from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tourney.api.display import as_html, as_text
from tourney.errors import InputError, unknown
from tourney.record.analysis.analyse import analyse
from tourney.record.study.design import is_design
from tourney.tables.dictionary import NUMBER, TEXT, WHOLE, describe
from tourney.tables.files import open_tables, tournament_files

if TYPE_CHECKING:
    from pandas import DataFrame

_ROWS_AT_ONCE = 50_000  # as Python objects, rows take far more memory than in a DataFrame
_DTYPES = {TEXT: "string", WHOLE: "int64", NUMBER: "float64"}
_MAY_BE_EMPTY = {("faults", "round"), ("cards", "confidence"), ("clip_votes", "confidence")}


def load(*paths: str | PathLike[str]) -> "Results":
    """The results of tournament files, or of folders of them. Bad input raises `tourney.InputError`."""
    files = tournament_files(Path(path).expanduser() for path in paths)
    if design := next(filter(is_design, files), None):
        raise InputError(f"{design} is not a tournament file. For a study's tables, use `tourney export`")
    return Results(files)


class Results:
    """Some tournaments. It displays as their standings, and has their tables as pandas DataFrames.

    Each table is read from `files` when it is first used. `dictionary` says what the columns mean.
    """

    def __init__(self, files: list[Path]) -> None:
        self.files = tuple(file.absolute() for file in files)
        with open_tables(files, _as_it_is) as tables:
            self._columns, self._shown, self._notes = tables.columns(), list(tables.results.values()), list[str]()
        if len(files) > 1:
            try:
                pooled = analyse(files)
                self._shown, self._notes = [pooled.results], list(pooled.notes)
            except InputError as error:
                self._notes = [f"These are not pooled: {error}"]

    def __repr__(self) -> str:
        return as_text(self._shown, self._notes)

    def _repr_html_(self) -> str:
        return as_html(self._shown, self._notes)

    @property
    def synthetic(self) -> bool:
        """Whether any of it is a rehearsal, with scripts in place of people."""
        return any(each.rehearsal for each in self._shown)

    @cached_property
    def players(self) -> "DataFrame":
        """Each player's totals in each tournament."""
        return self.table("players")

    @cached_property
    def votes(self) -> "DataFrame":
        """Each vote, bots' too. Those with `in_humanness` 1 make humanness."""
        return self.table("votes")

    @cached_property
    def frags(self) -> "DataFrame":
        """Each death in a fight."""
        return self.table("frags")

    @cached_property
    def poses(self) -> "DataFrame":
        """Each living player, twenty times a game second."""
        return self.table("poses")

    @cached_property
    def hits(self) -> "DataFrame":
        """Each loss of health."""
        return self.table("hits")

    @cached_property
    def pickups(self) -> "DataFrame":
        """Each item that was taken."""
        return self.table("pickups")

    @cached_property
    def faults(self) -> "DataFrame":
        """Each crash, blocked command and the like."""
        return self.table("faults")

    @cached_property
    def dictionary(self) -> "DataFrame":
        """The type and meaning of each column of each table."""
        rows = [(table, name, *describe(table, name)) for table in self._columns for name in self._named(table)]
        return _pandas().DataFrame(rows, columns=["table", "column", "type", "meaning"])

    def table(self, name: str) -> "DataFrame":
        """Any table that `tourney export` writes, such as "shots", read afresh."""
        if name not in self._columns:
            raise unknown("table", name, self._columns)
        pandas = _pandas()
        dtypes = {
            column: "Int64" if (name, column) in _MAY_BE_EMPTY else _DTYPES[describe(name, column).type]
            for column in self._named(name)
        }
        with open_tables(self.files, _as_it_is) as tables:
            rows, parts = tables.by_name()[name], list[Any]()
            header = next(rows)
            while (batch := list(islice(rows, _ROWS_AT_ONCE))) or not parts:
                parts.append(pandas.DataFrame(batch, columns=header)[list(dtypes)].astype(dtypes))
        return pandas.concat(parts, ignore_index=True)

    def _named(self, table: str) -> list[str]:
        """Its columns, without a weapon's number."""
        columns = self._columns[table]
        return [column for column in columns if not (column == "weapon" and "weapon_name" in columns)]


def _as_it_is(text: str | None) -> str | None:
    return text or None


def _pandas() -> Any:
    try:
        import pandas
    except ImportError as error:
        raise ImportError(
            "DataFrames need pandas: install tourney's extra `pandas`, or `pip install pandas`"
        ) from error
    return pandas
