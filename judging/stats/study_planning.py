"""How many participants a study of clips needs."""

import math
from bisect import bisect_left
from collections.abc import Callable

import attrs
import numpy as np
from scipy.special import ndtr

from judging.standings import Z_95, wilson
from judging.stats.planning import POWER
from judging.stats.power import Layout, Variation, contrast_power, estimates, of_play
from judging.stats.shared_variance import POOLED_DF
from judging.stats.total_variance import Part, total_variance, widened
from judging.vote_table import Floats

MAX_PARTICIPANTS = 20_000
_TINY = 1e-12


@attrs.frozen
class ClipStudy:
    """One task of a study. Each participant casts `each` votes, on single clips or, if `paired`, on pairs.

    `human_share` of single clips show one of the `humans`. The clips come from that many recorded `rounds`. If the
    `clips_recorded` of a bot run out, more than `votes_per_clip` participants see each.
    """

    paired: bool
    each: int
    bots: int
    humans: int
    human_share: float
    votes_per_clip: int
    rounds: int
    clips_recorded: int | None = None

    @property
    def on_humans(self) -> int:
        """Of one participant's votes."""
        return 0 if self.paired else round(self.human_share * self.each)


@attrs.frozen
class StudySize:
    """What a number of participants achieve. `votes` and `clips` are for each bot, and `reached` is the precision."""

    participants: int
    votes: int
    clips: int
    reached: float
    power: float


@attrs.frozen
class StudyPlan:
    """Several sizes of a study, and the fewest participants for each aim. None is more than `MAX_PARTICIPANTS`."""

    study: ClipStudy
    assumed: Variation
    sizes: tuple[StudySize, ...]
    participants_for_difference: int | None
    participants_for_precision: int | None
    participants_for_equivalence: int | None


def plan_study(
    study: ClipStudy, assumed: Variation, sizes: list[int], difference: float, precision: float, margin: float
) -> StudyPlan:
    def size(participants: int) -> StudySize:
        layout = _layout(study, participants)
        reached, power = half_width(study, assumed, participants), study_power(study, assumed, participants, difference)
        return StudySize(participants, round(layout.votes), round(1 / layout.same_clip), reached, power)

    return StudyPlan(
        study,
        assumed,
        tuple(map(size, sizes)),
        _fewest(lambda n: study_power(study, assumed, n, difference) >= POWER),
        _fewest(lambda n: half_width(study, assumed, n) <= precision),
        _fewest(lambda n: equivalence_power(study, assumed, n, margin) >= POWER)
        if study.paired or study.on_humans
        else None,
    )


def study_power(study: ClipStudy, assumed: Variation, participants: int, difference: float) -> float:
    return contrast_power(assumed, _layout(study, participants), max(study.bots, 2), difference)


def half_width(study: ClipStudy, assumed: Variation, participants: int) -> float:
    """Half the width of a typical interval for a bot's humanness at 50%."""
    votes = 1 / float(np.median(_variances(assumed, _layout(study, participants), assumed.leaning + assumed.quirk)[1]))
    return wilson(votes / 2, votes)[1] - 0.5


def equivalence_power(study: ClipStudy, assumed: Variation, participants: int, margin: float) -> float:
    """The chance that a bot which is truly level with the humans is found equivalent."""
    bot = _layout(study, participants)
    true, estimated = _variances(assumed, bot, assumed.quirk + assumed.leaning * study.paired)
    # Wilson's interval is narrower than the normal one, but its longer arm grows with the estimate's error.
    shrunk = 1 / (1 + Z_95**2 * estimated)
    if not study.paired:
        human = _layout(study, participants, of_human=True)
        of_human = _variances(assumed, human, assumed.quirk)
        judges = assumed.sensitivity / participants - assumed.leaning * (1 / bot.votes + 1 / human.votes / study.humans)
        true += of_human[0] / study.humans + judges
        true -= assumed.round / study.rounds * (1 + 1 / study.humans) * (study.rounds > 1)
        estimated = np.maximum(estimated + of_human[1] / study.humans + judges, _TINY)
    room = np.maximum(margin - Z_95 * np.sqrt(estimated * shrunk) / 2, 0) / (2 - shrunk)
    return float((2 * ndtr(2 * room / math.sqrt(max(true, _TINY))) - 1).mean())


def _variances(assumed: Variation, layout: Layout, by_judge: float) -> tuple[float, Floats]:
    """That of a player's share, and equally likely values of what an interval would make of it."""
    chance, judges = 1 / layout.votes, by_judge * (layout.same_judge - 1 / layout.votes)
    clips, rounds = of_play(assumed, layout)
    of_clips = Part(np.array(clips), np.array(1 / layout.same_clip + POOLED_DF))
    of_rounds = estimates(rounds, chance, layout.rounds, layout.players)
    estimated = widened(*total_variance(np.array(chance), Part(*np.zeros((2, 1))), of_clips, of_rounds))
    return chance + rounds + judges, np.maximum(estimated, chance) + judges


def _layout(study: ClipStudy, participants: int, of_human: bool = False) -> Layout:
    each = study.on_humans / study.humans if of_human else (study.each - study.on_humans) / study.bots
    votes = max(participants * each, 1)
    # Nobody sees a clip twice.
    clips = max(votes / min(study.votes_per_clip, participants), 1)
    clips = min(clips, study.clips_recorded or math.inf)
    # Clips are drawn at random from those recorded, so some rounds have more than their share.
    undrawn = 1 - clips / study.clips_recorded if study.clips_recorded else 1
    same_round = 1 / study.rounds + (1 - 1 / study.rounds) / clips * undrawn
    whole, extra = divmod(each, 1)
    same_judge = (whole**2 + extra * (2 * whole + 1)) / each / votes
    players = study.bots + study.humans * bool(study.on_humans)
    return Layout(votes, same_judge, max(same_round, 1 / clips), 1 / clips, participants, study.rounds, players)


def _fewest(is_enough: Callable[[int], bool]) -> int | None:
    participants = bisect_left(range(2, MAX_PARTICIPANTS + 1), True, key=is_enough) + 2
    return participants if participants <= MAX_PARTICIPANTS else None
