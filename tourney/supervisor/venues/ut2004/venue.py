"""Plays rounds on a stock UT2004 server."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

import attrs

from judging.votes import Kind, Rules
from tourney.errors import InputError, ServerError
from tourney.seeds import derive
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.base import Venue
from tourney.supervisor.venues.ut2004.connections import RoundConnections
from tourney.supervisor.venues.ut2004.launcher import MOST_PLAYERS
from tourney.supervisor.venues.ut2004.roster import PlayerType, type_of
from tourney.supervisor.venues.ut2004.round import Ut2004Round
from tourney.supervisor.venues.ut2004.server import Server
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_MOST_DRAWS = 2000


def check_the_seats(settings: Settings, seats: Sequence[Seat]) -> None:
    others = [seat for seat in seats if not seat.is_person]
    # A bot that is still shaking hands takes a place too.
    if (count := len(others) + settings.humans) >= MOST_PLAYERS:
        raise InputError(f"{count} players are too many: with natives, UT2004 has room for {MOST_PLAYERS - 1}")
    if all(seat.kind is Kind.NATIVE for seat in others) and not settings.humans:
        raise InputError("GameBots reports frags only to a bot or a person's observer: natives cannot play alone")


class Ut2004Venue(Venue):
    """Checks the server once, and then for each round loads the map and connects the players."""

    def __init__(self, settings: Settings, seats: Sequence[Seat], timeouts: Timeouts) -> None:
        if settings.rules is Rules.CEC2011:
            raise InputError("cec2011 needs a gun that kills by verdict, which only our arena has: use botprize2012")
        check_the_seats(settings, seats)
        self._has_bots = any(seat.program for seat in seats)
        self._settings, self._timeouts, self._server = settings, timeouts, Server(settings, timeouts)
        self._on_note: Callable[[str], None] = lambda _: None
        self._last_aliases: dict[str, bool] = {}  # whether a person had that alias

    @asynccontextmanager
    async def open(self, on_note: Callable[[str], None]) -> AsyncIterator[None]:
        self._on_note = on_note
        async with self._server.held(on_note, self._has_bots):
            if self._settings.user_logs:
                raise InputError("user-logs does nothing without the BotPrize mod, which this server does not run")
            yield

    def new_round(self, plan: RoundPlan, seats: Sequence[Seat], learned: dict[str, Any], recorder: Recorder) -> Round:
        level, password = self._server.maps[plan.map_name], self._server.address.password
        plan = attrs.evolve(plan, level=level, password=password, alias_seed=self._fresh_aliases(plan, seats))
        round_ = Ut2004Round(plan, seats, learned, recorder, self._timeouts)
        self._last_aliases = {
            round_.aliases[seat.name].lower(): seat.is_person for seat in seats if seat.name in round_.aliases
        }
        return round_

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        assert isinstance(round_, Ut2004Round)
        server = self._server
        round_.report()
        await server.prepare(round_.plan.map_name, round_.report)
        connections = RoundConnections(round_, server.control, server.address, self._timeouts, self._on_note)
        try:
            await connections.play(server.game_address)
        except* ServerError as errors:
            raise ServerError(await server.explained(str(errors.exceptions[0]))) from errors
        await server.round_is_over()

    def _fresh_aliases(self, plan: RoundPlan, seats: Sequence[Seat]) -> int | None:
        """A seed that repeats no alias: people keep theirs until they join again, and could get the wrong seat."""
        listed = self._server.control.players.values()
        in_use = {player.name.lower(): True for player in listed if type_of(player.id) is PlayerType.PERSON}
        if plan.alias_seed is None and not in_use:
            return None
        in_use, first = self._last_aliases | in_use, plan.seed if plan.alias_seed is None else plan.alias_seed

        def clashes(seed: int) -> tuple[int, int]:
            drawn = zip(seats, draw_aliases(len(seats), seed).by_seat, strict=True)
            again = [seat.is_person and in_use[alias.lower()] for seat, alias in drawn if alias.lower() in in_use]
            return sum(again), len(again)

        seeds = [derive(first, "draw", number) for number in range(_MOST_DRAWS)]
        return next((seed for seed in seeds if clashes(seed) == (0, 0)), None) or min(seeds, key=clashes)
