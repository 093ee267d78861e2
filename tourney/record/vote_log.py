"""Reads BotPrize's own vote logs: one row for each tag that landed."""

import csv
from array import array
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import TextIO

import attrs
import numpy as np

from judging.standings import Results, Standing
from judging.vote_table import Ints, TagTable, with_votes
from judging.votes import Kind, Method, Rules, Tag, votes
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


@attrs.frozen
class LoggedTag(Tag):
    """`judge` and `target` are aliases, since several people can play under one name. `t` is the attempt."""

    judge_name: str
    target_name: str


@attrs.frozen(slots=False, eq=False)
class VoteLog:
    """`matches` holds each round's level and time, casefolded, and `levels` the level as first spelt.

    `unusable` counts the rows that are not tags, by reason.
    A seat of `table` is an alias in a round: `seat_aliases` gives its place in `aliases`. `shared_aliases` are pairs of
    names that shared a seat, which a slip in editing the log would cause.
    """

    file: str
    kinds: dict[str, Kind]
    matches: list[tuple[str, str]]
    levels: list[str]
    table: TagTable
    aliases: list[str]
    seat_aliases: Ints
    unusable: Counter[str]
    shared_aliases: list[tuple[str, str]]

    @cached_property
    def results(self) -> Results:
        """Under the last-tag rule."""
        players = with_votes([Standing(*player) for player in self.kinds.items()], self.table.votes(Method.LAST))
        return Results(Rules.BOTPRIZE2012, len(self.matches), self.file, players)

    @cached_property
    def tags(self) -> list[LoggedTag]:
        """In the order of the file."""
        tags, names, aliases = self.table, self.table.names, [self.aliases[i] for i in self.seat_aliases]
        columns = (tags.round, tags.t, tags.judge_seat, tags.target_seat, tags.says_human, tags.judge, tags.target)
        return [
            LoggedTag(number + 1, t, aliases[by], aliases[on], says_human, names[judge], names[target])
            for number, t, by, on, says_human, judge, target in zip(*(c.tolist() for c in columns), strict=True)
        ]

    @cached_property
    def votes(self) -> list[LoggedTag]:
        return votes(self.tags, Rules.BOTPRIZE2012)


