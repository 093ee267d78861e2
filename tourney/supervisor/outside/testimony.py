"""Makes one event of what several connections say of it. The protocol gives events neither a number nor a time."""

from collections import defaultdict, deque
from collections.abc import Hashable

from attrs import Factory, define


@define
class Event:
    """A death or a blow. Players are the server's ids."""

    t: float
    victim: str
    by: str | None
    cause: str | None
    damage: int = 0
    witnesses: set[Hashable] = Factory(set)


class Testimony:
    def __init__(self, window: float) -> None:
        """Reports more than `window` game seconds apart are of different events."""
        self._window = window
        self._recent: dict[tuple[str, int], deque[Event]] = defaultdict(deque)
        self._unsettled: list[Event] = []

    def add(self, witness: Hashable, report: Event) -> bool:
        """Whether the event is new. Each witness tells of an event once, and in order."""
        recent = self._recent[report.victim, report.damage]
        while recent and recent[0].t < report.t - 10 * self._window:
            recent.popleft()
        for event in recent:
            fits = _agree(event.by, report.by) and _agree(event.cause, report.cause)
            if fits and witness not in event.witnesses and abs(event.t - report.t) <= self._window:
                event.witnesses.add(witness)
                event.t = min(event.t, report.t)
                event.by, event.cause = event.by or report.by, event.cause or report.cause
                return False
        report.witnesses.add(witness)
        recent.append(report)
        self._unsettled.append(report)
        return True

    def take(self, until: float) -> list[Event]:
        settled = sorted((event for event in self._unsettled if event.t <= until), key=lambda event: event.t)
        self._unsettled = [event for event in self._unsettled if event.t > until]
        return settled


def _agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other
