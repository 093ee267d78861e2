"""Works out every figure that some files give. `tourney score` and `tourney report` only show the result."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs

from judging.standings import Results
from judging.stats.method_text import describe
from judging.stats.panel import MAX_PAIRS, MAX_PLAYERS, assess, is_too_large, with_intervals
from judging.stats.results import DEFAULT_MARGIN, Panel, Score2014, Skill
from judging.stats.score_2014 import score_2014
from judging.stats.skill import skills
from judging.vote_table import VoteTable
from judging.votes import Method
from tourney.errors import InputError
from tourney.record.analysis.pooling import pool
from tourney.record.analysis.sources import RoundSummary, ScoredFile, VoteReason, read_source
from tourney.record.vote_logs.reading import grouped


@attrs.frozen(eq=False)
class Analysis:
    """The standings and the statistics of some files.

    `results` holds the standings under `method`. `votes` and `clip_votes` are those that make humanness. `first_person`
    is None without judging rules, `third_person` without votes on clips, and `score_2014` unless that is the method.
    `names` and `without_names` are as in `PooledFiles`. `left_out` counts the attempts that were set aside.
    `files` has the path of each tournament or log, with the number of files that it is in.
    """

    results: Results
    method: Method | None
    margin: float
    first_person: Panel | None
    third_person: Panel | None
    score_2014: Score2014 | None
    skill: tuple[Skill, ...]
    votes: VoteTable
    clip_votes: VoteTable
    rounds: tuple[RoundSummary, ...]
    reasons: tuple[VoteReason, ...]
    names: dict[Path, dict[str, str]]
    without_names: Callable[[str], str]
    notes: tuple[str, ...]
    left_out: int
    files: dict[Path, int]

    @property
    def methods(self) -> dict[str, str]:
        """For each kind of figure that is present, a sentence or two on how it was made."""
        return describe(
            self.results,
            self.method,
            self.margin,
            third_person=self.third_person is not None,
            skill=any(player.rating for player in self.skill),
        )


def analyse(
    files: Sequence[Path],
    *,
    method: Method | None = None,
    same: Sequence[str] = (),
    margin: float = DEFAULT_MARGIN,
    spoiled: bool = False,
    anonymise: bool = False,
) -> Analysis:
    """Without a `method`, the files' rules pick the votes. Each of `same` is `NAME=OTHER`: one player, called NAME."""
    if not files:
        raise InputError("name a tournament file or a vote log to score")
    check_share("--margin", margin)
    sources = [read_source(group, method, spoiled) for group in grouped(files)]
    analysis = analyse_sources(sources, method, same, margin, anonymise)
    if spoiled and not any(played.attempt for played in analysis.rounds):
        note = "warning: --spoiled does nothing here, as only a tournament file has attempts"
        return attrs.evolve(analysis, notes=(*analysis.notes, note))
    return analysis


def analyse_sources(
    sources: Sequence[ScoredFile],
    method: Method | None = None,
    same: Sequence[str] = (),
    margin: float = DEFAULT_MARGIN,
    anonymise: bool = False,
) -> Analysis:
    pooled = pool(sources, same, anonymise)
    results, kinds, clip_votes = pooled.results, pooled.results.kinds, pooled.clip_votes
    method, votes = method or results.rules.method, pooled.votes.by_humans(kinds)
    notes = list(pooled.notes)
    if is_too_large(votes) or is_too_large(clip_votes):
        notes.append(
            f"warning: intervals and verdicts are left out above {MAX_PLAYERS:,} players "
            f"or {MAX_PAIRS:,} pairs of a judge and a player"
        )
    if margin != DEFAULT_MARGIN and not (method or len(clip_votes)):
        notes.append("warning: --margin does nothing here, as there are no votes")
    has_frags = any(player.frags is not None for player in results.players)
    analysis = Analysis(
        results,
        method,
        margin,
        first_person=assess(pooled.votes, kinds, margin) if method else None,
        third_person=assess(clip_votes, kinds, margin, viewers=True) if len(clip_votes) else None,
        score_2014=score_2014(votes, clip_votes, kinds) if method is Method.WEIGHTED_2014 else None,
        skill=skills([played.kills for played in pooled.rounds if played.kills], kinds) if has_frags else (),
        votes=votes,
        clip_votes=clip_votes,
        rounds=pooled.rounds,
        reasons=pooled.reasons,
        names=pooled.names,
        without_names=pooled.without_names,
        notes=tuple(notes),
        left_out=pooled.left_out,
        files={source.path: source.files for source in sources},
    )
    results = with_intervals(results, analysis.first_person) if analysis.first_person else results
    return attrs.evolve(analysis, results=attrs.evolve(results, statistics=_statistics(analysis)))


def _statistics(analysis: Analysis) -> dict[str, Any]:
    marks = {"rehearsal": analysis.results.rehearsal, "not_fully_blind": analysis.results.not_fully_blind}

    def section(figures: Panel | Score2014 | None) -> dict[str, Any] | None:
        return marks | attrs.asdict(figures) if figures else None

    sections = {
        "method": analysis.method,
        "margin": analysis.margin,
        "left_out": analysis.left_out,
        "first_person": section(analysis.first_person),
        "third_person": section(analysis.third_person),
        "score_2014": section(analysis.score_2014),
        "skill": marks | {"players": list(map(attrs.asdict, analysis.skill))} if analysis.skill else None,
    }
    return dict(json.loads(json.dumps(sections)))  # with lists for tuples, as a reader of the JSON gets it


def check_share(option: str, value: float) -> None:
    if not 0 < value < 1:
        raise InputError(f"{option} is a share between 0 and 1, such as 0.1 for ten points, not {value:g}")
