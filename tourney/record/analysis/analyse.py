"""Works out every figure that some files give. `tourney score` and `tourney report` only show the result."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from judging.standings import Results
from judging.stats.contrasts import MAX_ENTRANTS
from judging.stats.method_text import describe
from judging.stats.panel import MAX_PAIRS, MAX_PLAYERS, assess, is_too_large, with_intervals
from judging.stats.results import DEFAULT_MARGIN, Panel, Score2014, Skill
from judging.stats.score_2014 import score_2014
from judging.stats.skill import skills
from judging.vote_table import VoteTable
from judging.votes import Method
from tourney.errors import InputError
from tourney.record.analysis.exclusions import named_judges, on_silent_judges, with_reasons, without_judges
from tourney.record.analysis.pooling import PooledFiles, pool
from tourney.record.analysis.sources import RoundSummary, ScoredFile, StudySource, VoteReason, read_sources
from tourney.record.analysis.studies import StudySummary

Reader = Callable[[Sequence[Path], Method | None, bool], tuple[Sequence[ScoredFile], Sequence[StudySource]]]


@attrs.frozen
class Panels:
    """The figures from the votes in play, on one clip, and on two. Each is None if there are no such votes."""

    first_person: Panel | None
    third_person: Panel | None
    paired: Panel | None

    def __iter__(self) -> Iterator[Panel | None]:
        return iter((self.first_person, self.third_person, self.paired))


@attrs.frozen(eq=False)
class Analysis:
    """The standings and the statistics of some files.

    `results` holds the standings under `method`. `votes`, `clip_votes` and `pair_votes` are those that make humanness.
    `first_person` is None without judging rules, `third_person` without votes on one clip, `paired` without votes on
    two, and `score_2014` unless that is the method. `names` and `without_names` are as in `PooledFiles`. `left_out`
    counts the attempts that were set aside. `files` has the path of each tournament or log, with the number of files
    that it is in. With `only_studies`, those were read just for the studies' sake.

    `excluded` gives the reasons for which judges are in none of that. If there are any, `with_everyone` has the figures
    with them. `by_first_rules` has those by the studies' rules at their first vote, if these left out other people.
    """

    results: Results
    method: Method | None
    margin: float
    first_person: Panel | None
    third_person: Panel | None
    paired: Panel | None
    score_2014: Score2014 | None
    skill: tuple[Skill, ...]
    votes: VoteTable
    clip_votes: VoteTable
    pair_votes: VoteTable
    rounds: tuple[RoundSummary, ...]
    reasons: tuple[VoteReason, ...]
    names: dict[Path, dict[str, str]]
    without_names: Callable[[str], str]
    notes: tuple[str, ...]
    left_out: int
    files: dict[Path, int]
    studies: tuple[StudySummary, ...]
    only_studies: bool
    excluded: Mapping[str, tuple[str, ...]]
    with_everyone: Panels | None
    by_first_rules: Panels | None

    @property
    def panels(self) -> Panels:
        return Panels(self.first_person, self.third_person, self.paired)

    @property
    def methods(self) -> dict[str, str]:
        """For each kind of figure that is present, a sentence or two on how it was made."""
        return describe(
            self.results,
            self.method,
            self.margin,
            third_person=self.third_person is not None,
            paired=self.paired is not None,
            contrasts=any(panel and panel.contrasts for panel in self.panels),
            skill=any(player.rating for player in self.skill),
        )


def _without_studies(
    files: Sequence[Path], method: Method | None, spoiled: bool
) -> tuple[list[ScoredFile], list[StudySource]]:
    return read_sources(files, method, spoiled), []


def analyse(
    files: Sequence[Path],
    *,
    method: Method | None = None,
    same: Sequence[str] = (),
    margin: float = DEFAULT_MARGIN,
    spoiled: bool = False,
    anonymise: bool = False,
    exclude: Sequence[str] = (),
    read: Reader = _without_studies,
) -> Analysis:
    """Without a `method`, the files' rules pick the votes. Each of `same` is `NAME=OTHER`: one player, called NAME.

    To take studies among the files, `read` is `tourney.record.study.scoring.read_with_studies`.
    """
    if not files:
        raise InputError("name a tournament file, a vote log or a study to score")
    check_share("--margin", margin)
    sources, studies = read(files, method, spoiled)
    analysis = analyse_sources(sources, method, same, margin, anonymise, exclude=exclude, studies=studies)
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
    *,
    exclude: Sequence[str] = (),
    studies: Sequence[StudySource] = (),
) -> Analysis:
    everyone, only_studies = pool(sources, same, anonymise), all(source.play_only for source in sources)
    participants = [(name, name) for study in studies for name in study.participants]
    named = named_judges(exclude, [*everyone.judge_names, *participants])
    excluded = with_reasons({name: why for study in studies for name, why in study.excluded.items()}, named)
    first_excluded = {*named, *(name for study in studies for name in study.first_excluded)}
    pooled, rules_differ = without_judges(everyone, excluded), first_excluded != set(excluded)
    results, kinds = pooled.results, pooled.results.kinds
    method, votes = None if only_studies else method or results.rules.method, pooled.votes.by_humans(kinds)

    def panels(files: PooledFiles) -> Panels:
        return Panels(
            assess(files.votes, kinds, margin) if method else None,
            assess(files.clip_votes, kinds, margin, viewers=True) if len(everyone.clip_votes) else None,
            assess(files.pair_votes, kinds, margin, viewers=True, paired=True) if len(everyone.pair_votes) else None,
        )

    found, has_frags = panels(pooled), any(player.frags is not None for player in results.players)
    notes = [*pooled.notes, *(note for study in studies for note in study.notes)]
    notes += _on_limits(found, (votes, pooled.clip_votes, pooled.pair_votes)) + on_silent_judges(named, everyone)
    if margin != DEFAULT_MARGIN and not any(found):
        notes.append("warning: --margin does nothing here, as there are no votes")
    if only_studies:
        results = attrs.evolve(results, file=str(studies[0].path) if len(studies) == 1 else None)
    elif studies:
        results = attrs.evolve(results, file=None)
    analysis = Analysis(
        results,
        method,
        margin,
        first_person=found.first_person,
        third_person=found.third_person,
        paired=found.paired,
        score_2014=score_2014(votes, pooled.clip_votes, kinds) if method is Method.WEIGHTED_2014 else None,
        skill=skills([played.kills for played in pooled.rounds if played.kills], kinds) if has_frags else (),
        votes=votes,
        clip_votes=pooled.clip_votes,
        pair_votes=pooled.pair_votes,
        rounds=pooled.rounds,
        reasons=pooled.reasons,
        names=pooled.names,
        without_names=pooled.without_names,
        notes=tuple(notes),
        left_out=pooled.left_out,
        files={source.path: source.files for source in sources},
        studies=tuple(study.summary(excluded) for study in studies),
        only_studies=only_studies,
        excluded=excluded,
        with_everyone=panels(everyone) if excluded else None,
        by_first_rules=panels(without_judges(everyone, first_excluded)) if rules_differ else None,
    )
    results = with_intervals(results, analysis.first_person) if analysis.first_person else results
    return attrs.evolve(analysis, results=attrs.evolve(results, statistics=_statistics(analysis)))


def _on_limits(panels: Panels, tables: Sequence[VoteTable]) -> list[str]:
    notes = []
    if any(map(is_too_large, tables)):
        notes.append(
            f"warning: intervals and verdicts are left out above {MAX_PLAYERS:,} players "
            f"or {MAX_PAIRS:,} pairs of a judge and a player"
        )
    elif any(panel and panel.contrasts is None for panel in panels):
        notes.append(f"warning: entrants are not compared with each other when there are over {MAX_ENTRANTS}")
    return notes


def _statistics(analysis: Analysis) -> dict[str, Any]:
    marks = {"rehearsal": analysis.results.rehearsal, "not_fully_blind": analysis.results.not_fully_blind}

    def section(figures: Panel | Score2014 | None) -> dict[str, Any] | None:
        return marks | attrs.asdict(figures) if figures else None

    def of_panels(panels: Panels) -> dict[str, Any]:
        return {
            "first_person": section(panels.first_person),
            "third_person": section(panels.third_person or panels.paired),
            "two_clips": section(panels.paired),
        }

    sections = {
        "method": analysis.method,
        "margin": analysis.margin,
        "left_out": analysis.left_out,
        **of_panels(analysis.panels),
        "score_2014": section(analysis.score_2014),
        "skill": marks | {"players": list(map(attrs.asdict, analysis.skill))} if analysis.skill else None,
        "excluded": [{"name": name, "reasons": reasons} for name, reasons in analysis.excluded.items()],
        "with_everyone": of_panels(analysis.with_everyone) if analysis.with_everyone else None,
        "by_first_rules": of_panels(analysis.by_first_rules) if analysis.by_first_rules else None,
        "studies": list(map(attrs.asdict, analysis.studies)),
    }
    return dict(json.loads(json.dumps(sections)))  # with lists for tuples, as a reader of the JSON gets it


def check_share(option: str, value: float) -> None:
    if not 0 < value < 1:
        raise InputError(f"{option} is a share between 0 and 1, such as 0.1 for ten points, not {value:g}")
