"""A BotPrize vote log as a table of tags."""

from collections import Counter

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import Ints, TagTable
from judging.votes import Kind
from tourney.record.vote_logs.rows import ATTEMPT, CORRECT, JUDGE, ROUND, TARGET, LogRows


@attrs.frozen(eq=False)
class VoteLog:
    """A vote log's tags and players, ready for counting.

    A seat of `table` is an alias in a round, and `seats` gives the most that each name held in one round.
    `shared_aliases` are pairs of names that shared a seat, which a slip in editing the log would cause. `unusable`
    counts the rows that are not tags, by reason.
    """

    kinds: dict[str, Kind]
    table: TagTable
    seats: dict[str, int]
    shared_aliases: list[tuple[str, str]]
    unusable: Counter[str]


def vote_log(log: LogRows) -> VoteLog:
    rows, unusable = log.rows, Counter[str]()
    is_known = np.array([player.kind is not None for player in log.players], np.bool_)
    for column, role in ((TARGET, "target"), (JUDGE, "judge")):
        known = is_known[rows[:, column]]
        unusable[f"with an unknown {role}"] = int((~known).sum())
        rows = rows[known]
    round_, attempt, correct, who = rows[:, ROUND], rows[:, ATTEMPT], rows[:, CORRECT], rows[:, [TARGET, JUDGE]].T

    kinds = dict(sorted({player.name: player.kind for player in log.players if player.kind}.items()))
    # The mod can give a native's alias to another player too.
    worn = [(plain_name(player.alias), player.kind is Kind.NATIVE) for player in log.players]
    names, aliases = tuple(kinds), sorted(set(worn))
    name_number, alias_number = {name: i for i, name in enumerate(names)}, {each: i for i, each in enumerate(aliases)}
    name = np.array([name_number.get(player.name, 0) for player in log.players], np.int64)[who]
    alias = np.array([alias_number[each] for each in worn], np.int64)[who]
    seats, seat = np.unique((round_ * len(aliases) + alias).ravel(), return_inverse=True)
    holder = np.full(len(seats), len(names))
    np.minimum.at(holder, seat, name.ravel())
    differs = holder[seat] != name.ravel()
    shared = sorted(set(zip(holder[seat[differs]].tolist(), name.ravel()[differs].tolist(), strict=True)))

    (target, judge), (target_appearance, judge_appearance) = name, seat.reshape(who.shape)
    says_human = correct == np.array([kind is Kind.HUMAN for kind in kinds.values()], np.bool_)[target]
    keep = judge_appearance != target_appearance
    unusable["of a judge tagging themselves"] = int((~keep).sum())
    who_and_where = (column[keep] for column in (round_, judge, target, judge_appearance, target_appearance))
    table = TagTable(names, *who_and_where, t=attempt[keep].astype(np.float64), says_human=says_human[keep])
    most = _most_seats(seats // max(len(aliases), 1), holder)
    return VoteLog(
        kinds,
        table,
        {name: most.get(number, 1) for number, name in enumerate(names)},
        [(names[a], names[b]) for a, b in shared],
        unusable + log.skipped,
    )


def _most_seats(round_: Ints, holder: Ints) -> dict[int, int]:
    held = Counter(zip(round_.tolist(), holder.tolist(), strict=True))
    return {name: count for (_, name), count in sorted(held.items(), key=lambda item: item[1])}
