"""Makes one event of what several connections say of it. The protocol gives events neither a number nor a time."""

from collections import defaultdict, deque

from attrs import Factory, define

# Reports that are more game seconds apart are of different events.
_DEATHS_WITHIN, _BLOWS_WITHIN = 5.0, 1.5
_REMEMBERED_FOR = 60.0


@define(eq=False)
class Event:
    """A death or a blow. Players are the server's ids."""

    t: float
    victim: str
    by: str | None
    cause: str | None
    damage: int = 0
    witnesses: set[int] = Factory(set)


class Deaths:
    def __init__(self) -> None:
        self._recent: dict[tuple[str, str | None], deque[Event]] = defaultdict(deque)
        self._unsettled: list[Event] = []

    def add(self, witness: int, report: Event) -> bool:
        """Whether the death is new. Each witness tells of a death once, and in order."""
        recent = self._recent[report.victim, report.by]
        while recent and recent[0].t < report.t - _REMEMBERED_FOR:
            recent.popleft()
        for death in recent:
            if witness not in death.witnesses and abs(death.t - report.t) <= _DEATHS_WITHIN:
                death.witnesses.add(witness)
                death.t, death.cause = min(death.t, report.t), death.cause or report.cause
                return False
        report.witnesses.add(witness)
        recent.append(report)
        self._unsettled.append(report)
        return True

    def take(self, until: float) -> list[Event]:
        settled, self._unsettled = _split(self._unsettled, until)
        return settled


class Hits:
    """One side's word makes a blow, so that none is counted twice. The other's only names an unseen attacker."""

    def __init__(self) -> None:
        self._unsettled: list[Event] = []
        self._claims: list[Event] = []

    def add(self, blow: Event) -> None:
        self._unsettled.append(blow)

    def add_claim(self, hit: Event) -> None:
        self._claims.append(hit)

    def take(self, until: float) -> list[Event]:
        settled, self._unsettled = _split(self._unsettled, until)
        for blow in sorted(settled, key=lambda blow: blow.by is None):
            fitting = (claim for claim in self._claims if _fits(claim, blow))
            if claim := min(fitting, key=lambda claim: abs(claim.t - blow.t), default=None):
                self._claims.remove(claim)
                blow.by = claim.by
        self._claims = [claim for claim in self._claims if claim.t > until - _BLOWS_WITHIN]
        return settled


def _fits(claim: Event, blow: Event) -> bool:
    alike = (claim.victim, claim.damage, claim.cause) == (blow.victim, blow.damage, blow.cause)
    return alike and blow.by in (None, claim.by) and abs(claim.t - blow.t) <= _BLOWS_WITHIN


def _split(events: list[Event], until: float) -> tuple[list[Event], list[Event]]:
    events = sorted(events, key=lambda event: event.t)
    return [event for event in events if event.t <= until], [event for event in events if event.t > until]