def read_vote_log(path: Path) -> VoteLog:
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise InputError(f"over the limit of {MAX_LOG_BYTES:,} bytes")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return _Reader().read(file, str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is neither a tournament file nor UTF-8 text: save a vote log as UTF-8 CSV") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


class _Reader:
    """Rows repeat a few rounds, people and verdicts, so each spelling of one is checked once and then looked up."""

    def __init__(self) -> None:
        self._matches: dict[tuple[str, str], int] = {}
        self._levels: dict[str, str] = {}
        self._players: dict[str, tuple[str, Kind]] = {}
        self._people: dict[tuple[str, str], int] = {}  # by name and alias
        self._unusable: Counter[str] = Counter()

    def read(self, file: TextIO, name: str) -> VoteLog:
        lines = _lines(file)
        header_line, delimiter, header = _find_header(lines)
        places = [header.index(_plain(column)) for column in _COLUMNS]
        width = max(i for i, cell in enumerate(header) if cell) + 1
        match, verdict, target, judge = (itemgetter(*places[a:b]) for a, b in ((0, 2), (2, 4), (4, 7), (7, 10)))
        matches: dict[object, int] = {}
        verdicts: dict[object, int] = {}
        people: dict[object, int] = {}
        found = array("q")
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for row in rows:
                if len(row) > width and "".join(row[width:]).strip():
                    raise InputError(f"the header has {width} columns, but this row has {len(row)}")
                try:
                    tag = (matches[match(row)], verdicts[verdict(row)], people[target(row)], people[judge(row)])
                except LookupError:
                    if not (checked := self._check([cell.strip() for cell in row], header[:width], places)):
                        continue
                    matches[match(row)], verdicts[verdict(row)], people[target(row)], people[judge(row)] = tag = checked
                found.extend(tag)
        except (InputError, csv.Error) as error:
            raise InputError(f"line {header_line + rows.line_num}: {error}") from error
        return self._log(name, *np.frombuffer(found, np.int64).reshape(-1, 4).T)

    def _check(self, cells: list[str], header: list[str], places: list[int]) -> tuple[int, int, int, int] | None:
        """The round, twice the attempt plus one if right, the target and the judge."""
        if not any(cells):
            return self._drop("empty")
        if len(cells) <= max(places):
            raise InputError(f"the header has {len(header)} columns, but this row has {len(cells)}")
        level, time, correct, attempt, *who = (cells[place] for place in places)
        if correct.lower() == "correct" and list(map(_plain, cells[: len(header)])) == header:
            return self._drop("repeating the header")
        right = _CORRECT.get(correct.lower())
        if right is None:
            raise InputError(f"correct must be yes or no, not {correct!r:.40}")
        if not (level and time):
            raise InputError("level and time must both be given, as they tell the rounds apart")
        number = self._matches.setdefault((level.casefold(), time.casefold()), len(self._matches))
        self._levels.setdefault(level.casefold(), level)
        target, judge = self._person("Player", *who[:3]), self._person("Guesser", *who[3:])
        if target is None or judge is None:
            return self._drop(f"with an unknown {'target' if target is None else 'judge'}")
        return number, 2 * _attempt(attempt) + right, target, judge

    def _drop(self, reason: str) -> None:
        self._unusable[reason] += 1

    def _person(self, role: str, kind_name: str, name: str, alias: str) -> int | None:
        if kind_name.lower() not in _KINDS:
            raise unknown(f"{role}Type", kind_name[:40], _KINDS)
        kind = _KINDS[kind_name.lower()]
        if kind is None:
            return None
        if not (name and alias):
            raise InputError(f"{role}{'Alias' if name else 'Name'} is empty")
        name, known_kind = self._players.setdefault(name.casefold(), (name, kind))
        if kind is not known_kind:
            raise InputError(f"{name!r} is a {kind} here but a {known_kind} above: give the two different names")
        return self._people.setdefault((name, alias.casefold()), len(self._people))

    def _log(self, file: str, round_: Ints, verdict: Ints, target: Ints, judge: Ints) -> VoteLog:
        kinds = dict(sorted(self._players.values()))
        names, aliases = tuple(kinds), sorted({alias for _, alias in self._people})
        name_number, alias_number = ({text: i for i, text in enumerate(texts)} for texts in (names, aliases))
        name = np.array([name_number[name] for name, _ in self._people], np.int64)
        alias = np.array([alias_number[alias] for _, alias in self._people], np.int64)
        who = np.array([target, judge])
        seats, seat = np.unique((round_ * len(aliases) + alias[who]).ravel(), return_inverse=True)
        seat, named = seat.reshape(who.shape), name[who]

        first = np.full(len(seats), len(names))
        np.minimum.at(first, seat.ravel(), named.ravel())
        differs = first[seat] != named
        shared = {(names[a], names[b]) for a, b in zip(first[seat[differs]], named[differs], strict=True)}

        is_human = np.array([kind is Kind.HUMAN for kind in kinds.values()], np.bool_)
        says_human = (verdict % 2 == 1) == is_human[named[0]]
        keep = seat[0] != seat[1]
        self._unusable["of a judge tagging themselves"] = int((~keep).sum())
        columns = (round_, (verdict // 2).astype(np.float64), named[1], named[0], seat[1], seat[0], says_human)
        table = TagTable(names, *(column[keep] for column in columns))  # type: ignore[arg-type]
        matches, seat_aliases = list(self._matches), seats % max(len(aliases), 1)
        levels = [self._levels[level] for level, _ in matches]
        return VoteLog(file, kinds, matches, levels, table, aliases, seat_aliases, +self._unusable, sorted(shared))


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
