"""What the supervisor tells a display while a tournament runs."""

from enum import StrEnum

import attrs

from judging.standings import Results
from judging.votes import Tag
from tourney.record.facts import Fault, Frag, Penalty


class Connection(StrEnum):
    CONNECTING = "connecting"
    PLAYING = "playing"
    MISSING = "missing"
    FAILED = "failed"
    LEFT = "left"


@attrs.frozen
class Progress:
    """A moment of round `round`, counted from 1. The round is over once `results.rounds` includes it.

    `elapsed` and `length` are seconds as a player feels them, `speed` is measured in times real time, and `news`
    holds the facts since the previous report.
    """

    round: int
    rounds: int
    map_name: str
    elapsed: float
    length: float
    speed: float
    results: Results
    connections: dict[str, Connection]
    news: list[Frag | Penalty | Tag | Fault] = attrs.Factory(list)
    note: str = ""
