"""Sums votes into humanness and accuracy. Tags and votes are kept as columns, since there can be millions."""

from collections.abc import Mapping, Sequence
from typing import Self

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.standings import Share, Standing
from judging.votes import Kind, Method, Tag, humans, pick_votes

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


@attrs.frozen(eq=False)
class VoteTable:
    """A row for each time that a judge judged a target.

    `cast` counts the row's votes, and is 1 unless every tag is a vote. `human` counts those that said human.

    `judge` indexes `judges`, and `target` indexes `players`. Rows share a `showing` if their judges saw the same play:
    one player in one round, or one clip.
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

    def where(self, keep: Bools) -> Self:
        return attrs.evolve(self, **{column: getattr(self, column)[keep] for column in _COLUMNS})

    def by_humans(self, kinds: Mapping[str, Kind]) -> Self:
        """The votes that make humanness: those of the judges who count as human."""
        return self.where(among(self.judges, humans(kinds))[self.judge])

    def humanness(self) -> list[Share | None]:
        """For each player, the votes on them that said human. Call it on the votes that count, as from `by_humans`."""
        return shares(self.target, self.human, self.cast, len(self.players))

    def accuracy(self, kinds: Mapping[str, Kind]) -> list[Share | None]:
        """For each judge, their votes that were right."""
        return shares(self.judge, self.right(kinds), self.cast, len(self.judges))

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
    """A row for each tag. `judge` and `target` index `names`, and `t` orders the tags of a round.

    Votes are picked by appearance, which is one player in one round, since several people can play under one name.
    """

    names: tuple[str, ...]
    round: Ints
    judge: Ints
    target: Ints
    judge_appearance: Ints
    target_appearance: Ints
    t: Floats = attrs.field(kw_only=True)
    says_human: Bools = attrs.field(kw_only=True)

    @classmethod
    def of(cls, tags: Sequence[Tag], names: Sequence[str]) -> Self:
        """Rounds are numbered from 0, as they come."""
        number = {name: i for i, name in enumerate(names)}
        rounds = {each: i for i, each in enumerate(dict.fromkeys(tag.round for tag in tags))}
        rows = [(rounds[tag.round], number[tag.judge], number[tag.target], tag.says_human) for tag in tags]
        round_, judge, target, says = np.array(rows, np.int64).reshape(-1, 4).T
        appearances = round_ * len(names) + judge, round_ * len(names) + target
        t = np.array([tag.t for tag in tags], np.float64)
        return cls(tuple(names), round_, judge, target, *appearances, t=t, says_human=says > 0)

    def __len__(self) -> int:
        return len(self.t)

    def repeats(self) -> int:
        """How many tags have the appearances and the time of an earlier one."""
        rows, is_first = self._picked(Method.ALL)
        return int(np.count_nonzero((np.diff(self.t[rows], prepend=np.nan) == 0) & ~is_first))

    def votes(self, method: Method | None) -> VoteTable:
        rows, is_first = self._picked(method)
        cell = np.cumsum(is_first) - 1
        last = rows[np.roll(is_first, -1)]
        who = (self.round[last], self.target_appearance[last], self.judge[last], self.target[last])
        return VoteTable(self.names, self.names, *who, totals(cell, self.says_human[rows]), np.bincount(cell))

    def _picked(self, method: Method | None) -> tuple[Ints, Bools]:
        """The rows that are votes, and which of them are the first with their two appearances."""
        rows = pick_votes(self.judge_appearance, self.target_appearance, self.t, method)
        judge_changes, target_changes = (
            np.diff(s[rows], prepend=-1) != 0 for s in (self.judge_appearance, self.target_appearance)
        )
        return rows, judge_changes | target_changes


def with_votes(players: Sequence[Standing], votes: VoteTable) -> tuple[Standing, ...]:
    """The standings with humanness and accuracy filled in. `votes` must list the same players in the same order."""
    kinds = {player.name: player.kind for player in players}
    humanness, accuracy = votes.by_humans(kinds).humanness(), votes.accuracy(kinds)
    return tuple(attrs.evolve(p, humanness=h, accuracy=a) for p, h, a in zip(players, humanness, accuracy, strict=True))


def among(names: Sequence[str], chosen: set[str]) -> Bools:
    """For each of `names`, whether it is one of the `chosen`."""
    return np.array([name in chosen for name in names], np.bool_)


def totals(index: Ints, counts: Ints | Bools, length: int = 0) -> Ints:
    """For each value of `index`, the sum of the `counts` that have it."""
    return np.bincount(index, counts, length).astype(np.int64)


def shares(index: Ints, counts: Ints, of: Ints, length: int) -> list[Share | None]:
    """For each value of `index`, its total of `counts` out of its total of `of`, or None if that is 0."""
    pairs = zip(totals(index, counts, length).tolist(), totals(index, of, length).tolist(), strict=True)
    return [Share(count, total) if total else None for count, total in pairs]


def joined(tables: Sequence[VoteTable], judges: Sequence[str], players: Sequence[str]) -> VoteTable:
    """The tables as one, with judges and players matched by name. No two may use the same round number."""
    judge_number, player_number = ({name: i for i, name in enumerate(names)} for names in (judges, players))
    parts, showings = [], 0
    for table in tables:
        judge = np.array([judge_number[name] for name in table.judges], np.int64)[table.judge]
        target = np.array([player_number[name] for name in table.players], np.int64)[table.target]
        parts.append((table.round, table.showing + showings, judge, target, table.human, table.cast))
        showings += int(table.showing.max(initial=-1)) + 1
    return VoteTable(tuple(judges), tuple(players), *map(np.concatenate, zip(*parts, strict=True)))
