"""Fits a whole fighting model: chooses and weighs the recorded steps, and calls the fits of aim and rhythm."""

from collections.abc import Callable, Iterable

import attrs
import numpy as np

from judging.fights.match import Match
from judging.fights.view import view_of
from judging.movement.recording import Floats
from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError

from ...imitation.dense_network import DenseNetwork
from ...imitation.features import WEAPON, Look
from ...imitation.model import COARSE_STEP, FINE_STEP, FightingModel, FightingOrigin
from .aim_examples import AimExamples, aim_examples, is_rounded
from .aim_fitting import fit_aim
from .bouts import RATE, Bouts
from .fitting import TooLittle
from .rhythm_fitting import fit_rhythm

FEWEST_MINUTES, MOST_MINUTES = 5, 6000  # of fighting, and of play
_FULL_SAY = 3.0  # minutes of fighting. Those who have that many all weigh the same.
_MOST_STEPS = 900_000
_LOOK_SHARES = np.array([0.65, 0.13, 0.22])  # of the examples
_FINE_SAY = 5.0  # times that of a person in whole degrees, who shows nothing of the small strokes
_MOST_UPDATES = {FINE_STEP: 12_000, COARSE_STEP: 5_000}


@attrs.frozen
class FightData:
    """The play of people who fought, by person and by whether their angles were rounded."""

    bouts: dict[tuple[str, bool], list[Bouts]]

    @property
    def minutes(self) -> float:
        return float(sum(_minutes(own)[Look.FIGHT] for own in self.bouts.values()))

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


def _minutes(own: list[Bouts]) -> Floats:
    """Of each look."""
    return np.sum([np.bincount(bouts.look, minlength=len(Look)) for bouts in own], axis=0) / RATE / 60


def fit_fighting(
    data: FightData, credit: str, seed: int, progress: Callable[[float], None] = lambda share: None
) -> FightingModel:
    rng, everyone = np.random.default_rng(seed), list(data.bouts.values())
    networks: dict[float, DenseNetwork] = {}
    minutes = np.array([_minutes(own) for own in everyone])
    says = np.minimum(minutes[:, Look.FIGHT] / _FULL_SAY, 1)
    weights = says / minutes[:, Look.FIGHT]
    rhythm = fit_rhythm((bouts, weight) for own, weight in zip(everyone, weights, strict=True) for bouts in own)
    says *= [1 if rounded else _FINE_SAY for _, rounded in data.bouts]
    wanted = says[:, None] / says.sum() * _LOOK_SHARES / np.maximum(minutes * 60 * RATE, 20)  # for each step

    def report(share: float) -> None:
        progress((len(networks) + share) / len(_MOST_UPDATES))

    for step, updates in _MOST_UPDATES.items():
        report(0)
        shares = np.minimum(wanted * _MOST_STEPS, 1)
        parts = [
            aim_examples(bouts, person, step, shares[person], rng)
            for person, own in enumerate(everyone)
            for bouts in own
        ]
        examples = _with_looseness(AimExamples.joined(parts))
        weights = (wanted / shares)[examples.people, examples.looks]
        networks[step] = fit_aim(examples, weights, step, updates, rng, report)
    return FightingModel(FightingOrigin(credit, data.people, round(data.minutes, 1), seed), networks, rhythm)


def _with_looseness(examples: AimExamples) -> AimExamples:
    """Turns the last feature into standard deviations from the usual miss with that kind of weapon."""
    fights, misses = examples.looks == Look.FIGHT, examples.features[:, -1]
    kinds = examples.features[:, WEAPON][:, :3] @ [1, 2, 3]
    for kind in np.unique(kinds):
        if (own := fights & (kinds == kind)).any():
            misses[own] = (misses[own] - misses[own].mean()) / (misses[own].std() + 0.01)
    return examples
