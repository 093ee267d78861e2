"""Finds which rows of vote logs are of one round, even if a spreadsheet has changed how their time is spelled."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import Ints
from tourney.errors import InputError
from tourney.record.vote_logs.rows import ATTEMPT, CORRECT, JUDGE, ROUND, TARGET, LogRows

# The fewest tags from which two equal rounds, or two nearly equal ones, are copies and not a coincidence.
_ENOUGH_IF_EQUAL, _ENOUGH_IF_ALIKE = 5, 20
# A round's tags are hashed in parts, so that a copy is found by looking up and not by comparing every two rounds.
_PARTS, _PARTS_IF_ALIKE = 8, 6
_MOST_CONTRADICTED = 0.05  # of the tags that two sets of rows share, since somebody may have mended a cell


@attrs.define(eq=False, slots=False)
class LogRound:
    """The rows with one level and one spelling of a time. `players` are plain names and aliases.

    It `starts_late` if some judge's first attempt on some target is not among its rows.
    """

    level: str
    time: str
    _rows: Ints
    _players: Sequence[tuple[str, str]]
    sums: set[int]
    starts_late: bool

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The parts of the time. The first three are sorted, since a date can be written in any order."""
        words = [word.lstrip("0") for word in re.findall(r"\d+|[^\W\d]+", self.time.casefold())]
        return (*sorted(words[:3]), *words[3:])

    @cached_property
    def spelling(self) -> str:
        """The pattern of the time, such as Y-9-9 9:9:9."""
        return re.sub(r"\d+", "9", re.sub(r"\b(19|20)\d\d\b", "Y", re.sub(r"[^\W\d]+", "a", self.time)))

    @property
    def size(self) -> int:
        return len(self._rows)

    @cached_property
    def seats(self) -> set[tuple[str, str]]:
        return {self._players[number] for number in set(self._rows[:, TARGET:].ravel().tolist())}

    @cached_property
    def _tags(self) -> dict[tuple[str, str, int], int]:
        """Whether each was correct, by the aliases of the judge and the target, and the attempt."""
        rows, players = self._rows[:, [JUDGE, TARGET, ATTEMPT, CORRECT]].tolist(), self._players
        return {(players[by][1], players[on][1], attempt): right for by, on, attempt, right in rows}

    def is_of_one_round_with(self, other: "LogRound") -> bool:
        if self.time.casefold() == other.time.casefold():
            return True
        if not (shared := self._shared_seats(other)):
            return False
        # Times that are spelled alike can be compared. Others cannot, since 6/12 may be June or December.
        respelled = self.spelling != other.spelling or self.words == other.words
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
        """The players in both, if they are most of the players. Several people with one name have several aliases."""
        shared, fewer = self.seats & other.seats, min(len(self.seats), len(other.seats))
        names_in_both = {name for name, _ in self.seats} & {name for name, _ in other.seats}
        none_differs = names_in_both == {name for name, _ in shared}
        return shared if 2 * len(shared) > fewer or (2 * len(shared) == fewer and none_differs) else set()

    def _carries_on(self, other: "LogRound") -> bool:
        follows = any((by, on, attempt - 1) in other._tags for by, on, attempt in self._tags)
        return follows and self._tags.keys().isdisjoint(other._tags)


def _mixed(codes: Ints) -> Ints:
    """Hashes the codes, so that sums of different ones differ."""
    return (codes ^ (codes >> 29)) * 0x2545F4914F6CDD1D


def rounds_of(log: LogRows) -> list[LogRound]:
    players = [(plain_name(player.name), plain_name(player.alias)) for player in log.players]
    codes = _mixed(np.array([zlib.crc32(alias.encode()) for _, alias in players], np.int64))
    is_known = np.array([player.kind is not None for player in log.players], np.bool_)
    order = np.argsort(log.rows[:, ROUND], kind="stable")
    order = order[(is_known[log.rows[:, TARGET]] & is_known[log.rows[:, JUDGE]])[order]]
    rows = log.rows[order]
    pairs = _mixed(_mixed(codes[rows[:, JUDGE]]) + codes[rows[:, TARGET]])
    sums = np.zeros((len(log.rounds), _PARTS), np.int64)
    np.add.at(sums, (rows[:, ROUND], (pairs >> 32) % _PARTS), _mixed(pairs + rows[:, ATTEMPT] * 2 + rows[:, CORRECT]))
    pairs, is_first = pairs + rows[:, ROUND], rows[:, ATTEMPT] <= 1
    started = np.isin(pairs[~is_first], pairs[is_first]) if not is_first.all() else is_first[:0]  # isin is slow
    late = set(rows[~is_first, ROUND][~started].tolist())
    parts = np.split(rows, np.searchsorted(rows[:, ROUND], np.arange(1, len(log.rounds))))
    return [
        LogRound(level, time, parts[number], players, set(sums[number].tolist()) - {0}, number in late)
        for number, (level, time) in enumerate(log.rounds)
    ]


def join_respelled(log: LogRows, path: Path) -> tuple[LogRows, list[str]]:
    """Puts each round under one time. Also gives a note for each time that was taken for another."""
    notes = list[str]()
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
    """Finds the earlier rounds that may be the same as a new one, without comparing it with them all."""

    def __init__(self) -> None:
        self._under: dict[tuple[str, object], list[tuple[int, LogRound]]] = defaultdict(list)
        self._spellings: set[str | None] = set()

    def add(self, number: int, played: LogRound) -> None:
        spelling = None if played.starts_late else played.spelling  # such a one may be of a round with any time
        self._spellings.add(spelling)
        for key in (played.words, *played.sums, *((spelling, seat) for seat in played.seats)):
            self._under[played.level.casefold(), key].append((number, played))

    def of_one_round_with(self, played: LogRound) -> list[int]:
        spellings = self._spellings if played.starts_late else self._spellings - {played.spelling}
        met = self._find(played, ((spelling, seat) for spelling in spellings for seat in played.seats))
        found = [each for each, seats in met.items() if 2 * seats >= min(len(played.seats), len(each[1].seats))]
        found += self._find(played, [played.words])
        return sorted({number for number, other in found if played.is_of_one_round_with(other)})

    def copied_by(self, played: LogRound, even_if_small: bool) -> list[int]:
        found = self._find(played, played.sums) if even_if_small or played.size >= _ENOUGH_IF_ALIKE else ()
        return sorted({number for number, other in found if played.is_a_copy_of(other, even_if_small)})

    def _find(self, played: LogRound, keys: Iterable[object]) -> Counter[tuple[int, LogRound]]:
        level = played.level.casefold()
        return Counter(chain.from_iterable(self._under.get((level, key), ()) for key in keys))
