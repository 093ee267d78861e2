"""Tags and votes as columns, since there can be millions."""

from collections.abc import Mapping, Sequence
from typing import Self

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.standings import Share, Standing
from judging.votes import Kind, Method, humans

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@attrs.frozen(eq=False)
class VoteTable:
    """A row for each time that a judge judged a target: `human` of its `cast` votes said human.

    `judge` indexes `judges`, and `target` indexes `players`. Rows share a `showing` if their judges saw the same play:
    one player in one round, or one clip. `cast` is 1 unless every tag is a vote.
    """

    judges: tuple[str, ...]
    players: tuple[str, ...]
    round: Ints
    showing: Ints
    judge: Ints
    target: Ints
    human: Ints
    cast: Ints

    def __len__(self) -> int:
        return len(self.cast)

    def where(self, keep: Flags) -> Self:
        return attrs.evolve(self, **{column: getattr(self, column)[keep] for column in _COLUMNS})

    def by_humans(self, kinds: Mapping[str, Kind]) -> Self:
        return self.where(among(self.judges, humans(kinds))[self.judge])

    def right(self, kinds: Mapping[str, Kind]) -> Ints:
        """How many of each row's votes were right."""
        return np.where(among(self.players, humans(kinds))[self.target], self.human, self.cast - self.human)

    def pairs(self) -> tuple[Ints, Ints, Ints, Ints]:
        """For each judge and player who met: those two, the votes that said human, and all votes."""
        return self._summed(self.judge)

    def by_judge_and_player(self) -> dict[tuple[str, str], Share]:
        return {(self.judges[j], self.players[p]): share for j, p, share in self._shares(self.judge)}

    def by_round_and_player(self) -> dict[tuple[int, str], Share]:
        return {(number, self.players[p]): share for number, p, share in self._shares(self.round)}

    def _shares(self, key: Ints) -> list[tuple[int, int, Share]]:
        keys, players, human, cast = (column.tolist() for column in self._summed(key))
        return list(zip(keys, players, map(Share, human, cast), strict=True))

    def _summed(self, key: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        cells, cell = np.unique(key * len(self.players) + self.target, return_inverse=True)
        keys, players = np.divmod(cells, max(len(self.players), 1))
        return keys, players, totals(cell, self.human), totals(cell, self.cast)


_COLUMNS = ("round", "showing", "judge", "target", "human", "cast")


@attrs.frozen(eq=False)
class TagTable:
    """`judge` and `target` index `names`. A seat is one body in one round, since several can play under one name.

    `t` orders the tags of a round; of two with the same `t`, the one given second is the later.
    """

    names: tuple[str, ...]
    round: Ints
    judge: Ints
    target: Ints
    judge_seat: Ints
    target_seat: Ints
    t: Floats = attrs.field(kw_only=True)
    says_human: Flags = attrs.field(kw_only=True)

    def __len__(self) -> int:
        return len(self.t)

    def runs(self) -> tuple[Ints, Ints]:
        """The order that puts together each judge's tags on a target in a round, and where each such run starts."""
        pair = self.judge_seat * (self.target_seat.max(initial=0) + 1) + self.target_seat
        order = np.lexsort((self.t, pair))
        return order, np.flatnonzero(np.diff(pair[order], prepend=-1))

    def repeats(self) -> int:
        """How many tags have the seats and the time of an earlier one."""
        order, starts = self.runs()
        same_time = np.diff(self.t[order], prepend=np.nan) == 0
        return int(same_time.sum() - same_time[starts].sum())

    def votes(self, method: Method) -> VoteTable:
        order, starts = self.runs()
        lengths = np.diff(starts, append=len(order))
        rows = order[starts if method is Method.FIRST else starts + lengths - 1]
        if method is Method.ALL:
            human, cast = np.add.reduceat(self.says_human[order].astype(np.int64), starts), lengths
        else:
            human, cast = self.says_human[rows].astype(np.int64), np.ones_like(rows)
        who = (self.round[rows], self.target_seat[rows], self.judge[rows], self.target[rows])
        return VoteTable(self.names, self.names, *who, human, cast)


def with_votes(players: Sequence[Standing], votes: VoteTable) -> tuple[Standing, ...]:
    """With their humanness and accuracy from `votes`, whose judges and players they are, in order."""
    kinds = {player.name: player.kind for player in players}
    counted = votes.by_humans(kinds)
    humanness = shares(counted.target, counted.human, counted.cast, len(players))
    accuracy = shares(votes.judge, votes.right(kinds), votes.cast, len(players))
    return tuple(attrs.evolve(p, humanness=h, accuracy=a) for p, h, a in zip(players, humanness, accuracy, strict=True))


def among(names: Sequence[str], chosen: set[str]) -> Flags:
    return np.array([name in chosen for name in names], np.bool_)


def totals(index: Ints, counts: Ints, length: int = 0) -> Ints:
    return np.bincount(index, counts, length).astype(np.int64)


def shares(index: Ints, counts: Ints, of: Ints, length: int) -> list[Share | None]:
    pairs = zip(totals(index, counts, length).tolist(), totals(index, of, length).tolist(), strict=True)
    return [Share(count, total) if total else None for count, total in pairs]


def joined(tables: Sequence[VoteTable], judges: Sequence[str], players: Sequence[str]) -> VoteTable:
    """One table, matched by name. Rounds must be numbered apart already."""
    judge_number, player_number = ({name: i for i, name in enumerate(names)} for names in (judges, players))
    parts, showings = [], 0
    for table in tables:
        judge = np.array([judge_number[name] for name in table.judges], np.int64)[table.judge]
        target = np.array([player_number[name] for name in table.players], np.int64)[table.target]
        parts.append((table.round, table.showing + showings, judge, target, table.human, table.cast))
        showings += int(table.showing.max(initial=-1)) + 1
    return VoteTable(tuple(judges), tuple(players), *map(np.concatenate, zip(*parts, strict=True)))
