"""Chooses the venue for a stock server or for the BotPrize mod. Which one is running is known only once connected."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from tourney.errors import InputError
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.base import Venue
from tourney.supervisor.venues.ut2004.botprize_mod.venue import ModVenue
from tourney.supervisor.venues.ut2004.mod_detection import has_botprize_mod
from tourney.supervisor.venues.ut2004.server import HasBotPrizeMod
from tourney.supervisor.venues.ut2004.timeouts import Timeouts
from tourney.supervisor.venues.ut2004.venue import Ut2004Venue

_CHANGED = "this tournament began on a stock server, and cannot go on with the BotPrize mod"


class StockOrModVenue(Venue):
    """Passes every call to the venue that suits the server. A tournament that is `resumed` keeps to its kind."""

    def __init__(self, settings: Settings, seats: Sequence[Seat], timeouts: Timeouts, resumed: bool = False) -> None:
        self._arguments, self._resumed = (settings, seats, timeouts), resumed
        installed = bool(settings.ut2004 and has_botprize_mod(settings.ut2004))
        if settings.ut2004 and settings.botprize_mod and not installed:
            raise InputError(f"the GameBots2004.u in {settings.ut2004} is not the BotPrize mod's")
        if installed and resumed and not settings.botprize_mod:
            raise InputError(_CHANGED)
        self._venue = (
            ModVenue(*self._arguments) if installed or settings.botprize_mod else Ut2004Venue(*self._arguments)
        )

    @asynccontextmanager
    async def open(self, on_note: Callable[[str], None]) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            has_the_mod = False
            try:
                await stack.enter_async_context(self._venue.open(on_note))
            except* HasBotPrizeMod:
                has_the_mod = True
            if has_the_mod:
                if self._resumed:
                    raise InputError(_CHANGED)
                self._venue = ModVenue(*self._arguments)
                await stack.enter_async_context(self._venue.open(on_note))
            yield

    def as_played(self, settings: Settings, seats: list[Seat]) -> tuple[Settings, list[Seat]]:
        return self._venue.as_played(settings, seats)

    def new_round(self, plan: RoundPlan, seats: list[Seat], learned: dict[str, Any], recorder: Recorder) -> Round:
        return self._venue.new_round(plan, seats, learned, recorder)

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        await self._venue.play(round_, should_stop)
