"""Makes one event of what several connections say of it. The protocol gives events neither a number nor a time."""

from collections import defaultdict, deque

from attrs import Factory, define

# Reports that are more game seconds apart are of different events.
_DEATHS_WITHIN, _HITS_WITHIN = 5.0, 1.5
_REMEMBERED_FOR = 60.0


@define(eq=False)
class Event:
    """A death or a hit. Players go by the server's ids, and `reporters` are the seats whose streams told of it."""

    t: float
    victim: str
    by: str | None
    cause: str | None
    damage: int = 0
    reporters: set[int] = Factory(set)


class Deaths:
    """Makes one death of the reports that the victim and the bystanders give."""

    def __init__(self) -> None:
        self._recent: dict[tuple[str, str | None], deque[Event]] = defaultdict(deque)
        self._unsettled: list[Event] = []

    def add(self, reporter: int, report: Event) -> bool:
        """Whether the death is new. Each stream reports a death once, and in order."""
        recent = self._recent[report.victim, report.by]
        while recent and recent[0].t < report.t - _REMEMBERED_FOR:
            recent.popleft()
        for death in recent:
            if reporter not in death.reporters and abs(death.t - report.t) <= _DEATHS_WITHIN:
                death.reporters.add(reporter)
                death.t, death.cause = min(death.t, report.t), death.cause or report.cause
                return False
        report.reporters.add(reporter)
        recent.append(report)
        self._unsettled.append(report)
        return True

    def take(self, until: float) -> list[Event]:
        settled, self._unsettled = _split(self._unsettled, until)
        return settled


class Hits:
    """Counts each hit from one side's report only.

    The attacker's own report, called a claim, only fills in who fired when the victim did not see.
    """

    def __init__(self) -> None:
        self._unsettled: list[Event] = []
        self._claims: list[Event] = []

    def add(self, hit: Event) -> None:
        self._unsettled.append(hit)

    def add_claim(self, claim: Event) -> None:
        self._claims.append(claim)

    def take(self, until: float) -> list[Event]:
        settled, self._unsettled = _split(self._unsettled, until)
        for hit in sorted(settled, key=lambda hit: hit.by is None):
            fitting = (claim for claim in self._claims if _fits(claim, hit))
            if claim := min(fitting, key=lambda claim: abs(claim.t - hit.t), default=None):
                self._claims.remove(claim)
                hit.by = claim.by
        self._claims = [claim for claim in self._claims if claim.t > until - _HITS_WITHIN]
        return settled


def _fits(claim: Event, hit: Event) -> bool:
    alike = (claim.victim, claim.damage, claim.cause) == (hit.victim, hit.damage, hit.cause)
    return alike and hit.by in (None, claim.by) and abs(claim.t - hit.t) <= _HITS_WITHIN


def _split(events: list[Event], until: float) -> tuple[list[Event], list[Event]]:
    events = sorted(events, key=lambda event: event.t)
    return [event for event in events if event.t <= until], [event for event in events if event.t > until]
