"""What a tournament records, besides tags, play logs and tracks. `t` is game seconds since the round began."""

import math
from enum import StrEnum
from typing import Any

import attrs

from judging.votes import Kind


@attrs.frozen
class PlayerRecord:
    """Who or what has a seat in a tournament. `grants` is what it was allowed beyond the common limits.

    `code` is a digest of its source, and `setup` of its program's name, options, grants and starting models. Both are
    empty for a person, and in files from before format 3.
    """

    name: str
    kind: Kind
    program: str = ""
    options: dict[str, Any] = attrs.Factory(dict)
    grants: dict[str, Any] = attrs.Factory(dict)
    code: str = ""
    setup: str = ""


@attrs.frozen
class Enrolment:
    """A person who has joined an evening, whether or not they have played yet.

    `browsers` counts those that have held their seat. If `claimable`, whoever gives the name may take it.
    """

    name: str
    consent: str
    agreed: str
    browsers: int
    practised: bool
    removed: bool
    claimable: bool


class Decision(StrEnum):
    """A step in a tournament that a later resume or edit must not undo."""

    SKIP = "skip"  # a round
    WAIVE = "waive"  # the practice, for everyone
    TRUTH = "truth"  # has been shown
    WITHOUT_LOG = "without-log"  # a killed file of format 2 was edited without its -wal, after this round


@attrs.frozen
class Attempt:
    """One playing of a round. `played` is in game seconds, and None if the round was never ended."""

    key: int
    round: int
    map_name: str
    seed: int
    aliases: dict[str, str]
    finished: bool
    played: float | None
    spoiled: bool = False  # by the server's death


@attrs.frozen
class Frag:
    """A death in play. `cause` is a damage type's class name."""

    t: float
    killer: str | None
    victim: str
    cause: str

    @property
    def suicide(self) -> bool:
        """By the victim's own hand or by the world, which count alike."""
        return self.killer is None or self.killer == self.victim


@attrs.frozen
class Penalty:
    """The outcome of a vote under `cec2011`: a death, but nobody's frag. Not `fatal` if the loser was dead already."""

    t: float
    judge: str
    target: str
    right: bool
    fatal: bool = True

    @property
    def loser(self) -> str:
        return self.target if self.right else self.judge

    @property
    def points(self) -> int:
        """What the judge gains."""
        return 10 if self.right else -10


@attrs.frozen
class Fault:
    """Something that went wrong with a player, such as a bot's crash or a person's lost connection."""

    t: float
    player: str
    kind: str
    detail: str


class Away(StrEnum):
    """Why nobody controlled a person's character."""

    OFFLINE = "offline"
    LOADING = "loading"
    HIDDEN = "page hidden"
    NOT_CLICKED_IN = "not clicked in"
    REMOVED = "removed"
    NOT_ON_SERVER = "not on the server"


@attrs.frozen
class Absence:
    """A stretch in which nobody controlled a person's character. With no `end`, it lasted as long as the round did."""

    player: str
    start: float
    end: float | None
    why: Away

    def covers(self, t: float) -> bool:
        return self.start <= t < self.until(math.inf)

    def until(self, round_end: float) -> float:
        return round_end if self.end is None else self.end


@attrs.frozen
class Card:
    """A judge's reason for a vote, given after the round. `confidence` is 1 (a guess) to 5 (certain)."""

    judge: str
    target: str
    confidence: int | None
    reason: str


@attrs.frozen
class ClipVote:
    """A third-person vote, on `length` game seconds of `target`'s play from `start`. A viewer has no seat."""

    viewer: str
    target: str
    start: float
    length: float
    says_human: bool
    confidence: int | None
    reason: str
