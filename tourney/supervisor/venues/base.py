"""What a tournament needs of the place where its rounds are played."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round


class Venue:
    """Plays rounds on one kind of server. Making one checks what it can, and starts nothing."""

    @asynccontextmanager
    async def open(self, on_note: Callable[[str], None]) -> AsyncIterator[None]:
        """Lasts for the whole tournament."""
        yield

    def new_round(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], recorder: Recorder) -> Round:
        return Round(plan, seats, learned, recorder)

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        """Returns when the round is over. A ServerError spoils it, and the next call must start the server afresh.

        A venue that awaits is cancelled when it should stop, so only one that never does needs `should_stop`.
        """
        raise NotImplementedError
