"""What the supervisor tells a display while a tournament runs."""

from enum import StrEnum
from functools import lru_cache

import attrs

from judging.standings import Results
from judging.stats.panel import assess, with_intervals
from judging.stats.results import DEFAULT_MARGIN, Panel
from judging.vote_table import VoteTable
from judging.votes import Kind, Tag
from tourney.record.facts import Fault, Frag, Penalty


class ConnectionStatus(StrEnum):
    """Whether a seat's player is in the game, and if not, why."""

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
    connections: dict[str, ConnectionStatus]
    news: list[Frag | Penalty | Tag | Fault] = attrs.Factory(list)
    note: str = ""
    votes: VoteTable | None = None  # that `results` were worked out from
    link: str = ""  # at which to watch

    def results_with_intervals(self) -> Results:
        """Intervals take some milliseconds to work out, so only a display that shows them asks for them."""
        if self.votes is None:
            return self.results
        return with_intervals(self.results, _panel(self.votes, tuple(self.results.kinds.items())))


@lru_cache(maxsize=1)
def _panel(votes: VoteTable, kinds: tuple[tuple[str, Kind], ...]) -> Panel:
    return assess(votes, dict(kinds), DEFAULT_MARGIN)
