"""Joins several files into one set of results, and refuses those that repeat play or do not belong together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.standings import Results, Standing
from judging.vote_table import VoteTable, joined, with_votes
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.analysis.player_names import pooled_names
from tourney.record.analysis.sources import RoundSummary, ScoredFile, VoteReason
from tourney.record.privacy.pseudonyms import NameRemover, pseudonyms
from tourney.record.vote_logs.merge import was_merged
from tourney.record.vote_logs.rounds import first_repeat, rounds_of


@attrs.frozen(eq=False)
class PooledFiles:
    """Several files as one, with each player under one name. `votes` has the bots' votes too.

    `names` gives the pooled name for each name in each file. If pseudonyms were asked for, those are people's pooled
    names, and `without_names` puts them into a text. `judge_names` has each name under which someone could vote, with
    its pooled name. `pair_votes` are those on two clips.
    """

    results: Results
    votes: VoteTable
    clip_votes: VoteTable
    pair_votes: VoteTable
    rounds: tuple[RoundSummary, ...]
    reasons: tuple[VoteReason, ...]
    names: dict[Path, dict[str, str]]
    without_names: Callable[[str], str]
    notes: tuple[str, ...]
    left_out: int
    judge_names: Sequence[tuple[str, str]]


def pool(sources: Sequence[ScoredFile], same: Sequence[str], anonymise: bool) -> PooledFiles:
    parts = [source.results for source in sources]
    names = pooled_names([source.versions for source in sources], same)
    _refuse_repeats(sources)
    _refuse_mixtures(sources, names)
    notes = [note for source in sources for note in source.notes] + _on_versions(sources, names) + _on_damage(sources)
    if not all(part.not_fully_blind for part in parts):
        stock = (source.path for source in sources if source.results.not_fully_blind)
        notes += [
            f"{path}: it was played on a stock server, so the pooled results are not fully blind" for path in stock
        ]
    viewers = dict[str, str]()
    without_names: Callable[[str], str] = str
    if anonymise:
        names, viewers, without_names = _anonymous(sources, names)
    players = _summed(p for part, new in zip(parts, names, strict=True) for p in _under(new, part.players))
    if len(sources) > 1:
        players = _with_time_played(players, sources, names)
    order = [player.name for player in players]

    judge_names = dict.fromkeys(pair for new in names for pair in new.items())
    tables, reasons, rounds = [], [], list[RoundSummary]()
    for source, new in zip(sources, names, strict=True):
        renamed = tuple(new[name] for name in source.votes.players)
        tables.append(
            attrs.evolve(source.votes, judges=renamed, players=renamed, round=source.votes.round + len(rounds))
        )
        for r in source.reasons:
            judge = viewers.setdefault(plain_name(r.judge), r.judge) if r.clip else new[r.judge]
            judge_names[r.judge, judge] = None
            number, reason = r.round + len(rounds), without_names(r.reason)
            reasons.append(attrs.evolve(r, round=number, judge=judge, target=new[r.target], reason=reason))
        rounds += [_renamed(played, new) if played.players else played for played in source.rounds]
    votes = joined(tables, order, order)
    results = Results(
        parts[0].rules,
        rounds=sum(part.rounds for part in parts),
        file=parts[0].file if sum(source.files for source in sources) == 1 else None,
        players=with_votes(players, votes),
        cut_short=any(part.cut_short for part in parts),
        not_fully_blind=any(part.not_fully_blind for part in parts),
    )
    return PooledFiles(
        results,
        votes,
        _clip_votes([reason for reason in reasons if not reason.paired], order),
        _clip_votes([reason for reason in reasons if reason.paired], order),
        tuple(rounds),
        tuple(reasons),
        {source.path: new for source, new in zip(sources, names, strict=True)},
        without_names,
        tuple(f"{path}: {without_names(rest)}" for path, _, rest in (note.partition(": ") for note in notes)),
        sum(source.left_out for source in sources),
        list(judge_names),
    )


def _refuse_repeats(sources: Sequence[ScoredFile]) -> None:
    twice = "would count twice"
    seen: dict[object, ScoredFile] = {}
    for source in sources:
        for fingerprint in source.fingerprints:
            if (earlier := seen.setdefault(fingerprint, source)) is not source:
                raise _refusal(earlier.results, source.results, f"they hold the same play, which {twice}")
    logs = [(source.results, source.log) for source in sources if source.log]
    if len(logs) > 1 and (repeat := first_repeat(rounds_of(log) for _, log in logs)):
        one, other, played = repeat
        raise _refusal(logs[one][0], logs[other][0], f"both hold {played.level} at {played.time}, which {twice}")
    for source in sources:
        for results, log in () if source.log else logs:
            if was_merged(source.path, log):
                raise _refusal(source.results, results, f"the log was merged into the tournament, and {twice}")


def _refuse_mixtures(sources: Sequence[ScoredFile], names: Sequence[Mapping[str, str]]) -> None:
    parts = [source.results for source in sources]
    rehearsal = next((each.results for each in sources if each.results.rehearsal and not each.play_only), None)
    seen: dict[str, tuple[Standing, Results]] = {}
    for source, part, new in zip(sources, parts, names, strict=True):
        if part.rules is not parts[0].rules and not source.play_only:
            raise _refusal(parts[0], part, f"their rules differ ({parts[0].rules} and {part.rules})")
        if rehearsal and Kind.HUMAN in part.kinds.values():
            raise _refusal(rehearsal, part, "the first is a rehearsal on synthetic stand-ins, the second has people")
        for player in part.players:
            first, earlier = seen.setdefault(new[player.name], (player, part))
            if first.kind is not player.kind and plain_name(first.name) != plain_name(player.name):
                raise InputError(f"--same: {first.name!r} is a {first.kind}, but {player.name!r} is a {player.kind}")
            if first.kind is not player.kind:
                raise _refusal(earlier, part, f"{player.name!r} is a {first.kind} and then a {player.kind}")


def _on_versions(sources: Sequence[ScoredFile], names: Sequence[Mapping[str, str]]) -> list[str]:
    rows: dict[str, set[str]] = defaultdict(set)
    for new in names:
        for name, row in new.items():
            rows[plain_name(name)].add(row)
    notes = {
        row: f"{source.path}: its {name} is {row}, as other files had other code, models or options under that name. "
        f"--same {name} joins them"
        for source, new in zip(sources, names, strict=True)
        for name, row in new.items()
        if len(rows[plain_name(name)]) > 1 and source.versions[name]
    }
    return list(notes.values())


def _on_damage(sources: Sequence[ScoredFile]) -> list[str]:
    """Damage sets the rate of frags, so deathmatches that differ in it are refused. A vote means the same at any."""
    known = [source for source in sources if source.damage is not None]
    unlike = [source for source in known if source.damage != known[0].damage]
    for source in unlike:
        if not source.results.rules.judging and not source.play_only:
            why = f"their damage differs ({known[0].damage:g} and {source.damage:g})"
            raise _refusal(known[0].results, source.results, why)
    return [
        f"{source.path}: warning: it was played at damage {source.damage:g}, but is pooled with play at "
        f"{known[0].damage:g}, so their fights are not alike"
        for source in unlike
    ]


def _anonymous(
    sources: Sequence[ScoredFile], names: Sequence[Mapping[str, str]]
) -> tuple[list[dict[str, str]], dict[str, str], NameRemover]:
    """The pooled names with pseudonyms for people, the viewers' by their plain names, and the same for free text."""
    people, programs = dict[str, str](), set[str]()
    for source, new in zip(sources, names, strict=True):
        people |= {name: new[name] for name, kind in source.results.kinds.items() if kind is Kind.HUMAN}
        programs |= {new[name] for name, kind in source.results.kinds.items() if kind is not Kind.HUMAN}
    seated = {plain_name(name): row for name, row in people.items()}
    people |= {name: seated.get(plain_name(name), name) for source in sources for name in source.viewers}
    chosen = pseudonyms(people.values(), programs)
    by_name = {name: chosen[row] for name, row in people.items()}
    return (
        [{name: row if row in programs else chosen[row] for name, row in new.items()} for new in names],
        {plain_name(name): new for name, new in by_name.items()},
        NameRemover(by_name, programs),
    )


