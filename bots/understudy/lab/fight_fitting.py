"""Fits a whole fighting model: chooses and weighs the recorded steps, and calls the fits of aim and rhythm."""

from collections.abc import Callable, Iterable

import attrs
import numpy as np

from judging.fights.match import Match
from judging.fights.view import view_of
from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError

from ...imitation.features import Look
from ...imitation.model import FightingModel, FightingOrigin
from .aim_clips import PLAYED, Clips, draw_clips, is_rounded
from .aim_fitting import AimLearner
from .bouts import RATE, Bouts
from .closed_loop import fit_in_closed_loop
from .fitting import TooLittle
from .rhythm_fitting import fit_rhythm

FEWEST_MINUTES, MOST_MINUTES = 5, 6000  # of fighting, and of play
_FULL_SAY = 3.0  # minutes of fighting. Those who have that many all weigh the same.
_MOST_CLIPS, _DRAWS_OF_A_STEP = 12_000, 4
_FINE_SAY = 5.0  # times that of a person in whole degrees, who shows nothing of the small strokes
_FIRST_FIT_SHARE = 0.35  # of the time


@attrs.frozen
class FightData:
    """The play of people who fought, by person and by whether their angles were rounded."""

    bouts: dict[tuple[str, bool], list[Bouts]]

    @property
    def minutes(self) -> float:
        return sum(map(_minutes, self.bouts.values()))

    @property
    def people(self) -> int:
        return len({name for name, _ in self.bouts})

    @staticmethod
    def of(matches: Iterable[Match], seed: int) -> "FightData":
        """A player of no stated kind counts as a person. Bots and stand-ins are only targets."""
        rng, found, played = np.random.default_rng(seed), dict[tuple[str, bool], list[Bouts]](), 0.0
        for match in matches:
            people = (track for track in match.tracks if track.kind in (Kind.HUMAN, None))
            for view in filter(None, (view_of(match, track, RATE, whole_degrees=False) for track in people)):
                if (played := played + len(view.t) / RATE / 60) > MOST_MINUTES:
                    raise InputError(f"training takes at most {MOST_MINUTES:,} minutes of play, and these have more")
                if (bouts := Bouts.of(view, rng)).fights():
                    found.setdefault((plain_name(view.player), is_rounded(view).mean() > 0.5), []).append(bouts)
        if (data := FightData(found)).minutes < FEWEST_MINUTES:
            raise TooLittle(
                f"training needs {FEWEST_MINUTES} minutes of people fighting, "
                f"and these recordings have {data.minutes:.1f}"
            )
        return data


def _minutes(own: list[Bouts]) -> float:
    return sum(int(np.count_nonzero(bouts.look == Look.FIGHT)) for bouts in own) / RATE / 60


def fit_fighting(
    data: FightData, credit: str, seed: int, progress: Callable[[float], None] = lambda share: None
) -> FightingModel:
    rng, everyone = np.random.default_rng(seed), list(data.bouts.values())
    minutes = np.array([_minutes(own) for own in everyone])
    says = np.minimum(minutes / _FULL_SAY, 1)
    rhythm = fit_rhythm((bouts, weight) for own, weight in zip(everyone, says / minutes, strict=True) for bouts in own)
    progress(0)
    says *= [1 if rounded else _FINE_SAY for _, rounded in data.bouts]
    counts = says / says.sum() * min(_MOST_CLIPS, _DRAWS_OF_A_STEP * data.minutes * 60 * RATE / PLAYED)
    clips = [
        clip for person, own in enumerate(everyone) for clip in draw_clips(own, person, round(counts[person]), rng)
    ]
    if not clips:
        raise TooLittle("training needs fights with 6 seconds of unbroken play, and these recordings have none")
    learner = AimLearner(Clips.of(clips), rng)
    learner.fit(lambda share: progress(share * _FIRST_FIT_SHARE))
    fit_in_closed_loop(learner, rng, lambda share: progress(_FIRST_FIT_SHARE + share * (1 - _FIRST_FIT_SHARE)))
    return FightingModel(FightingOrigin(credit, data.people, round(data.minutes, 1), seed), learner.network(), rhythm)
