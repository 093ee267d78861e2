"""The rows of BotPrize's own vote logs: one for each tag that landed."""

import csv
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import TextIO

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import Ints
from judging.votes import Kind
from tourney.errors import InputError, unknown

MAX_LOG_BYTES = 1_000_000_000
MAX_LINE_LENGTH = 10_000
MAX_TITLE_LINES = 100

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
    kind: Kind | None  # None if the mod did not know
    name: str
    alias: str


@attrs.frozen(eq=False)
class LogRows:
    """`rows` are in the file's order. Their ROUND indexes `rounds`, and their TARGET and JUDGE index `players`.

    A round is a level and a time. Each name is as it was first spelt. `skipped` counts the rows that hold no tag.
    """

    rows: Ints
    rounds: list[tuple[str, str]]
    players: list[LoggedPlayer]
    skipped: Counter[str]


class _Register:
    """Numbers the rounds and the players, whatever their letter case."""

    def __init__(self, one_kind_a_name: bool) -> None:
        self._one_kind_a_name = one_kind_a_name
        self.rounds: dict[tuple[str, str], tuple[int, tuple[str, str]]] = {}
        self.players: dict[LoggedPlayer, int] = {}
        self._first: dict[str, tuple[str, Kind]] = {}

    def round(self, level: str, time: str) -> int:
        return self.rounds.setdefault((level.casefold(), time.casefold()), (len(self.rounds), (level, time)))[0]

    def player(self, kind: Kind | None, name: str, alias: str) -> int:
        if kind:
            name, known_kind = self._first.setdefault(plain_name(name), (name, kind))
            if kind is not known_kind and self._one_kind_a_name:
                raise InputError(f"{name!r} is a {kind} here but a {known_kind} above: give the two different names")
        return self.players.setdefault(LoggedPlayer(kind, name, alias), len(self.players))


def read_rows(path: Path, one_kind_a_name: bool) -> LogRows:
    register, skipped = _Register(one_kind_a_name), Counter[str]()
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise InputError(f"over the limit of {MAX_LOG_BYTES:,} bytes")
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = np.fromiter(chain.from_iterable(_scan(_lines(file), register, skipped)), np.int64)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is neither a tournament file nor UTF-8 text: save a vote log as UTF-8 CSV") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return LogRows(rows.reshape(-1, 5), [each for _, each in register.rounds.values()], [*register.players], skipped)


def _scan(lines: Iterator[str], register: _Register, skipped: Counter[str]) -> Iterator[tuple[int, ...]]:
    """Rows repeat a few rounds and players, so each spelling of one is checked and converted only once."""
    header_line, delimiter, header = _find_header(lines)
    places = [header.index(_plain(column)) for column in _COLUMNS]
    pick, least, width = itemgetter(*places), max(places) + 1, max(i for i, cell in enumerate(header) if cell) + 1
    as_round = cache(lambda level, time: register.round(*_round(level, time)))
    as_target = cache(lambda *cells: register.player(*_player("Player", *cells)))
    as_judge = cache(lambda *cells: register.player(*_player("Guesser", *cells)))
    as_correct, as_attempt = cache(_correct), cache(_attempt)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            try:
                if len(row) < least or (len(row) > width and "".join(row[width:]).strip()):
                    raise InputError(f"the header has {width} columns, but this row has {len(row)}")
                level, time, correct, attempt, kind, name, alias, by_kind, by_name, by_alias = pick(row)
                right = as_correct(correct)
            except InputError:
                if not "".join(row).strip():
                    skipped["empty"] += 1
                elif list(map(_plain, row[:width])) == header[:width]:
                    skipped["repeating the header"] += 1
                else:
                    raise
            else:
                yield (
                    as_round(level, time),
                    as_attempt(attempt),
                    right,
                    as_target(kind, name, alias),
                    as_judge(by_kind, by_name, by_alias),
                )
    except (InputError, csv.Error) as error:
        raise InputError(f"line {header_line + rows.line_num}: {error}") from error


def _round(level: str, time: str) -> tuple[str, str]:
    if not (level.strip() and time.strip()):
        raise InputError("level and time must both be given, as they tell the rounds apart")
    return level.strip(), time.strip()


def _player(role: str, *cells: str) -> tuple[Kind | None, str, str]:
    kind_name, name, alias = map(str.strip, cells)
    if kind_name.lower() not in _KINDS:
        raise unknown(f"{role}Type", kind_name[:40], _KINDS)
    kind = _KINDS[kind_name.lower()]
    if kind and not (name and alias):
        raise InputError(f"{role}{'Alias' if name else 'Name'} is empty")
    return kind, name, alias


def _correct(text: str) -> bool:
    if (right := _CORRECT.get(text.strip().lower())) is None:
        raise InputError(f"correct must be yes or no, not {text.strip()!r:.40}")
    return right


def _lines(file: TextIO) -> Iterator[str]:
    for line in iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"a line is over the limit of {MAX_LINE_LENGTH:,} characters")
        yield line


def _find_header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The header's line number, delimiter and cells. Lines above it are a title."""
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES + 1), 1):
        for delimiter in ";,\t|":
            header = [_plain(cell) for cell in next(csv.reader([line], delimiter=delimiter), [])]
            missing = [column for column in _COLUMNS if _plain(column) not in header]
            if len(missing) > len(_COLUMNS) / 2:
                continue
            if missing:
                strangers = set(header) - set(map(_plain, _COLUMNS))
                near = get_close_matches(_plain(missing[0]), strangers, n=1, cutoff=0.75)
                hint = f" (is it misspelt as {near[0]!r}?)" if near else ""
                raise InputError(f"line {number}: the header has no column {missing[0]}{hint}")
            if twice := [column for column in _COLUMNS if header.count(_plain(column)) > 1]:
                raise InputError(f"line {number}: the header has the column {twice[0]} twice")
            return number, delimiter, header
    raise InputError(f"neither a tournament file nor a vote log, whose header has the columns {', '.join(_COLUMNS)}")


def _plain(column: str) -> str:
    return "".join(filter(str.isalnum, column)).lower()


def _attempt(text: str) -> int:
    try:
        if (attempt := float(text)).is_integer() and 0 <= attempt < 2**53:
            return int(attempt)
    except ValueError:
        pass
    raise InputError(f"attempt must be a whole number, not {text!r:.40}")
