"""The results of a tournament: each player's figures, and the JSON in which they are printed and saved."""

import math
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from judging.votes import Kind, Rules, is_rehearsal

Figure = Literal["humanness", "accuracy"]

RESULTS_FORMAT = 1
Z_95 = 1.959963984540054


@attrs.frozen
class Share:
    """A proportion that keeps its two counts: `count` out of `of`, which is at least 1."""

    count: int
    of: int

    @property
    def value(self) -> float:
        return self.count / self.of

    def __add__(self, other: "Share") -> "Share":
        return Share(self.count + other.count, self.of + other.of)


def wilson(count: float, of: float) -> tuple[float, float]:
    """The limits of Wilson's 95% interval for `count` out of `of`."""
    return _wilson_low(count, of), 1 - _wilson_low(of - count, of)


def _wilson_low(count: float, of: float) -> float:
    if count <= 0:
        return 0.0  # The formula misses it by a rounding error.
    spread = Z_95 * math.sqrt(count * (of - count) / of + Z_95**2 / 4)
    return (count + Z_95**2 / 2 - spread) / (of + Z_95**2)


@attrs.frozen
class Standing:
    """One player's figures. None is a figure that the source does not give, or a share of no votes.

    `intervals` has the 95% limits of those shares that have enough votes. `seats` is the most players who had
    the name in one round. `away_votes` were cast on the player while they were away, and are in no figure.
    Only pooled standings have the `rounds` and `minutes` in which the score was made.
    """

    name: str
    kind: Kind
    frags: int | None = None
    deaths: int | None = None
    score: int | None = None
    humanness: Share | None = None
    accuracy: Share | None = None
    faults: tuple[tuple[str, int], ...] = ()  # how many of each kind
    intervals: Mapping[Figure, tuple[float, float]] = attrs.Factory(dict)
    seats: int = 1
    away_votes: int = 0
    rounds: int | None = None
    minutes: float | None = None

    @property
    def score_per_minute(self) -> float | None:
        # Rounded, so that equal rates tie however their minutes were added up.
        return round(self.score / self.minutes, 9) if self.score is not None and self.minutes else None

    @property
    def ranked_on(self) -> float | None:
        """Pooled players may have played for different times, so they are ranked on their rate."""
        return self.score if self.rounds is None else self.score_per_minute

    def share_as_json(self, figure: Figure) -> dict[str, Any] | None:
        share, (low, high) = getattr(self, figure), self.intervals.get(figure, (None, None))
        return {"count": share.count, "of": share.of, "low": low, "high": high} if share else None

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.kind.value,
            "frags": self.frags,
            "deaths": self.deaths,
            "score": self.score,
            "rounds": self.rounds,
            "score_per_minute": self.score_per_minute,
            "humanness": self.share_as_json("humanness"),
            "accuracy": self.share_as_json("accuracy"),
            "faults": dict(self.faults),
            "seats": self.seats,
            "away_votes": self.away_votes,
        }


@attrs.frozen
class Results:
    """The standings of one tournament, or of several that were pooled.

    `rounds` counts finished rounds. `cut_short` says that the figures also include an unfinished one.
    `not_fully_blind` says that people judged on a stock UT2004 server, which gives bots away.

    `statistics` is the rest of the JSON, once the results have been analysed.
    """

    rules: Rules
    rounds: int
    file: str | None
    players: tuple[Standing, ...]
    cut_short: bool = False
    not_fully_blind: bool = False
    statistics: Mapping[str, Any] = attrs.field(factory=dict, eq=False, repr=False)

    @property
    def kinds(self) -> dict[str, Kind]:
        return {player.name: player.kind for player in self.players}

    @property
    def rehearsal(self) -> bool:
        return is_rehearsal(self.kinds)

    @property
    def ranked_by_rate(self) -> bool:
        return any(player.rounds is not None for player in self.players)

    @property
    def away_votes(self) -> int:
        return sum(player.away_votes for player in self.players)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": RESULTS_FORMAT,
            "rules": self.rules.value,
            "rehearsal": self.rehearsal,
            "not_fully_blind": self.not_fully_blind,
            "rounds": self.rounds,
            "cut_short": self.cut_short,
            "file": self.file,
            "players": [player.as_json() for player in self.players],
            **self.statistics,
        }
