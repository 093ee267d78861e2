"""Reads what scoring needs from one tournament file or vote log."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from pathlib import Path

import attrs

from judging.standings import Results, Standing
from judging.vote_table import VoteTable
from judging.votes import Method, Rules, votes
from tourney.digests import digest
from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.plurals import count
from tourney.record.absences import RoundTags
from tourney.record.analysis.studies import StudySummary
from tourney.record.fact_reader import FactReader, is_database
from tourney.record.facts import Attempt, Fault, Frag, Penalty
from tourney.record.stored_settings import recorded_damage
from tourney.record.tally import Tally
from tourney.record.vote_logs.reading import grouped, log_name, read_log
from tourney.record.vote_logs.rows import LogRows
from tourney.record.vote_logs.table import vote_log

_MAX_WARNINGS = 5


@attrs.frozen
class RoundSummary:
    """One scored round. `players` has its frags, deaths, scores and faults, and `kills` counts by killer and victim.

    A vote log's round has neither, and no `attempt`. `minutes` is how long it was played, by the clock.
    """

    file: Path
    number: int
    map_name: str
    attempt: Attempt | None = None
    players: tuple[Standing, ...] = ()
    kills: dict[tuple[str, str], int] = attrs.Factory(dict)
    minutes: float = 0

    @property
    def took_part(self) -> list[str]:
        """A person can have a seat in the tournament and sit a round out."""
        aliases = self.attempt.aliases if self.attempt else {}
        return [player.name for player in self.players if player.name in aliases or player.frags or player.deaths]


@attrs.frozen
class VoteReason:
    """The confidence and reason given with a vote. `round` indexes the rounds.

    It is a judge's card, or else a viewer's vote on the `clip` of that start and length. A `paired` vote says
    whether the target, a bot, was taken for the human when shown beside one.
    """

    round: int
    judge: str
    target: str
    says_human: bool | None
    confidence: int | None
    reason: str
    clip: tuple[float, float] | None = None
    paired: bool = False
    in_study: bool = False


@attrs.frozen(eq=False)
class ScoredFile:
    """One file's results and votes, ready to be pooled with others.

    `versions` has a digest of what played under each name, if known. Two tournaments that share one of their
    `fingerprints` hold the same play. Vote logs are compared by their `log` instead. The mod's log can be
    several `files`, of which `path` is the first. One that is `play_only` was read for a study, without its own votes.
    """

    path: Path
    results: Results
    votes: VoteTable
    rounds: Sequence[RoundSummary]
    versions: Mapping[str, str | None]
    notes: Sequence[str]
    reasons: Sequence[VoteReason] = ()
    viewers: Sequence[str] = ()
    left_out: int = 0
    fingerprints: Set[object] = frozenset()
    damage: float | None = None  # known only for the arena
    log: LogRows | None = None
    files: int = 1
    play_only: bool = False


@attrs.frozen(eq=False)
class StudySource:
    """A study, whose votes are among the `reasons` of its tournaments.

    `excluded` has the reasons for which its rules leave participants out, and `first_excluded` the same by the rules at
    its first vote. `summary` is given all who are left out in the end.
    """

    path: Path
    participants: Sequence[str]
    excluded: Mapping[str, tuple[str, ...]]
    first_excluded: Mapping[str, tuple[str, ...]]
    notes: Sequence[str]
    summary: Callable[[Collection[str]], StudySummary]


def read_sources(files: Sequence[Path], method: Method | None, spoiled: bool) -> list[ScoredFile]:
    return [read_source(group, method, spoiled) for group in grouped(files)]


def read_source(files: Sequence[Path], method: Method | None, spoiled: bool) -> ScoredFile:
    """Of one file, or of the files that make up the mod's log."""
    if files[0].is_dir() or not is_database(files[0]):
        return _vote_log(files, Rules.BOTPRIZE2012.method_for(method))
    with FactReader(files[0], spoiled=spoiled) as file:
        return tournament_source(file, method)


def _check_method(path: Path, rules: Rules, method: Method | None) -> None:
    if method and not rules.judging:
        raise InputError(f"{path} was played under {rules} rules, so it has no tags for --method to score")
    if rules is Rules.CEC2011 and method in (Method.LAST, Method.ALL):
        raise InputError(
            f"--method {method} cannot score {path}: under {rules} rules the first tag reveals the truth, "
            "so later tags are not blind. Use --method first"
        )


