"""Tells when rows of vote logs are of one round, though a spreadsheet has spelled their time anew."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import Ints
from tourney.errors import InputError
from tourney.record.log_rows import ATTEMPT, CORRECT, JUDGE, ROUND, TARGET, LogRows, read_rows

# So many tags are not all the same by chance, and so many not nearly all, even among players who keep their aliases.
_ENOUGH_IF_EQUAL, _ENOUGH_IF_ALIKE = 5, 20
# A round's tags are summed up in parts, so that a copy is found by looking up and not by comparing every two rounds.
_PARTS, _PARTS_IF_ALIKE = 8, 6
_MOST_CONTRADICTED = 0.05  # of the tags that two sets of rows share, since somebody may have mended a cell


class LogRound:
    """The rows with one level and one spelling of a time. `players` are plain names and aliases."""

    def __init__(self, level: str, time: str, rows: Ints, players: Sequence[tuple[str, str]], codes: Ints) -> None:
        self.level, self.time, self._rows, self._players = level, time, rows, players
        self.words = tuple(word.lstrip("0") for word in re.findall(r"\d+|[^\W\d]+", time.casefold()))
        self.spelling = re.sub(r"\d{1,3}", "9", re.sub(r"[^\W\d]+", "a", time))
        pairs = _mixed(_mixed(codes[rows[:, JUDGE]]) + codes[rows[:, TARGET]])
        tags, firsts = np.unique(_mixed(pairs + rows[:, ATTEMPT] * 2 + rows[:, CORRECT]), return_index=True)
        parts = (pairs[firsts] >> 32) % _PARTS
        self.size, self.sums = len(tags), {int(tags[parts == part].sum()) for part in set(parts.tolist())}
        self.starts_late = len(np.unique(pairs)) > len(np.unique(pairs[rows[:, ATTEMPT] <= 1]))

    @cached_property
    def _seats(self) -> set[tuple[str, str]]:
        return {self._players[number] for number in np.unique(self._rows[:, [TARGET, JUDGE]]).tolist()}

    @cached_property
    def _tags(self) -> dict[tuple[str, str, int], int]:
        """Whether each was correct, by the aliases of the judge and the target, and the attempt."""
        rows, players = self._rows[:, [JUDGE, TARGET, ATTEMPT, CORRECT]].tolist(), self._players
        return {(players[by][1], players[on][1], attempt): right for by, on, attempt, right in rows}

    def is_of_one_round_with(self, other: "LogRound") -> bool:
        if self.words == other.words:
            return True
        if not (shared := self._shared_seats(other)):
            return False
        # Times that are spelled alike can be compared. Others cannot, since 6/12 may be June or December.
        respelled = self.spelling != other.spelling or sorted(self.words) == sorted(other.words)
        if all(name == alias for name, alias in shared):
            fewer, more = sorted((Counter(filter(None, each.words)) for each in (self, other)), key=Counter.total)
            respelled &= fewer <= more
        elif not respelled:
            return self._carries_on(other) or other._carries_on(self)
        both = self._tags.keys() & other._tags.keys() if respelled else ()
        return respelled and sum(self._tags[tag] != other._tags[tag] for tag in both) <= _MOST_CONTRADICTED * len(both)

    def is_a_copy_of(self, other: "LogRound", even_if_small: bool) -> bool:
        if self.sums == other.sums:
            return self.size >= (_ENOUGH_IF_EQUAL if even_if_small else _ENOUGH_IF_ALIKE)
        return self.size >= _ENOUGH_IF_ALIKE and len(self.sums & other.sums) >= _PARTS_IF_ALIKE

    def _shared_seats(self, other: "LogRound") -> set[tuple[str, str]]:
        """None, if more players have another alias. A name that several people use can be under two."""
        shared, unlike = self._seats & other._seats, 0
        for part in (0, 1) if shared else ():
            ours, theirs, agreed = ({seat[part] for seat in seats} for seats in (self._seats, other._seats, shared))
            unlike += len(ours & theirs - agreed)
        return shared if len(shared) >= unlike else set()

    def _carries_on(self, other: "LogRound") -> bool:
        follows = any((by, on, attempt - 1) in other._tags for by, on, attempt in self._tags)
        return follows and self._tags.keys().isdisjoint(other._tags)


def _mixed(codes: Ints) -> Ints:
    """Scatters them, so that sums of different ones differ."""
    return (codes ^ (codes >> 29)) * 0x2545F4914F6CDD1D


def rounds_of(log: LogRows) -> list[LogRound]:
    players = [(plain_name(player.name), plain_name(player.alias)) for player in log.players]
    codes = _mixed(np.array([zlib.crc32(alias.encode()) for _, alias in players], np.int64))
    is_known = np.array([player.kind is not None for player in log.players], np.bool_)
    order = np.argsort(log.rows[:, ROUND], kind="stable")
    order = order[(is_known[log.rows[:, TARGET]] & is_known[log.rows[:, JUDGE]])[order]]
    rows = log.rows[order]
    parts = np.split(rows, np.searchsorted(rows[:, ROUND], np.arange(1, len(log.rounds))))
    return [LogRound(*when, part, players, codes) for when, part in zip(log.rounds, parts, strict=False)]


def read_log(path: Path, *, one_kind_a_name: bool) -> tuple[LogRows, list[str]]:
    """With each round under one time. Also gives a note for each time that was taken for another."""
    log, notes = read_rows(path, one_kind_a_name), list[str]()
    levels = [level.casefold() for level, _ in log.rounds]
    if len(set(levels)) == len(levels):
        return log, notes
    kept, numbers, earlier = list[LogRound](), [], _Index()
    for each in rounds_of(log):
        same = earlier.of_one_round_with(each)
        if len(same) > 1:
            raise InputError(
                f"{path}: the rows of {each.level} at {each.time} fit the rounds at {kept[same[0]].time} and at "
                f"{kept[same[1]].time} alike. Spell all the times in one way"
            )
        if not same and (copied := earlier.copied_by(each, even_if_small=False)):
            raise InputError(
                f"{path}: {each.level} at {each.time} has the rows of the round at {kept[copied[0]].time}, "
                "which would count twice. Delete one of the two"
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
    earlier = _Index()
    for place, rounds in enumerate(logs):
        for each in rounds:
            if found := earlier.of_one_round_with(each) or earlier.copied_by(each, even_if_small=True):
                return found[0], place, each
        for each in rounds:
            earlier.add(place, each)
    return None


class _Index:
    """Rounds with a number each, under whatever could show that another is the same."""

    def __init__(self) -> None:
        self._under: dict[tuple[str, object], list[tuple[int, LogRound]]] = defaultdict(list)
        self._spellings: set[str] = set()

    def add(self, number: int, played: LogRound) -> None:
        self._spellings.add(played.spelling)
        late = [("starts late",)] * played.starts_late
        for key in (played.spelling, frozenset(played.words), *played.sums, *late):
            self._under[played.level.casefold(), key].append((number, played))

    def of_one_round_with(self, played: LogRound) -> list[int]:
        spellings = self._spellings if played.starts_late else self._spellings - {played.spelling}
        keys = [frozenset(played.words), ("starts late",), *spellings]
        return sorted({number for number, other in self._find(played, keys) if played.is_of_one_round_with(other)})

    def copied_by(self, played: LogRound, even_if_small: bool) -> list[int]:
        found = self._find(played, played.sums) if even_if_small or played.size >= _ENOUGH_IF_ALIKE else ()
        return sorted({number for number, other in found if played.is_a_copy_of(other, even_if_small)})

    def _find(self, played: LogRound, keys: Iterable[object]) -> set[tuple[int, LogRound]]:
        return {each for key in keys for each in self._under.get((played.level.casefold(), key), ())}
