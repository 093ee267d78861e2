"""A BotPrize vote log as a table of tags."""

from collections import Counter
from itertools import chain
from pathlib import Path

import attrs
import numpy as np

from judging.vote_table import Ints, TagTable
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.log_rows import scan

_UNKNOWN = -1


@attrs.frozen(eq=False)
class VoteLog:
    """`levels` has each round's level as first spelt, under its casefolded level and time.

    A seat of `table` is an alias in a round, and `seat_aliases` gives its place in `aliases`. `shared_aliases` are
    pairs of names that shared a seat, which a slip in editing the log would cause. `unusable` counts the rows that
    are not tags, by reason.
    """

    kinds: dict[str, Kind]
    levels: dict[tuple[str, str], str]
    table: TagTable
    aliases: list[str]
    seat_aliases: Ints
    shared_aliases: list[tuple[str, str]]
    unusable: Counter[str]


class _Register:
    """Numbers the rounds and the people, whatever their letter case."""

    def __init__(self) -> None:
        self.rounds: dict[tuple[str, str], tuple[int, str]] = {}
        self.players: dict[str, tuple[str, Kind]] = {}
        self.people: dict[tuple[str, str], int] = {}  # by name and alias

    def round(self, level: str, time: str) -> int:
        return self.rounds.setdefault((level.casefold(), time.casefold()), (len(self.rounds), level))[0]

    def person(self, kind: Kind | None, name: str, alias: str) -> int:
        if kind is None:
            return _UNKNOWN
        name, known_kind = self.players.setdefault(name.casefold(), (name, kind))
        if kind is not known_kind:
            raise InputError(f"{name!r} is a {kind} here but a {known_kind} above: give the two different names")
        return self.people.setdefault((name, alias.casefold()), len(self.people))


def read_vote_log(path: Path) -> VoteLog:
    register, skipped, unusable = _Register(), Counter[str](), Counter[str]()
    rows = np.fromiter(chain.from_iterable(scan(path, register.round, register.person, skipped)), np.int64)
    rows = rows.reshape(-1, 5)
    for column, role in ((3, "target"), (4, "judge")):
        known = rows[:, column] != _UNKNOWN
        unusable[f"with an unknown {role}"] = int((~known).sum())
        rows = rows[known]
    round_, attempt, correct, who = rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3:].T

    kinds = dict(sorted(register.players.values()))
    names, aliases = tuple(kinds), sorted({alias for _, alias in register.people})
    name_number, alias_number = ({text: i for i, text in enumerate(texts)} for texts in (names, aliases))
    name = np.array([name_number[name] for name, _ in register.people], np.int64)[who]
    alias = np.array([alias_number[alias] for _, alias in register.people], np.int64)[who]
    seats, seat = np.unique((round_ * len(aliases) + alias).ravel(), return_inverse=True)
    shared = [(names[a], names[b]) for a, b in _sharing(seat, name.ravel())]

    (target, judge), (target_seat, judge_seat) = name, seat.reshape(who.shape)
    says_human = correct == np.array([kind is Kind.HUMAN for kind in kinds.values()])[target]
    keep = judge_seat != target_seat
    unusable["of a judge tagging themselves"] = int((~keep).sum())
    who_and_where = (column[keep] for column in (round_, judge, target, judge_seat, target_seat))
    table = TagTable(names, *who_and_where, t=attempt[keep].astype(np.float64), says_human=says_human[keep])
    levels = {match: level for match, (_, level) in register.rounds.items()}
    return VoteLog(kinds, levels, table, aliases, seats % max(len(aliases), 1), shared, unusable + skipped)


def _sharing(seat: Ints, name: Ints) -> list[tuple[int, int]]:
    first = np.full(seat.max(initial=0) + 1, name.max(initial=0))
    np.minimum.at(first, seat, name)
    differs = first[seat] != name
    return sorted(set(zip(first[seat[differs]].tolist(), name[differs].tolist(), strict=True)))
