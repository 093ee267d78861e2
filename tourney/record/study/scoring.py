"""Scores studies, alone or with tournaments and vote logs, by adding their votes to the tournaments that they show."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.votes import Method
from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.analysis.sources import ScoredFile, StudySource, VoteReason, read_source, read_sources
from tourney.record.study.design import Design, is_design
from tourney.record.study.exclusions import rules_in_words
from tourney.record.study.facts import Task
from tourney.record.study.reader import JudgedTrial, Study
from tourney.record.study.summary import summarise


def read_with_studies(
    files: Sequence[Path], method: Method | None, spoiled: bool
) -> tuple[list[ScoredFile], list[StudySource]]:
    """A study's tournament is read once. Unless it is also among the `files`, it gives its play but no votes."""
    sources = read_sources([path for path in files if not is_design(path)], method, spoiled)
    studies = [Study(path) for path in files if is_design(path)]
    _refuse_repeats(studies)
    if method and studies and not sources:
        raise InputError(f"--method picks among tags, and {studies[0].path} has none: name its tournament too")
    for study in studies:
        for identity, tournament in study.tournaments.files.items():
            if not any(identity in source.fingerprints for source in sources):
                sources.append(_play_only(read_source([tournament.path], None, spoiled)))
    taken = {plain_name(name) for source in sources for name in (*source.viewers, *source.results.kinds)}
    stems, added = [study.path.stem for study in studies], []
    for number, study in enumerate(studies, 1):
        # Two studies can give one pseudonym to different people.
        clashes = len(studies) > 1 or any(plain_name(who.name) in taken for who in study.participants)
        prefix = f"{study.path.stem if len(set(stems)) == len(stems) else number}/" * clashes
        added.append(_add_votes(study, prefix, sources))
    return sources, added


def _refuse_repeats(studies: Sequence[Study]) -> None:
    seen: dict[object, Study] = {}
    for study in studies:
        for mark in (study.path.resolve(), *((who.name, who.consented) for who in study.participants)):
            if (earlier := seen.setdefault(mark, study)) is not study:
                raise InputError(
                    f"cannot pool {earlier.path} with {study.path}: they are one study, whose votes would count twice"
                )


def _play_only(source: ScoredFile) -> ScoredFile:
    players = tuple(attrs.evolve(p, humanness=None, accuracy=None, away_votes=0) for p in source.results.players)
    notes = list(source.notes)
    if len(source.votes) or source.reasons:
        notes.append(f"{source.path}: its own votes are not part of the study. To score them too, name it as well")
    return attrs.evolve(
        source,
        results=attrs.evolve(source.results, players=players, not_fully_blind=False),
        votes=source.votes.where(np.zeros(len(source.votes), np.bool_)),
        notes=notes,
        reasons=(),
        play_only=True,
    )


def _add_votes(study: Study, prefix: str, sources: list[ScoredFile]) -> StudySource:
    places = {
        (identity, played.attempt.key): (place, index)
        for place, source in enumerate(sources)
        for identity in study.tournaments.files.keys() & source.fingerprints
        for index, played in enumerate(source.rounds)
        if played.attempt
    }
    everyones, scored, reasons = study.votes(), list[JudgedTrial](), defaultdict[int, list[VoteReason]](list)
    for each in everyones:
        # Of a pair, the vote is on the bot: was it taken for the human?
        side = each.humans.index(False) if each.task is Task.PAIR and False in each.humans else 0
        clip, vote = each.clips[side], each.vote
        place, index = places.get((clip.tournament, clip.attempt), (None, 0))
        if place is not None and clip.target in sources[place].results.kinds:
            said = (vote.says_human != bool(side), vote.confidence, vote.reason, (clip.start, clip.length))
            judge, paired = prefix + each.participant, each.task is Task.PAIR
            reasons[place].append(VoteReason(index, judge, clip.target, *said, paired=paired, in_study=True))
            scored.append(each)
    for place, added in reasons.items():
        sources[place] = attrs.evolve(sources[place], reasons=[*sources[place].reasons, *added])
    notes = list(study.notes)
    if lost := len(everyones) - len(scored):
        votes = count(lost, "vote is", "votes are")
        notes.append(f"{study.path}: warning: {votes} left out, on play that has since been set aside (see --spoiled)")

    def excluded(design: Design) -> dict[str, tuple[str, ...]]:
        words = rules_in_words(design.exclude)
        return {prefix + name: tuple(words[key] for key in keys) for name, keys in study.excluded(design).items()}

    summary = partial(summarise, study, scored, prefix)
    names = [prefix + who.name for who in study.participants]
    return StudySource(study.path, names, excluded(study.design), excluded(study.first_design), notes, summary)
