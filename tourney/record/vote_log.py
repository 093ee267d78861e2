"""Reads BotPrize's own vote logs: one row for each tag that landed."""

import csv
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import TextIO

import attrs

from judging.standings import Results, Standing, VoteCount
from judging.votes import BallotBox, Kind, Rules, Tag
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


@attrs.frozen
class VoteLog:
    """`matches` holds each round's level and time. `dropped` counts the rows that are not votes, by reason.

    `shared_aliases` are pairs of names that shared an alias in a round, which a slip in editing the log would cause.
    """

    results: Results
    matches: list[tuple[str, str]]
    votes: list[LoggedTag]
    dropped: dict[str, int]
    shared_aliases: list[tuple[str, str]]


def read_vote_log(path: Path) -> VoteLog:
    """Scores a log under the last-tag rule."""
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise InputError(f"over the limit of {MAX_LOG_BYTES:,} bytes")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return _Log().read(file, str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is neither a tournament file nor UTF-8 text: save a vote log as UTF-8 CSV") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


class _Log:
    def __init__(self) -> None:
        self._box: BallotBox[LoggedTag] = BallotBox(Rules.BOTPRIZE2012)
        self._matches: dict[tuple[str, str], int] = {}
        self._players: dict[str, tuple[str, Kind]] = {}
        self._dropped: Counter[str] = Counter()
        self._names: dict[tuple[int, str], str] = {}
        self._shared_aliases: set[tuple[str, str]] = set()

    def read(self, file: TextIO, name: str) -> VoteLog:
        lines = _lines(file)
        header_line, delimiter, header = _find_header(lines)
        places = [header.index(_plain(column)) for column in _COLUMNS]
        pick, width = itemgetter(*places), max(i for i, cell in enumerate(header) if cell) + 1
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for row in rows:
                cells = [cell.strip() for cell in row]
                if not any(cells):
                    self._dropped["empty"] += 1
                elif len(cells) <= max(places) or any(cells[width:]):
                    raise InputError(f"the header has {width} columns, but this row has {len(cells)}")
                elif cells[places[2]].lower() == "correct" and list(map(_plain, cells[:width])) == header[:width]:
                    self._dropped["repeating the header"] += 1
                else:
                    self._add(*pick(cells))
        except (InputError, csv.Error) as error:
            raise InputError(f"line {header_line + rows.line_num}: {error}") from error
        return self._score(name)

    def _add(self, level: str, time: str, correct: str, attempt: str, *who: str) -> None:
        right = _CORRECT.get(correct.lower())
        if right is None:
            raise InputError(f"correct must be yes or no, not {correct!r:.40}")
        if not (level and time):
            raise InputError("level and time must both be given, as they tell the rounds apart")
        number = self._matches.setdefault((level.casefold(), time.casefold()), len(self._matches) + 1)
        target, target_kind, target_alias = self._player(number, "Player", *who[:3])
        judge, judge_kind, judge_alias = self._player(number, "Guesser", *who[3:])
        if target_kind is None:
            self._dropped["with an unknown target"] += 1
        elif judge_kind is None:
            self._dropped["with an unknown judge"] += 1
        elif judge_alias == target_alias:
            self._dropped["of a judge tagging themselves"] += 1
        else:
            says_human = right == (target_kind is Kind.HUMAN)
            tag = LoggedTag(number, _attempt(attempt), judge_alias, target_alias, says_human, judge, target)
            stands, replaced = self._box.cast(tag)
            if replaced or not stands:
                self._dropped["replaced by a later tag"] += 1

    def _player(self, number: int, role: str, kind_name: str, name: str, alias: str) -> tuple[str, Kind | None, str]:
        """The name as first spelt, the kind and the alias."""
        if kind_name.lower() not in _KINDS:
            raise unknown(f"{role}Type", kind_name[:40], _KINDS)
        kind = _KINDS[kind_name.lower()]
        if kind is None:
            return name, None, alias
        if not (name and alias):
            raise InputError(f"{role}{'Alias' if name else 'Name'} is empty")
        name, known_kind = self._players.setdefault(name.casefold(), (name, kind))
        if kind is not known_kind:
            raise InputError(f"{name!r} is a {kind} here but a {known_kind} above: give the two different names")
        alias = alias.casefold()
        if (first := self._names.setdefault((number, alias), name)) != name:
            self._shared_aliases.add((first, name))
        return name, kind, alias

    def _score(self, file: str) -> VoteLog:
        kinds = dict(sorted(self._players.values()))
        votes = self._box.votes()
        count = VoteCount(kinds)
        for vote in votes:
            count.add(vote.judge_name, vote.target_name, vote.says_human)
        players = tuple(
            Standing(name, kind, humanness=count.humanness(name), accuracy=count.accuracy(name))
            for name, kind in kinds.items()
        )
        results = Results(Rules.BOTPRIZE2012, len(self._matches), file, players)
        return VoteLog(
            results, list(self._matches), votes, dict(self._dropped.most_common()), sorted(self._shared_aliases)
        )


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


def _attempt(text: str) -> float:
    try:
        if (attempt := float(text)).is_integer() and attempt >= 0:
            return attempt
    except ValueError:
        pass
    raise InputError(f"attempt must be a whole number, not {text!r:.40}")
