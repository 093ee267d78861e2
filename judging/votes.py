"""Who plays, what a tag is, and the one rule for which tags are votes: `pick_votes`."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Kind(StrEnum):
    """What a player is: an entrant's bot, the server's own bot, a person, or a script that fills a person's seat."""

    BOT = "bot"
    NATIVE = "native"
    HUMAN = "human"
    STAND_IN = "stand-in"


class Method(StrEnum):
    """Which of a judge's tags on a target in a round are votes.

    WEIGHTED_2014 picks the same tags as the rules do, and then weights them by judge.
    """

    LAST = "last"
    FIRST = "first"
    ALL = "all"
    WEIGHTED_2014 = "2014"


class Rules(StrEnum):
    """The rule set of a tournament, which decides what a tag does and which tags are votes."""

    BOTPRIZE2012 = "botprize2012"
    CEC2011 = "cec2011"
    DEATHMATCH = "deathmatch"

    @property
    def judging(self) -> bool:
        return self is not Rules.DEATHMATCH

    @property
    def damage(self) -> float:
        """What all damage is multiplied by. The BotPrize mod's 0.4 makes fights last long enough to judge."""
        return 0.4 if self.judging else 1.0

    @property
    def method(self) -> Method | None:
        """How these rules pick the votes, or None if nobody judges."""
        return {Rules.BOTPRIZE2012: Method.LAST, Rules.CEC2011: Method.FIRST}.get(self)

    def method_for(self, requested: Method | None) -> Method | None:
        """The method to use. FIRST and ALL override the rules, and any other request gives the rules' own method."""
        return requested if self.judging and requested in (Method.FIRST, Method.ALL) else self.method


@attrs.frozen
class Tag:
    """A judge's verdict on a target, given with the Link Gun `t` game seconds into a round."""

    round: int
    t: float
    judge: str
    target: str
    says_human: bool


AnyTag = TypeVar("AnyTag", bound=Tag)


def pick_votes(judge: "ArrayLike", target: "ArrayLike", t: "ArrayLike", method: Method | None) -> "NDArray[np.intp]":
    """The indexes of the tags that are votes, in order of judge, target and time.

    Each argument has an entry for each tag. `judge` and `target` number the appearances, where an appearance is one
    player in one round. Of two tags with the same `t`, the one given second is the later. Nobody votes on themselves,
    and with no `method` nobody votes at all.
    """
    import numpy as np  # slow to load, and most programs import this module for its enums alone

    judges, targets = np.asarray(judge, np.int64), np.asarray(target, np.int64)
    pair = judges * (targets.max(initial=0) + 1) + targets
    order = np.lexsort((np.asarray(t), pair))
    order = order[(judges != targets)[order]]
    match method:
        case None:
            return order[:0]
        case Method.ALL:
            return order
        case Method.FIRST:
            return order[np.diff(pair[order], prepend=-1) != 0]
        case _:
            return order[np.diff(pair[order], append=-1) != 0]


def votes(tags: Iterable[AnyTag], rules: Rules, method: Method | None = None) -> list[AnyTag]:
    """`pick_votes` for `Tag` objects, in order of round and time. Ties keep the order of each pair's first tag."""
    given = list(tags)
    appearances: dict[tuple[int, str], int] = {}
    judges = [appearances.setdefault((tag.round, tag.judge), len(appearances)) for tag in given]
    targets = [appearances.setdefault((tag.round, tag.target), len(appearances)) for tag in given]
    place = {pair: n for n, pair in enumerate(dict.fromkeys(zip(judges, targets, strict=True)))}
    picked = pick_votes(judges, targets, [tag.t for tag in given], rules.method_for(method)).tolist()
    picked.sort(key=lambda i: (given[i].round, given[i].t, place[judges[i], targets[i]]))
    return [given[i] for i in picked]


class VoteTracker(Generic[AnyTag]):
    """Tells the referee whether a tag is a vote as soon as it lands, so that a penalty can follow at once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._votes: dict[tuple[int, str, str], list[AnyTag]] = {}

    def cast(self, tag: AnyTag) -> bool:
        """Whether `tag` is its judge's vote on its target, among the tags cast so far."""
        key = tag.round, tag.judge, tag.target
        self._votes[key] = votes([*self._votes.get(key, ()), tag], self._rules)
        return any(vote is tag for vote in self._votes[key])


def is_rehearsal(kinds: Mapping[str, Kind]) -> bool:
    """Whether synthetic stand-ins played, and no person did."""
    return Kind.STAND_IN in kinds.values() and Kind.HUMAN not in kinds.values()


def humans(kinds: Mapping[str, Kind]) -> set[str]:
    """The names that count as human: stand-ins in a rehearsal, but once a person has a seat, only people."""
    human = Kind.STAND_IN if is_rehearsal(kinds) else Kind.HUMAN
    return {name for name, kind in kinds.items() if kind == human}
