"""What the statistics yield. Throughout, None means that there is not enough to say."""

from enum import StrEnum

import attrs

from judging.standings import Share
from judging.votes import Kind

DEFAULT_MARGIN = 0.1
NOT_ENOUGH = "not enough to say"


@attrs.frozen
class Estimate:
    """A value and its 95% interval."""

    value: float = attrs.field(converter=float)
    low: float = attrs.field(converter=float)
    high: float = attrs.field(converter=float)


class Verdict(StrEnum):
    """What the votes show of a bot's humanness, compared with the humans' average."""

    DISTINGUISHABLE = "distinguishable"
    EQUIVALENT = "equivalent"
    TOO_FEW_VOTES = "too few votes"


@attrs.frozen
class Prize:
    """Whether a bot reaches the prize's two bars: a humanness of 50%, and the humans' average."""

    half: bool
    humans_average: bool | None


@attrs.frozen
class PlayerStats:
    """What a panel made of a player.

    `humanness` is the share of `votes`, with an interval that allows for votes sharing a judge or a round. `adjusted`
    is as if every judge had met the player equally often. `gap` is that, less the same for the humans. Humans have
    no `gap` or `verdict`, and only entrants have a `prize`.
    """

    name: str
    kind: Kind
    votes: Share | None = None
    judges: int = 0
    humanness: Estimate | None = None
    adjusted: Estimate | None = None
    gap: Estimate | None = None
    verdict: Verdict | None = None
    prize: Prize | None = None


@attrs.frozen
class JudgeStats:
    """How well somebody who voted told humans from bots.

    The votes of those `on_panel` make humanness. A viewer of clips has no `kind`. `hits` are votes on humans that said
    human, and `false_alarms` votes on the others that did. A `criterion` above zero leans towards "bot".
    """

    name: str
    kind: Kind | None
    on_panel: bool
    accuracy: Share
    accuracy_estimate: Estimate
    hits: Share | None
    false_alarms: Share | None
    balanced_accuracy: Estimate | None
    d_prime: Estimate | None
    criterion: Estimate | None


@attrs.frozen
class Agreement:
    """Of the `pairs` of votes on one player in one round or clip, `observed` agreed. `alpha` is Krippendorff's."""

    pairs: int
    observed: float
    alpha: float


@attrs.frozen
class Panel:
    """The figures from one kind of vote. `humans` pools the votes on all who count as human."""

    players: tuple[PlayerStats, ...]
    judges: tuple[JudgeStats, ...]
    humans: Share | None
    humans_adjusted: Estimate | None
    agreement: Agreement | None


@attrs.frozen
class WeightedScore:
    """A player's 2014 score: `h` is the mean of the first-person `fpa` and the third-person `tpa`."""

    name: str
    kind: Kind
    fpa: float | None
    tpa: float | None
    h: float | None


@attrs.frozen
class Reliability:
    """A judge's right less wrong votes, as a share of all.

    `weight` is that over the panel's mean, with negatives as zero.
    """

    name: str
    reliability: float
    weight: float


@attrs.frozen
class Score2014:
    """The players' 2014 scores, with the reliabilities of the judges and viewers that weighted them."""

    players: tuple[WeightedScore, ...]
    judges: tuple[Reliability, ...]
    viewers: tuple[Reliability, ...]


@attrs.frozen
class Skill:
    """A rating on the Elo scale, on which the mean player has 1500."""

    name: str
    kind: Kind
    rating: Estimate | None
