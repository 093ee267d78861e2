"""Makes one whole of several files, and refuses those that cannot be pooled honestly."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.standings import Results, Standing
from judging.vote_table import VoteTable, joined, with_votes
from judging.votes import Kind, Method
from tourney.errors import InputError
from tourney.record.renaming import pooled_names
from tourney.record.sources import Remark, Round, Source, read_source


@attrs.frozen(eq=False)
class Pool:
    """Everything is under the pooled names, which `names` gives for those in the files. `votes` has the bots' too."""

    results: Results
    votes: VoteTable
    clip_votes: VoteTable
    rounds: tuple[Round, ...]
    remarks: tuple[Remark, ...]
    names: dict[str, str]
    notes: tuple[str, ...]
    left_out: int


def pool(paths: Sequence[Path], method: Method | None, same: Sequence[str], spoiled: bool) -> Pool:
    sources = [read_source(path, method, spoiled, marked=len(paths) > 1) for path in paths]
    parts = [source.results for source in sources]
    names = pooled_names(same, dict.fromkeys(name for part in parts for name in part.kinds))
    _refuse_repeats(sources)
    _refuse_mixtures(parts, names)
    players = _by_name((player for part in parts for player in part.players), names)
    order = [player.name for player in players]

    tables, remarks, rounds, viewers = [], [], list[Round](), dict[str, str]()
    for source in sources:
        renamed = tuple(names[name] for name in source.votes.players)
        tables.append(
            attrs.evolve(source.votes, judges=renamed, players=renamed, round=source.votes.round + len(rounds))
        )
        for remark in source.remarks:
            judge = viewers.setdefault(plain_name(remark.judge), remark.judge) if remark.clip else names[remark.judge]
            remarks.append(
                attrs.evolve(remark, round=remark.round + len(rounds), judge=judge, target=names[remark.target])
            )
        rounds += [_renamed(played, names) if played.players else played for played in source.rounds]
    votes = joined(tables, order, order)
    results = Results(
        parts[0].rules,
        rounds=sum(part.rounds for part in parts),
        file=parts[0].file if len(parts) == 1 else None,
        players=with_votes(players, votes),
        cut_short=any(part.cut_short for part in parts),
    )
    notes = (*(note for source in sources for note in source.notes), *_merged_already(sources, paths))
    left_out = sum(source.left_out for source in sources)
    return Pool(results, votes, _clip_votes(remarks, order), tuple(rounds), tuple(remarks), names, notes, left_out)


def _refuse_repeats(sources: list[Source]) -> None:
    seen: dict[object, Source] = {}
    for source in sources:
        for mark in source.marks:
            if (earlier := seen.setdefault(mark, source)) is not source:
                raise _refusal(earlier.results, source.results, "they hold the same play, which would count twice")


def _refuse_mixtures(parts: list[Results], names: Mapping[str, str]) -> None:
    rehearsal = next((part for part in parts if part.rehearsal), None)
    seen: dict[str, tuple[Standing, Results]] = {}
    for part in parts:
        if part.rules is not parts[0].rules:
            raise _refusal(parts[0], part, f"their rules differ ({parts[0].rules} and {part.rules})")
        if rehearsal and Kind.HUMAN in part.kinds.values():
            raise _refusal(rehearsal, part, "the first is a rehearsal on synthetic stand-ins, the second has people")
        for player in part.players:
            first, earlier = seen.setdefault(names[player.name], (player, part))
            if first.kind is not player.kind and first.name != player.name:
                raise InputError(f"--same: {first.name!r} is a {first.kind}, but {player.name!r} is a {player.kind}")
            if first.kind is not player.kind:
                raise _refusal(earlier, part, f"{player.name!r} is a {first.kind} and then a {player.kind}")


def _merged_already(sources: list[Source], paths: Sequence[Path]) -> list[str]:
    """Only the log's name is on record, and another evening's may have the same, so this is no refusal."""
    return [
        f"{path}: warning: {source.results.file} holds a log of this name. If it is this one, its votes count twice"
        for source in sources
        for path in paths
        if path.name in {Path(log).name for log in source.merged_logs}
    ]


def _by_name(players: Iterable[Standing], names: Mapping[str, str]) -> tuple[Standing, ...]:
    pooled: dict[str, Standing] = {}
    for player in players:
        name = names[player.name]
        so_far = pooled.get(name, Standing(name, player.kind))
        pooled[name] = attrs.evolve(
            so_far,
            frags=_add(so_far.frags, player.frags),
            deaths=_add(so_far.deaths, player.deaths),
            score=_add(so_far.score, player.score),
            faults=tuple(sorted((Counter(dict(so_far.faults)) + Counter(dict(player.faults))).items())),
        )
    return tuple(pooled.values())


def _renamed(played: Round, names: Mapping[str, str]) -> Round:
    kills: Counter[tuple[str, str]] = Counter()
    for (killer, victim), count in played.kills.items():
        if names[killer] != names[victim]:
            kills[names[killer], names[victim]] += count
    return attrs.evolve(played, players=_by_name(played.players, names), kills=dict(kills))


def _clip_votes(remarks: list[Remark], players: list[str]) -> VoteTable:
    viewers: dict[str, int] = {}
    clips: dict[object, int] = {}
    number = {name: i for i, name in enumerate(players)}
    rows = [
        (
            vote.round,
            clips.setdefault((vote.round, vote.target, vote.clip), len(clips)),
            viewers.setdefault(vote.judge, len(viewers)),
            number[vote.target],
            vote.says_human,
            1,
        )
        for vote in remarks
        if vote.clip
    ]
    return VoteTable(tuple(viewers), tuple(players), *np.array(rows, np.int64).reshape(-1, 6).T)


def _add(a: int | None, b: int | None) -> int | None:
    return b if a is None else a if b is None else a + b


def _refusal(a: Results, b: Results, reason: str) -> InputError:
    return InputError(f"cannot pool {a.file} with {b.file}: {reason}")
