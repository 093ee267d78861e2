"""Tells when rows of vote logs are of one round, though a spreadsheet has spelled their time anew."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import Ints
from tourney.errors import InputError
from tourney.record.log_rows import ATTEMPT, CORRECT, JUDGE, ROUND, TARGET, LogRows, read_rows

# So many tags are not the same by chance, even among players who keep their aliases.
_TELLING_TAGS = 5


class LogRound:
    """The rows with one level and one spelling of a time."""

    def __init__(self, level: str, time: str, rows: Ints, players: Sequence[tuple[str, str] | None]) -> None:
        self.level, self.time, self._rows, self._players = level, time, rows, players
        self._words = [word.lstrip("0") for word in re.findall(r"\d+|[^\W\d]+", time.casefold())]
        self.spelling = re.sub(r"\d{1,3}", "9", re.sub(r"[^\W\d]+", "a", time))

    @cached_property
    def seats(self) -> set[tuple[str, str]]:
        """Each name with its alias."""
        return {seat for n in np.unique(self._rows[:, [TARGET, JUDGE]]).tolist() if (seat := self._players[n])}

    @cached_property
    def tags(self) -> set[tuple[str, str, int, int]]:
        """The aliases of the judge and the target, the attempt, and whether it was correct."""
        rows, players = self._rows[:, [JUDGE, TARGET, ATTEMPT, CORRECT]].tolist(), self._players
        return {(j[1], t[1], n, right) for by, on, n, right in rows if (j := players[by]) and (t := players[on])}

    def has_the_time_of(self, other: "LogRound") -> bool:
        return self._words == other._words

    def is_respelled(self, other: "LogRound") -> bool:
        """Times that are spelled alike can be compared. Others cannot, since 6/12 may be June or December."""
        comparable = self.spelling == other.spelling and sorted(self._words) != sorted(other._words)
        return not comparable and self._has_the_players_of(other) and not self._contradicts(other)

    def is_copied(self, other: "LogRound") -> bool:
        fewer, more = sorted((self.tags, other.tags), key=len)
        return len(fewer) >= _TELLING_TAGS and fewer <= more

    def _has_the_players_of(self, other: "LogRound") -> bool:
        """Aliases are drawn afresh for each round. A name that several people use can still be under two."""
        shared = self.seats & other.seats
        names, aliases = (
            ({seat[part] for seat in self.seats} & {seat[part] for seat in other.seats})
            - {seat[part] for seat in shared}
            for part in (0, 1)
        )
        return bool(shared) and len(shared) >= len(names) + len(aliases)

    def _contradicts(self, other: "LogRound") -> bool:
        return any((by, on, n, 1 - right) in other.tags for by, on, n, right in self.tags - other.tags)


def rounds_of(log: LogRows) -> list[LogRound]:
    players = [(plain_name(p.name), plain_name(p.alias)) if p.kind else None for p in log.players]
    rows = log.rows[np.argsort(log.rows[:, ROUND], kind="stable")]
    parts = np.split(rows, np.searchsorted(rows[:, ROUND], np.arange(1, len(log.rounds))))
    return [LogRound(level, time, part, players) for (level, time), part in zip(log.rounds, parts, strict=False)]


def read_log(path: Path, *, one_kind_a_name: bool) -> tuple[LogRows, list[str]]:
    """With each round under one time. Also gives a note for each time that was taken for another."""
    log, notes = read_rows(path, one_kind_a_name), list[str]()
    levels = [level.casefold() for level, _ in log.rounds]
    if len(set(levels)) == len(levels):
        return log, notes
    kept, numbers, earlier = list[LogRound](), [], _ByLevel()
    for each in rounds_of(log):
        same = list(earlier.same_round(each))
        if len(same) > 1:
            raise InputError(
                f"{path}: the rows of {each.level} at {each.time} fit the rounds at {kept[same[0]].time} and at "
                f"{kept[same[1]].time} alike. Spell all the times in one way"
            )
        if same:
            notes.append(f"{path}: {each.level} at {each.time} is the round at {kept[same[0]].time}, spelled anew")
        else:
            earlier.add(len(kept), each)
            kept.append(each)
        numbers.append(same[0] if same else len(kept) - 1)
    log.rows[:, ROUND] = np.array(numbers)[log.rows[:, ROUND]]
    return attrs.evolve(log, rounds=[(each.level, each.time) for each in kept]), notes


def first_repeat(logs: Iterable[Sequence[LogRound]]) -> tuple[int, int, LogRound] | None:
    """The places of two logs that share a round, and that round."""
    earlier = _ByLevel()
    for place, rounds in enumerate(logs):
        for each in rounds:
            for other in earlier.same_round(each, or_copied=True):
                return other, place, each
        for each in rounds:
            earlier.add(place, each)
    return None


class _ByLevel:
    def __init__(self) -> None:
        self._rounds: dict[str, list[tuple[int, LogRound]]] = defaultdict(list)

    def add(self, number: int, played: LogRound) -> None:
        self._rounds[played.level.casefold()].append((number, played))

    def same_round(self, played: LogRound, or_copied: bool = False) -> Iterator[int]:
        for number, other in self._rounds[played.level.casefold()]:
            if played.has_the_time_of(other) or played.is_respelled(other) or (or_copied and played.is_copied(other)):
                yield number
