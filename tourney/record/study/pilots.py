"""What a plan for a study of clips takes from pilot files: how their votes vary, and the design that they suggest."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from judging.stats.power import Variation, variation
from judging.stats.results import Panel
from judging.vote_table import VoteTable, among
from judging.votes import Kind, humans
from tourney.record.analysis.analyse import Analysis
from tourney.record.study.design import is_design
from tourney.record.study.reader import Study


def measured(panel: Panel | None, votes: VoteTable, kinds: Mapping[str, Kind]) -> Variation | None:
    """None if there are too few votes for any bot to have an interval."""
    if not (panel and any(player.adjusted and player.verdict for player in panel.players)):
        return None
    return variation(votes, among(votes.players, humans(kinds)), of_clips=panel.judges[0].kind is None)


def suggested(files: Sequence[Path], analysis: Analysis) -> dict[str, Any]:
    """The settings of the last study among the `files`, or else the players and rounds that they recorded."""
    if not (designs := [path for path in files if is_design(path)]):
        kinds = analysis.results.kinds
        found = {"bots": list(kinds.values()).count(Kind.BOT), "humans": len(humans(kinds))}
        return {name: value for name, value in (found | {"rounds": len(analysis.rounds)}).items() if value}
    study = Study(designs[-1])
    design, (bots, people) = study.design, study.tournaments.cast(study.design.players)
    clips = study.tournaments.clips(design.clip_length)
    rounds = [len({(clip.tournament, clip.attempt) for clip in clips[bot]}) for bot in bots]
    return {
        **{name: getattr(design, name) for name in ("clips", "pairs", "human_share", "votes_per_clip", "participants")},
        "bots": max(len(bots), 1),
        "humans": max(len(people), 1),
        "rounds": max(round(mean(rounds or [0])), 1),
        "clips_recorded": max(round(mean([len(clips[bot]) for bot in bots] or [0])), 1),
    }
