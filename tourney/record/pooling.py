"""Scores one or more files as a whole, and refuses those that cannot be pooled honestly."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import attrs

from judging.standings import Results, Share, Standing
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.reader import TournamentReader, is_database
from tourney.record.vote_log import read_vote_log

Figure = TypeVar("Figure", int, Share)

_MAX_WARNINGS = 5


@attrs.frozen
class _Source:
    """Two sources that share one of their `marks` hold the same play."""

    results: Results
    marks: set[object]
    notes: Sequence[str] = ()


def score_files(paths: Sequence[Path]) -> tuple[Results, list[str]]:
    """The results, pooled by name, and notes on each vote log, such as the rows that it dropped."""
    sources = [_tournament(path) if is_database(path) else _vote_log(path) for path in paths]
    _refuse_repeats(sources)
    return _pool([source.results for source in sources]), [note for source in sources for note in source.notes]


def _tournament(path: Path) -> _Source:
    with TournamentReader(path) as file:
        marks: set[object] = {file.id}
        for attempt in file.rounds:
            # Running one seed again gives another file but no new evidence.
            if facts := file.scored_facts(attempt):
                marks.add((attempt.seed, _digest(facts)))
        return _Source(file.results(), marks)


def _vote_log(path: Path) -> _Source:
    log = read_vote_log(path)
    dropped = sum(log.dropped.values())
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in log.dropped.items())
    note = f"{path}: {len(log.votes) + dropped:,} rows, {len(log.votes):,} votes; dropped {dropped:,}"
    # A spreadsheet may respell the times, so a copy is also known by its votes.
    votes = sorted((vote.judge, vote.target, vote.t, vote.says_human) for vote in log.votes)
    marks: set[object] = {*log.matches, _digest(votes) if votes else path.resolve()}
    doubts = [
        f"{path}: warning: {a!r} and {b!r} share an alias in one round. If they are one player, give them one name"
        for a, b in log.shared_aliases[:_MAX_WARNINGS]
    ]
    return _Source(log.results, marks, [f"{note} ({reasons})" if dropped else note, *doubts])


def _digest(items: Iterable[object]) -> bytes:
    digest = hashlib.sha256()
    for item in items:
        digest.update(repr(item).encode())
    return digest.digest()


def _refuse_repeats(sources: list[_Source]) -> None:
    seen: dict[object, _Source] = {}
    for source in sources:
        for mark in source.marks:
            if (earlier := seen.setdefault(mark, source)) is not source:
                raise _refusal(earlier.results, source.results, "they hold the same play, which would count twice")


def _pool(parts: list[Results]) -> Results:
    first = parts[0]
    rehearsal = next((part for part in parts if part.rehearsal), None)
    players: dict[str, Standing] = {}
    for part in parts:
        if part.rules is not first.rules:
            raise _refusal(first, part, f"their rules differ ({first.rules} and {part.rules})")
        if rehearsal and Kind.HUMAN in part.kinds.values():
            raise _refusal(rehearsal, part, "the first is a rehearsal on synthetic stand-ins, the second has people")
        for player in part.players:
            so_far = players.get(player.name, Standing(player.name, player.kind))
            if so_far.kind is not player.kind:
                earlier = next(other for other in parts if player.name in other.kinds)
                raise _refusal(earlier, part, f"{player.name!r} is a {so_far.kind} and then a {player.kind}")
            players[player.name] = _combine(so_far, player)
    return Results(
        first.rules,
        rounds=sum(part.rounds for part in parts),
        file=first.file if len(parts) == 1 else None,
        players=tuple(players.values()),
        cut_short=any(part.cut_short for part in parts),
    )


def _combine(a: Standing, b: Standing) -> Standing:
    return attrs.evolve(
        a,
        frags=_add(a.frags, b.frags),
        deaths=_add(a.deaths, b.deaths),
        score=_add(a.score, b.score),
        humanness=_add(a.humanness, b.humanness),
        accuracy=_add(a.accuracy, b.accuracy),
        faults=tuple(sorted((Counter(dict(a.faults)) + Counter(dict(b.faults))).items())),
    )


def _add(a: Figure | None, b: Figure | None) -> Figure | None:
    return b if a is None else a if b is None else a + b


def _refusal(a: Results, b: Results, reason: str) -> InputError:
    return InputError(f"cannot pool {a.file} with {b.file}: {reason}")