def _under(names: Mapping[str, str], players: Iterable[Standing]) -> Iterator[Standing]:
    return (attrs.evolve(player, name=names[player.name]) for player in players)


def _summed(players: Iterable[Standing]) -> tuple[Standing, ...]:
    pooled: dict[str, Standing] = {}
    for player in players:
        so_far = pooled.get(player.name, Standing(player.name, player.kind))
        pooled[player.name] = attrs.evolve(
            so_far,
            frags=_add(so_far.frags, player.frags),
            deaths=_add(so_far.deaths, player.deaths),
            score=_add(so_far.score, player.score),
            faults=tuple(sorted((Counter(dict(so_far.faults)) + Counter(dict(player.faults))).items())),
            seats=max(so_far.seats, player.seats),
            away_votes=so_far.away_votes + player.away_votes,
        )
    return tuple(pooled.values())


def _with_time_played(
    players: Iterable[Standing], sources: Sequence[ScoredFile], names: Sequence[Mapping[str, str]]
) -> tuple[Standing, ...]:
    minutes = defaultdict[str, list[float]](list)  # of each round
    for source, new in zip(sources, names, strict=True):
        for played in source.rounds:
            for name in played.took_part:
                minutes[new[name]].append(played.minutes)
    return tuple(
        p if p.score is None else attrs.evolve(p, rounds=len(minutes[p.name]), minutes=sum(minutes[p.name]))
        for p in players
    )


def _renamed(played: RoundSummary, names: Mapping[str, str]) -> RoundSummary:
    kills: Counter[tuple[str, str]] = Counter()
    for (killer, victim), count in played.kills.items():
        if names[killer] != names[victim]:
            kills[names[killer], names[victim]] += count
    return attrs.evolve(played, players=_summed(_under(names, played.players)), kills=dict(kills))


def _clip_votes(reasons: list[VoteReason], players: list[str]) -> VoteTable:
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
        for vote in reasons
        if vote.clip
    ]
    return VoteTable(tuple(viewers), tuple(players), *np.array(rows, np.int64).reshape(-1, 6).T)


def _add(a: int | None, b: int | None) -> int | None:
    return b if a is None else a if b is None else a + b


def _refusal(a: Results, b: Results, reason: str) -> InputError:
    return InputError(f"cannot pool {a.file} with {b.file}: {reason}")
