"""Who plays, what a tag is, and which tags the rules count as votes."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Generic, TypeVar

import attrs


class Kind(StrEnum):
    BOT = "bot"
    NATIVE = "native"
    HUMAN = "human"
    STAND_IN = "stand-in"


class Rules(StrEnum):
    BOTPRIZE2012 = "botprize2012"
    CEC2011 = "cec2011"
    DEATHMATCH = "deathmatch"

    @property
    def judging(self) -> bool:
        return self is not Rules.DEATHMATCH

    @property
    def method(self) -> "Method | None":
        return {Rules.BOTPRIZE2012: Method.LAST, Rules.CEC2011: Method.FIRST}.get(self)


class Method(StrEnum):
    """Which tags are votes. The 2014 score weights the votes that the rules pick."""

    LAST = "last"
    FIRST = "first"
    ALL = "all"
    WEIGHTED_2014 = "2014"


@attrs.frozen
class Tag:
    """One verdict. `t` orders the tags of a round; of two with the same `t`, the one given second is the later."""

    round: int
    t: float
    judge: str
    target: str
    says_human: bool


AnyTag = TypeVar("AnyTag", bound=Tag)


class BallotBox(Generic[AnyTag]):
    """Keeps the tag that stands as the vote for each round, judge and target."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._standing: dict[tuple[int, str, str], AnyTag] = {}

    def cast(self, tag: AnyTag) -> bool:
        """Whether `tag` now stands."""
        if not self._rules.judging or tag.judge == tag.target:
            return False
        key = (tag.round, tag.judge, tag.target)
        previous = self._standing.get(key)
        if previous is not None:
            is_later = tag.t >= previous.t
            if is_later != (self._rules is Rules.BOTPRIZE2012):
                return False
        self._standing[key] = tag
        return True

    def votes(self) -> list[AnyTag]:
        return sorted(self._standing.values(), key=lambda vote: (vote.round, vote.t))


def votes(tags: Iterable[AnyTag], rules: Rules) -> list[AnyTag]:
    """The tags that count, by round and time: a judge's last on each target, or under `cec2011` the first."""
    box: BallotBox[AnyTag] = BallotBox(rules)
    for tag in tags:
        box.cast(tag)
    return box.votes()


def is_rehearsal(kinds: Mapping[str, Kind]) -> bool:
    return Kind.STAND_IN in kinds.values() and Kind.HUMAN not in kinds.values()


def humans(kinds: Mapping[str, Kind]) -> set[str]:
    """The names that count as human: stand-ins in a rehearsal, but once a person has a seat, only people."""
    human = Kind.STAND_IN if is_rehearsal(kinds) else Kind.HUMAN
    return {name for name, kind in kinds.items() if kind == human}
