"""Plays rounds on a GameBots2004 server that is not our arena."""

from collections.abc import Sequence

from tourney.supervisor.seats import Seat
from tourney.supervisor.settings import Settings
from tourney.supervisor.venue import Venue


class OutsideServer(Venue):
    def __init__(self, settings: Settings, seats: Sequence[Seat]) -> None:
        self._settings, self._seats = settings, seats
