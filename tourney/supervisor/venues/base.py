"""What a tournament needs of the place where its rounds are played."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.settings import Settings


class Venue:
    """Plays rounds on one kind of server. Making one checks what it can, and starts nothing."""

    @asynccontextmanager
    async def open(self, on_note: Callable[[str], None]) -> AsyncIterator[None]:
        """Lasts for the whole tournament."""
        yield

    def as_played(self, settings: Settings, seats: list[Seat]) -> tuple[Settings, list[Seat]]:
        """Once it is open, gives a new tournament's settings and seats with what the server decides for itself."""
        return settings, seats

    def new_round(self, plan: RoundPlan, seats: list[Seat], learned: dict[str, Any], recorder: Recorder) -> Round:
        """Where the server adds natives itself, the round appends their seats to `seats`."""
        return Round(plan, seats, learned, recorder)

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        """Returns when the round is over. A ServerError spoils it, and the next call must start the server afresh.

        A venue that awaits is cancelled when it should stop, so only one that never does needs `should_stop`.
        """
        raise NotImplementedError
