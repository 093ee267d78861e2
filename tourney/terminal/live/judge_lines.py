"""The judges' states as plain lines, for a pipe or a log. Their rate is limited, however often the states change."""

import math
from collections import defaultdict, deque

from tourney.supervisor.organiser import Attendance, Attendee

_CHANGES_A_MINUTE = 10  # of one judge. Further ones are held back, and the last is printed
_SETTLED = 3.0  # seconds for which the same people must have been waited for
_FIRST_FIGURES = 4.0  # seconds into a round
_BETWEEN_FIGURES = 60.0
_BETWEEN_FIGURES_IN_TROUBLE = 15.0


def figures(person: Attendee) -> tuple[str, str]:
    """Frame rate and delay, each empty if it is unknown."""
    fps, delay = person.fps, person.delay
    spelled = "" if delay is None else f"{delay * 1000:.0f} ms" if delay < 1 else f"{delay:.1f} s"
    return "" if fps is None else f"{fps:.0f} fps", spelled


def waiting_for(attendance: Attendance) -> str:
    awaited = [person.name for person in attendance.people if person.waited_for]
    if attendance.in_lobby and (free := attendance.seats - len(attendance.people)) > 0:
        awaited.append(f"{free} more to join")
    return f"Waiting for: {', '.join(awaited)}" if awaited else ""


def turned_away(attendance: Attendance) -> list[str]:
    return [f"{name} got no seat: {lacks}" for name, lacks in attendance.turned_away]


class JudgeLines:
    """Remembers what has been printed, so that each line tells of a change."""

    def __init__(self) -> None:
        self._said: dict[str, str] = {}
        self._said_at: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_CHANGES_A_MINUTE))
        self._turned_away: list[str] = []
        self._waiting, self._waiting_since, self._said_waiting = "", 0.0, ""
        self._figures_at, self._struggling = -math.inf, set[str]()
        self._figures_due = _FIRST_FIGURES

    def news(self, attendance: Attendance, now: float) -> list[str]:
        """`now` is in seconds."""
        lines = [
            f"{person.name}: {person.doing}"
            for person in attendance.people
            if self._said.get(person.name) != person.doing and self._may_say(person, now)
        ]
        return (
            lines
            + self._newly_turned_away(attendance, now)
            + self._awaited(attendance, now)
            + self._figures(attendance, now)
        )

    def _may_say(self, person: Attendee, now: float) -> bool:
        if allowed := self._within_limit(person.name, now):
            self._said[person.name] = person.doing
        return allowed

    def _within_limit(self, subject: str, now: float) -> bool:
        times = self._said_at[subject]
        if len(times) == times.maxlen and now - times[0] < 60:
            return False
        times.append(now)
        return True

    def _newly_turned_away(self, attendance: Attendance, now: float) -> list[str]:
        before, self._turned_away = self._turned_away, turned_away(attendance)
        return [line for line in self._turned_away if line not in before and self._within_limit("", now)]

    def _awaited(self, attendance: Attendance, now: float) -> list[str]:
        if (waiting := waiting_for(attendance)) != self._waiting:
            self._waiting, self._waiting_since = waiting, now
        if waiting == self._said_waiting or now - self._waiting_since < _SETTLED:
            return []
        self._said_waiting = waiting
        return [waiting] * bool(waiting)

    def _figures(self, attendance: Attendance, now: float) -> list[str]:
        known = [person for person in attendance.people if any(figures(person))]
        struggling = {person.name for person in known if person.slow or person.late}
        if not attendance.in_play:
            self._figures_due = now + _FIRST_FIGURES
        in_new_trouble = struggling - self._struggling and now - self._figures_at >= _BETWEEN_FIGURES_IN_TROUBLE
        if not (known and (now >= self._figures_due or in_new_trouble)):
            return []
        self._figures_at, self._figures_due, self._struggling = now, now + _BETWEEN_FIGURES, struggling
        each = (
            " ".join(filter(None, (person.name, *figures(person), "(slow)" * (person.name in struggling))))
            for person in known
        )
        return [f"Frame rates and delays: {'; '.join(each)}"]
