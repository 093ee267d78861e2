"""Records, as a round goes on, the stretches of time in which a person is not at the controls."""

import attrs

from tourney.record.facts import Absence, Away
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.referee import Referee


class AbsenceLog:
    """Turns repeated notes of whether a person is there into absences with a start and an end."""

    def __init__(self, recorder: Recorder, referee: Referee) -> None:
        self._recorder, self._referee = recorder, referee
        self._stretches: dict[str, list[Absence]] = {}

    def note(self, name: str, why: Away | None, since: float | None = None) -> None:
        """Call it often once the round has begun, with None for someone who is there.

        The first call for a person counts from the round's start. `since` dates an absence that was noticed late.
        """
        now = self._referee.played if name in self._stretches else 0.0
        stretches = self._stretches.setdefault(name, [])
        if stretches and stretches[-1].end is None:
            if stretches[-1].why is why:
                return
            stretches[-1] = attrs.evolve(stretches[-1], end=now)
            self._recorder.set_absence(stretches[-1])
        if why:
            earliest = stretches[-1].end or 0.0 if stretches else 0.0
            stretches.append(Absence(name, now if since is None else min(now, max(since, earliest)), None, why))
            self._recorder.set_absence(stretches[-1])

    def idle_times(self) -> dict[str, float]:
        """By name, in game seconds. Someone who was removed has no character in the game, so that does not count."""
        return {
            name: sum(each.until(self._referee.played) - each.start for each in own if each.why is not Away.REMOVED)
            for name, own in self._stretches.items()
        }
