"""Measures how late the ticks are, against the schedule that the host keeps."""

from collections import Counter
from typing import Any

from tourney.arena.engine.players import TICK
from tourney.arena.tcp import MOST_LAG
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND

_BINS_A_SECOND = 10_000


class TickTiming:
    """Histograms of how long after it was due each tick began and ended."""

    def __init__(self, first_due: float) -> None:
        self._due = first_due
        self._begun: Counter[int] = Counter()
        self._done: Counter[int] = Counter()

    def tick_begins(self, now: float) -> None:
        self._begun[int(max(0.0, now - self._due) * _BINS_A_SECOND)] += 1

    def tick_done(self, now: float, speed: float) -> None:
        self._done[int(max(0.0, now - self._due) * _BINS_A_SECOND)] += 1
        self._due = max(self._due + TICK / (GAME_SECONDS_PER_SECOND * speed), now - MOST_LAG)

    def take_report(self) -> dict[str, Any]:
        """Covers the ticks since the last report."""
        begun, done = self._begun, self._done
        self._begun, self._done = Counter(), Counter()
        return {"type": "timing", "ticks": begun.total(), "late_ms": _spread(begun), "done_ms": _spread(done)}


def _spread(bins: Counter[int]) -> dict[str, float]:
    """The median, 99th percentile and maximum in milliseconds, each rounded up to the top of its bin."""
    figures, shares, passed = {}, {"median": 0.5, "p99": 0.99, "worst": 1.0}, 0
    for number, count in sorted(bins.items()):
        passed += count
        for name, share in shares.items():
            if name not in figures and passed >= share * bins.total():
                figures[name] = (number + 1) * 1000 / _BINS_A_SECOND
    return figures
