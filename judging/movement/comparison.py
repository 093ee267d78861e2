"""Whether a classifier can tell one player's movement from people's, on the same maps."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs
import numpy as np

from judging.movement.classifiers import Learner, forest_and_line
from judging.movement.cross_validation import MOVEMENT_EFFORT, Effort, held_out_aucs, on_shared_maps
from judging.movement.feature_differences import FeatureDifference, differences, giveaways
from judging.movement.features import FEATURES, Feature
from judging.movement.motion import WINDOW
from judging.movement.pairs import Auc, Measured, measured, pooled
from judging.movement.recording import Recording
from judging.names import plain_name

FEWEST_RECORDINGS = 2  # one to hold out, and one to learn from


class NotEnoughRecordings(ValueError):
    """The recordings cannot answer the question. The message says what is lacking."""


@attrs.frozen
class Amount:
    """How much recorded play one side has. `seconds` are those in whole windows."""

    recordings: int
    players: int
    windows: int
    seconds: float


@attrs.frozen
class Comparison:
    """How well a player can be told from people, and by what.

    `differences` has every feature, and `giveaways` the few that are most telling and least alike.
    """

    auc: Auc
    maps: tuple[str, ...]
    player: Amount
    people: Amount
    giveaways: tuple[FeatureDifference, ...]
    differences: tuple[FeatureDifference, ...] = attrs.field(repr=False)


def compare(
    player: Iterable[Recording | Measured],
    people: Iterable[Recording | Measured],
    seed: int = 0,
    learner: Learner = forest_and_line,
) -> Comparison:
    """A recording that is given on both sides counts as the player's alone. Raises `NotEnoughRecordings`."""
    return compare_sides(*usable(measured(player), measured(people)), seed, learner, FEATURES, MOVEMENT_EFFORT)


def compare_sides(
    ours: Sequence[Measured],
    theirs: Sequence[Measured],
    seed: int,
    learner: Learner,
    features: Sequence[Feature[Any]],
    effort: Effort,
) -> Comparison:
    """The test itself, for any features. The sides must share their maps, and no recording."""
    auc = pooled(held_out_aucs(ours, theirs, np.random.default_rng(seed), learner, effort), ours, theirs)
    ranked = differences(ours, theirs, features)
    maps = tuple(sorted({each.map: each.recording.map for each in theirs}.values()))
    return Comparison(
        auc, maps, _amount(ours), _amount(theirs), tuple(giveaways(ranked, ours, theirs, features)), tuple(ranked)
    )


def halves(people: Iterable[Recording | Measured], seed: int = 0) -> tuple[list[Measured], list[Measured]]:
    """The recordings split at random into two sides, evenly on each map."""
    rng, everyone = np.random.default_rng(seed), in_order(each for each in measured(people) if len(each.rows))
    shuffled = sorted((everyone[i] for i in rng.permutation(len(everyone))), key=lambda each: each.map)
    return shuffled[::2], shuffled[1::2]


def usable(player: Sequence[Measured], people: Sequence[Measured]) -> tuple[list[Measured], list[Measured]]:
    """Each side's recordings that have whole windows, on maps that both sides have."""
    people = [each for each in people if not any(each.recording.repeats(own.recording) for own in player)]
    if not people:
        raise NotEnoughRecordings("there are no recordings of people besides the player's own")
    ours, theirs = (in_order(each for each in side if len(each.rows)) for side in (player, people))
    for side, whose in ((ours, "the player has"), (theirs, "the people have")):
        if not side:
            raise NotEnoughRecordings(f"{whose} no {WINDOW} s of movement without a death or a gap")
    shared = on_shared_maps(ours, theirs)
    if not shared[0]:
        raise NotEnoughRecordings(
            f"no map in common: the player was on {_maps(ours)}, and the people on {_maps(theirs)}"
        )
    for side, whose in zip(shared, ("the player has", "the people have"), strict=True):
        if len(side) < FEWEST_RECORDINGS:
            raise NotEnoughRecordings(
                f"{whose} only one recording with {WINDOW} s unbroken on the maps in common ({_maps(side)}). Whole "
                f"recordings are held out, so each side needs {FEWEST_RECORDINGS} rounds or traces, and better 8"
            )
    return shared


def in_order(recordings: Iterable[Measured]) -> list[Measured]:
    """So that the result depends neither on the files' names nor on their order."""
    return sorted(recordings, key=lambda each: each.recording.fingerprint)


def _maps(side: Sequence[Measured]) -> str:
    return ", ".join(sorted({each.recording.map for each in side}))


def _amount(side: Sequence[Measured]) -> Amount:
    players = {plain_name(each.recording.player) for each in side}
    seconds = round(sum(each.seconds for each in side), 2)
    return Amount(len(side), len(players), sum(len(each.rows) for each in side), seconds)