def tournament_source(file: FactReader, method: Method | None = None) -> ScoredFile:
    _check_method(file.path, file.rules, method)
    total = Tally(file.rules, file.players, method)
    fingerprints: set[object] = {file.id}
    rounds, reasons = [], []
    for index, attempt in enumerate(file.rounds):
        frags, penalties, tagged = file.frags(attempt), file.penalties(attempt), file.round_tags(attempt)
        # Running one seed again gives another file but no new evidence.
        if frags or penalties or tagged.tags:
            fingerprints.add((attempt.seed, hashlib.sha256(repr((frags, penalties, tagged.tags)).encode()).digest()))
        play: list[Frag | Penalty | Fault] = [*frags, *penalties, *file.faults(attempt)]
        this_round = Tally(file.rules, file.players)
        this_round.add_all(play)
        total.begin_round(tagged.merged)
        total.add_all([*play, *tagged.tags, *tagged.absences])
        kills = Counter((frag.killer, frag.victim) for frag in frags if frag.killer and not frag.suicide)
        players, minutes = this_round.standings(), _seconds_played(file, attempt) / GAME_SECONDS_PER_SECOND / 60
        rounds.append(RoundSummary(file.path, attempt.round, attempt.map_name, attempt, players, kills, minutes))
        reasons += _reasons(file, attempt, index, tagged)

    results = total.results(file.finished, str(file.path), file.cut_short)
    results = attrs.evolve(results, not_fully_blind=file.not_fully_blind)
    left_out = len(file.attempts) - len(file.rounds)
    attempts = count(left_out, "attempt was", "attempts were")
    notes = [f"{file.path}: {attempts} set aside and left out (see --spoiled)"] if left_out else []
    if file.lacks_its_wal:
        notes.append(
            f"{file.path}: warning: an earlier tourney was stopped while writing it, and its last votes are in "
            f"{file.path.name}-wal. Put that file beside it"
        )
    viewers = [name for name in file.people() if name not in results.kinds]
    versions, damage = _versions(file), recorded_damage(file.settings)
    return ScoredFile(
        file.path, results, total.votes, rounds, versions, notes, reasons, viewers, left_out, fingerprints, damage
    )


def _seconds_played(file: FactReader, attempt: Attempt) -> float:
    """A round that was never ended lasted until the last moment that was recorded."""
    if attempt.played is not None:
        return attempt.played
    poses = (float(chunk["t"].max()) for chunk in file.track(attempt, "poses"))
    return max([0.0, *poses, *(frag.t for frag in file.frags(attempt)), *(vote.t for vote in file.penalties(attempt))])


def _versions(file: FactReader) -> dict[str, str | None]:
    """A file from before format 3 has no digests, so all that it does hold stands in for them."""
    models = file.learned(None) if any(p.program and not p.setup for p in file.players) else {}
    return {
        p.name: digest([p.code, p.setup or [p.program, p.options, p.grants, models.get(p.name)]]) if p.program else None
        for p in file.players
    }


def _reasons(file: FactReader, attempt: Attempt, index: int, tagged: RoundTags) -> list[VoteReason]:
    """A card on a vote that was left out has no verdict, even if an earlier tag stands."""
    cards = file.cards(attempt)
    meant = votes(tagged.tags, file.rules) if cards else []
    said = {(vote.judge, vote.target): vote.says_human for vote in meant if not tagged.target_away(vote)}
    return [
        *(VoteReason(index, c.judge, c.target, said.get((c.judge, c.target)), c.confidence, c.reason) for c in cards),
        *(
            VoteReason(index, v.viewer, v.target, v.says_human, v.confidence, v.reason, (v.start, v.length))
            for v in file.clip_votes(attempt)
        ),
    ]


def _vote_log(files: Sequence[Path], method: Method | None) -> ScoredFile:
    path, (rows, remarks) = files[0], read_log(files, one_kind_a_name=True)
    log = vote_log(rows)
    table = log.table.votes(method)
    counted = int(table.cast.sum())
    replaced = "after the first tag" if method is Method.FIRST else "replaced by a later tag"
    dropped = Counter({replaced: len(log.table) - counted}) + log.unusable
    reasons = ", ".join(f"{times:,} {reason}" for reason, times in dropped.most_common())
    read = count(counted + dropped.total(), "row") + f" in {len(files):,} files" * (len(files) > 1)
    note = f"{path}: {read}, {count(counted, 'vote')}; dropped {dropped.total():,}"
    notes = [f"{note} ({reasons})" if dropped else note, *remarks]
    notes += [
        f"{path}: warning: {a!r} and {b!r} share an alias in one round. If they are one player, give them one name"
        for a, b in log.shared_aliases[:_MAX_WARNINGS]
    ]
    if method is Method.ALL and (repeats := log.table.repeats()):
        repeating = count(repeats, "row repeats", "rows repeat")
        notes.append(f"{path}: warning: {repeating} an attempt's number. Each was counted as a vote")
    players = tuple(Standing(name, kind, seats=log.seats[name]) for name, kind in log.kinds.items())
    rounds = [RoundSummary(path, number, level) for number, (level, _) in enumerate(rows.rounds, 1)]
    results = Results(Rules.BOTPRIZE2012, len(rounds), log_name(str(path), len(files)), players)
    versions = dict.fromkeys(log.kinds)
    return ScoredFile(
        path, results, table, rounds, versions, notes, fingerprints={path.resolve()}, log=rows, files=len(files)
    )
