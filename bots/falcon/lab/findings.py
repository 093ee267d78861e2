"""Summarises a study's runs, and tests the differences between its conditions."""

from collections import Counter
from collections.abc import Mapping, Sequence

import attrs
import numpy as np

from ..state import WEAPONS, distance_input
from .estimates import MeanEstimate, difference_of, holm, mean_of
from .runs import LATE, Run
from .studies import Span, Study

NEAR, FAR = 200, 2000  # within the two rules of the paper's Table IV
_SPANS: dict[Span, slice] = {"first trial": slice(1), "last five trials": slice(-LATE, None), "all trials": slice(None)}


@attrs.frozen
class ArmSummary:
    """The results of one condition of a study, over all its runs."""

    label: str
    opponent: str
    map: str
    trials: int
    first_trial: MeanEstimate  # of the score difference
    last_five: MeanEstimate
    best_trial: float  # the top of the mean curve, as the paper gives it. Picking the top biases it upward
    from_rules: MeanEstimate  # the share of behaviour decisions in the last five trials
    behaviour_rules: MeanEstimate
    weapon_rules: MeanEstimate
    near_weapons: dict[str, int]  # how many runs end up choosing each, if they held them all
    far_weapons: dict[str, int]
    timed_out: int  # trials in which nobody reached the goal


@attrs.frozen
class ConditionDifference:
    """Welch's test of two conditions' score differences, before and after Holm's correction."""

    one: str
    other: str
    span: Span
    difference: MeanEstimate
    p: float | None
    p_holm: float | None


@attrs.frozen
class Findings:
    """All the results of one study, as `--json` prints them."""

    study: str
    runs: int
    arms: list[ArmSummary]
    tests: list[ConditionDifference]


def summarise(study: Study, runs: Mapping[str, Sequence[Run]], goal: int) -> Findings:
    """`runs` has the runs of each condition, by its label."""
    pairs = [(study.label(each.one), study.label(each.other), each.span) for each in study.contrasts]
    tests = [difference_of(_margins(runs[one], span), _margins(runs[other], span)) for one, other, span in pairs]
    adjusted = holm([p for _, p in tests])
    return Findings(
        study.name,
        min(map(len, runs.values())),
        [_arm(label, runs[label], goal) for label in study.arms],
        [ConditionDifference(*pair, *test, p_holm) for pair, test, p_holm in zip(pairs, tests, adjusted, strict=True)],
    )


def _margins(runs: Sequence[Run], span: Span) -> list[float]:
    return [float(np.mean(run.margins[_SPANS[span]])) for run in runs]


def _arm(label: str, runs: Sequence[Run], goal: int) -> ArmSummary:
    trials = [run.knowledge.trials for run in runs]
    return ArmSummary(
        label,
        trials[0][0].opponent,
        trials[0][0].map,
        len(trials[0]),
        first_trial=mean_of(_margins(runs, "first trial")),
        last_five=mean_of(_margins(runs, "last five trials")),
        best_trial=float(np.mean([run.margins for run in runs], axis=0).max()),
        from_rules=mean_of([np.mean([trial.from_rules for trial in each[-LATE:]]) for each in trials]),
        behaviour_rules=mean_of([each[-1].behaviour_rules for each in trials]),
        weapon_rules=mean_of([each[-1].weapon_rules for each in trials]),
        near_weapons=favourites(runs, NEAR),
        far_weapons=favourites(runs, FAR),
        timed_out=sum(max(trial.score, trial.opponent_score) < goal for each in trials for trial in each),
    )


def favourites(runs: Sequence[Run], distance: int) -> dict[str, int]:
    """For each weapon, how many runs ended up preferring it at this distance."""
    chosen = [run.knowledge.weapons.best_action(distance_input(distance)) for run in runs]
    names = [WEAPONS[action].name.lower().replace("_", " ") for action in chosen if action is not None]
    return dict(Counter(names).most_common())
