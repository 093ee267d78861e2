"""Humanness and judge accuracy with their intervals, and the results format."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs

from judging.votes import Kind, Rules, Tag, humans, is_rehearsal

RESULTS_FORMAT = 1
Z_95 = 1.959963984540054


@attrs.frozen
class Share:
    """`count` out of `of`, which is at least 1. `low` and `high` bound its 95% Wilson interval."""

    count: int
    of: int

    @property
    def value(self) -> float:
        return self.count / self.of

    @property
    def low(self) -> float:
        return _wilson_low(self.count, self.of)

    @property
    def high(self) -> float:
        return 1 - _wilson_low(self.of - self.count, self.of)

    def __add__(self, other: "Share") -> "Share":
        return Share(self.count + other.count, self.of + other.of)

    def as_json(self) -> dict[str, Any]:
        return {"count": self.count, "of": self.of, "low": self.low, "high": self.high}


def wilson(count: float, of: float) -> tuple[float, float]:
    return _wilson_low(count, of), 1 - _wilson_low(of - count, of)


def _wilson_low(count: float, of: float) -> float:
    if count <= 0:
        return 0.0  # The formula misses it by a rounding error.
    spread = Z_95 * math.sqrt(count * (of - count) / of + Z_95**2 / 4)
    return (count + Z_95**2 / 2 - spread) / (of + Z_95**2)


class VoteCount:
    """Running totals by name. Several people may share a name, so pick the votes first and name them afterwards."""

    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self._humans = humans(kinds)
        self._judged: Counter[str] = Counter()
        self._judged_human: Counter[str] = Counter()
        self._cast: Counter[str] = Counter()
        self._right: Counter[str] = Counter()

    def seat(self, kinds: Mapping[str, Kind]) -> None:
        self._humans = humans(kinds)

    def add(self, judge: str, target: str, says_human: bool, weight: int = 1) -> None:
        self._cast[judge] += weight
        self._right[judge] += weight * (says_human == (target in self._humans))
        if judge in self._humans:
            self._judged[target] += weight
            self._judged_human[target] += weight * says_human

    def withdraw(self, vote: Tag) -> None:
        self.add(vote.judge, vote.target, vote.says_human, weight=-1)

    def humanness(self, name: str) -> Share | None:
        """The share of human judges' votes on `name` that said human."""
        return Share(self._judged_human[name], self._judged[name]) if self._judged[name] else None

    def accuracy(self, name: str) -> Share | None:
        """The share of `name`'s votes that were right."""
        return Share(self._right[name], self._cast[name]) if self._cast[name] else None


@attrs.frozen
class Standing:
    """One player's figures. None is a figure that the source does not give, or a share of no votes."""

    name: str
    kind: Kind
    frags: int | None = None
    deaths: int | None = None
    score: int | None = None
    humanness: Share | None = None
    accuracy: Share | None = None
    faults: tuple[tuple[str, int], ...] = ()  # how many of each kind

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.kind.value,
            "frags": self.frags,
            "deaths": self.deaths,
            "score": self.score,
            "humanness": self.humanness and self.humanness.as_json(),
            "accuracy": self.accuracy and self.accuracy.as_json(),
            "faults": dict(self.faults),
        }


@attrs.frozen
class Results:
    """`rounds` counts finished rounds. `cut_short` says that the figures also include an unfinished one."""

    rules: Rules
    rounds: int
    file: str | None
    players: tuple[Standing, ...]
    cut_short: bool = False

    @property
    def kinds(self) -> dict[str, Kind]:
        return {player.name: player.kind for player in self.players}

    @property
    def rehearsal(self) -> bool:
        return is_rehearsal(self.kinds)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": RESULTS_FORMAT,
            "rules": self.rules.value,
            "rehearsal": self.rehearsal,
            "rounds": self.rounds,
            "cut_short": self.cut_short,
            "file": self.file,
            "players": [player.as_json() for player in self.players],
        }
