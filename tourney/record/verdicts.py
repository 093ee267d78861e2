"""The conduct judge's verdict on each player in recordings. Nothing here reads who is human."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import attrs
import numpy as np

from judging.conduct.aim import CUE_OF_RANGE, Aim, aim_marks
from judging.conduct.people_model import RECORDED, PeopleModel, model_of
from judging.fights.match import Match
from judging.fights.view import views
from judging.movement.recording import Floats
from judging.names import plain_name
from tourney.errors import InputError
from tourney.record.fights.sources import read_matches
from tourney.record.judges import read_judge


@attrs.frozen
class Verdict:
    """What the judge makes of all of one player's recorded play."""

    p_human: float | None  # None if there is too little to say
    seconds: float  # of play that it rests on
    least_human_cue: str


def judge_files(paths: Iterable[Path], model: Path | None = None) -> dict[str, Verdict]:
    """Of fight recordings, tournament files or exports, pooled by name. Without a `model` it uses the shipped one."""
    judge = model_of(read_judge(model))
    if not isinstance(judge, PeopleModel):
        raise InputError(
            f"{model} was fitted to a library, so it judges only in play: fit one with `tourney judge fit --recordings`"
        )
    return judge_matches(read_matches(paths, kinds=False), judge)


def judge_matches(matches: Iterable[Match], judge: PeopleModel) -> dict[str, Verdict]:
    names: dict[str, str] = {}
    counts: dict[str, Floats] = {}
    steps: Counter[str] = Counter()
    for match in matches:
        for player in (*(track.player for track in match.tracks), *match.never_alive):
            counts.setdefault(names.setdefault(plain_name(player), player), np.zeros(len(CUE_OF_RANGE)))
        for view in views([match], RECORDED.rate):
            name, marks = names[plain_name(view.player)], aim_marks(Aim.of_view(view))
            counts[name] += marks.sum(axis=0)
            steps[name] += len(marks)
    return {
        name: Verdict(
            judge.probability(RECORDED, own, steps[name]), steps[name] / RECORDED.rate, judge.least_human_cue(own)
        )
        for name, own in sorted(counts.items())
    }
