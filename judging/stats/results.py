"""What the statistics yield. Throughout, None means that there is not enough to say."""

from enum import StrEnum

import attrs

from judging.standings import Share
from judging.votes import Kind

ALPHA = 0.05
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
    """Of the `pairs` of votes on one player in one round or clip, `observed` agreed.

    `alpha` is Krippendorff's, and `low` and `high` are its 95% interval.
    """

    pairs: int
    observed: float
    alpha: float
    low: float | None = None
    high: float | None = None


@attrs.frozen
class Contrast:
    """The adjusted humanness of the entrant `a`, less that of `b`.

    The intervals of a panel's contrasts hold all at once, and `p` is corrected to match: it is under 0.05 exactly when
    the interval excludes zero.
    """

    a: str
    b: str
    difference: Estimate | None
    p: float | None

    @property
    def differs(self) -> bool:
        return self.p is not None and self.p < ALPHA


@attrs.frozen
class Panel:
    """The figures from one kind of vote. `humans` pools the votes on all who count as human.

    `contrasts` is None if there are too many entrants. With `one_round`, nothing shows how a player varies between
    rounds, and the contrasts do not allow for it. If the votes are `paired`, each says whether a bot was taken for the
    human when shown beside one, so a gap is to 50%.
    """

    players: tuple[PlayerStats, ...]
    judges: tuple[JudgeStats, ...]
    humans: Share | None
    humans_adjusted: Estimate | None
    agreement: Agreement | None
    contrasts: tuple[Contrast, ...] | None = ()
    one_round: bool = False
    paired: bool = False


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
