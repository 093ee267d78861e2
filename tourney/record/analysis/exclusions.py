"""Leaves judges out of pooled files, which stay as they are."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import attrs
import numpy as np

from judging.names import plain_name
from judging.vote_table import VoteTable, among, with_votes
from tourney.errors import InputError, unknown
from tourney.record.analysis.pooling import PooledFiles

BY_NAME = "named with --exclude"
_MOST_LISTED = 30


def named_judges(typed: Sequence[str], names: Sequence[tuple[str, str]]) -> list[str]:
    """The pooled names that `--exclude` means. Each option is a name, or several with commas between."""
    known: dict[str, list[str]] = {}
    for name, row in names:
        known.setdefault(plain_name(name), []).append(row)
    known = {plain_name(row): [row] for _, row in names} | known
    found = []
    for option in typed:
        for name in [option] if plain_name(option) in known else map(str.strip, option.split(",")):
            if plain_name(name) not in known:
                raise _unknown_judge(name, {name for name, _ in names})
            found += known[plain_name(name)]
    return list(dict.fromkeys(found))


def _unknown_judge(name: str, valid: Collection[str]) -> InputError:
    message = str(unknown("judge", name, valid))
    return InputError(f"--exclude: {message.partition(' Valid: ')[0] if len(valid) > _MOST_LISTED else message}")


def on_silent_judges(names: Sequence[str], pooled: PooledFiles) -> list[str]:
    tables = (pooled.votes, pooled.clip_votes, pooled.pair_votes) if names else ()
    voted = {votes.judges[number] for votes in tables for number in np.unique(votes.judge)}
    return [f"warning: --exclude does nothing for {name}, who cast no vote" for name in names if name not in voted]


def with_reasons(by_rule: Mapping[str, tuple[str, ...]], named: Iterable[str]) -> dict[str, tuple[str, ...]]:
    return {**by_rule, **{name: (*by_rule.get(name, ()), BY_NAME) for name in named}}


def without_judges(pooled: PooledFiles, names: Collection[str]) -> PooledFiles:
    """Their votes and reasons go. Those who also played are still judged by the others."""
    if not names:
        return pooled

    def kept(votes: VoteTable) -> VoteTable:
        return votes.where(~among(votes.judges, set(names))[votes.judge])

    votes = kept(pooled.votes)
    return attrs.evolve(
        pooled,
        results=attrs.evolve(pooled.results, players=with_votes(pooled.results.players, votes)),
        votes=votes,
        clip_votes=kept(pooled.clip_votes),
        pair_votes=kept(pooled.pair_votes),
        reasons=tuple(reason for reason in pooled.reasons if reason.judge not in names),
    )
