"""Reads and checks the rows of a vote log: one for each tag that landed."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from operator import itemgetter
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import Ints
from judging.votes import Kind
from tourney.errors import InputError, unknown
from tourney.files.csv_tables import CsvRows, NoHeader, open_csv

MAX_LOG_BYTES = 1_000_000_000

_COLUMNS = (
    *("level", "time", "correct", "attempt"),
    *("PlayerType", "PlayerName", "PlayerAlias"),
    *("GuesserType", "GuesserName", "GuesserAlias"),
)
_KINDS = {"human": Kind.HUMAN, "bot": Kind.BOT, "epic": Kind.NATIVE, "unknown": None}
_CORRECT = {"yes": True, "no": False}

ROUND, ATTEMPT, CORRECT, TARGET, JUDGE = range(5)


@attrs.frozen
class LoggedPlayer:
    """A judge or a target, as one row of a log gives them."""

    kind: Kind | None  # None if the mod did not know
    name: str
    alias: str


@attrs.frozen(eq=False)
class LogRows:
    """A vote log as numbers.

    `rows` are in the file's order. Their ROUND indexes `rounds`, and their TARGET and JUDGE index `players`.

    A round is a level and a time. Each name is as it was first spelt. `skipped` counts the rows that hold no tag.
    """

    rows: Ints
    rounds: list[tuple[str, str]]
    players: list[LoggedPlayer]
    skipped: Counter[str]


class Numbering:
    """Checks a log's rows, and numbers its rounds and players, whatever their letter case.

    With `one_kind_a_name`, a name that is of two kinds of player is refused.
    """

    def __init__(self, one_kind_a_name: bool) -> None:
        self._one_kind_a_name = one_kind_a_name
        self._rounds: dict[tuple[str, str], tuple[int, tuple[str, str]]] = {}
        self._players: dict[LoggedPlayer, int] = {}
        self._first: dict[str, tuple[str, Kind]] = {}
        # Rows repeat a few rounds and players, so each spelling of one is checked and converted only once.
        self._as_round = cache(lambda level, time: self._number_round(*_round(level, time)))
        self._as_target = cache(lambda *cells: self._number_player(*read_player("Player", *cells)))
        self._as_judge = cache(lambda *cells: self._number_player(*read_player("Guesser", *cells)))
        self._as_outcome = cache(lambda correct, attempt: (read_correct(correct), _attempt(attempt)))

    def row(self, *cells: str) -> tuple[int, ...]:
        """From the cells of `_COLUMNS`."""
        level, time, correct, attempt, kind, name, alias, by_kind, by_name, by_alias = cells
        right, number = self._as_outcome(correct, attempt)
        played, target = self._as_round(level, time), self._as_target(kind, name, alias)
        return played, number, right, target, self._as_judge(by_kind, by_name, by_alias)

    def log(self, rows: Ints, skipped: Counter[str]) -> LogRows:
        return LogRows(rows.reshape(-1, 5), [each for _, each in self._rounds.values()], [*self._players], skipped)

    def _number_round(self, level: str, time: str) -> int:
        return self._rounds.setdefault((level.casefold(), time.casefold()), (len(self._rounds), (level, time)))[0]

    def _number_player(self, kind: Kind | None, name: str, alias: str) -> int:
        if kind:
            name, known_kind = self._first.setdefault(plain_name(name), (name, kind))
            if kind is not known_kind and self._one_kind_a_name:
                raise InputError(f"{name!r} is a {kind} here but a {known_kind} above: give the two different names")
        return self._players.setdefault(LoggedPlayer(kind, name, alias), len(self._players))


def read_rows(path: Path, one_kind_a_name: bool) -> LogRows:
    """Reads a CSV file."""
    numbering = Numbering(one_kind_a_name)
    with open_csv(path, not_text="is neither a tournament file nor UTF-8 text: save a vote log as UTF-8 CSV") as file:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise InputError(f"over the limit of {MAX_LOG_BYTES:,} bytes")
        try:
            table = CsvRows(file, _COLUMNS)
        except NoHeader as error:
            columns = ", ".join(_COLUMNS)
            raise InputError(
                f"neither a tournament file nor a vote log, whose header has the columns {columns}"
            ) from error
        rows = np.fromiter(chain.from_iterable(_as_numbers(table, numbering)), np.int64)
    skipped = +Counter({"empty": table.empty_rows, "repeating the header": table.repeated_headers})
    return numbering.log(rows, skipped)


def _as_numbers(table: CsvRows, numbering: Numbering) -> Iterator[tuple[int, ...]]:
    for cells in map(itemgetter(*(table.places[column] for column in _COLUMNS)), table):
        try:
            yield numbering.row(*cells)
        except InputError as error:
            raise InputError(f"line {table.line}: {error}") from error


def _round(level: str, time: str) -> tuple[str, str]:
    if not (level.strip() and time.strip()):
        raise InputError("level and time must both be given, as they tell the rounds apart")
    return level.strip(), time.strip()


def read_player(role: str, *cells: str) -> tuple[Kind | None, str, str]:
    kind_name, name, alias = map(str.strip, cells)
    if kind_name.lower() not in _KINDS:
        raise unknown(f"{role}Type", kind_name[:40], _KINDS)
    kind = _KINDS[kind_name.lower()]
    if kind and not (name and alias):
        raise InputError(f"{role}{'Alias' if name else 'Name'} is empty")
    return kind, name, alias


def read_correct(text: str) -> bool:
    if (right := _CORRECT.get(text.strip().lower())) is None:
        raise InputError(f"correct must be yes or no, not {text.strip()!r:.40}")
    return right


def _attempt(text: str) -> int:
    try:
        if (attempt := float(text)).is_integer() and 0 <= attempt < 2**53:
            return int(attempt)
    except ValueError:
        pass
    raise InputError(f"attempt must be a whole number, not {text!r:.40}")
