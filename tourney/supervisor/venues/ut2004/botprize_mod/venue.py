"""Plays rounds on a server with the BotPrize mod."""

import shlex
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Kind, Rules
from tourney.errors import InputError, ServerError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.settings import MOST_MINUTES, Settings
from tourney.supervisor.venues.base import Venue
from tourney.supervisor.venues.ut2004.botprize_mod.connections import ModConnections
from tourney.supervisor.venues.ut2004.botprize_mod.round import ModRound
from tourney.supervisor.venues.ut2004.botprize_mod.server import ModServer, limits_in_words
from tourney.supervisor.venues.ut2004.timeouts import Timeouts
from tourney.supervisor.venues.ut2004.venue import check_the_seats

_NO_LOG = (
    "The mod's vote log cannot be read from here, so no votes will show, and people's frags may be left out. "
    "To have both, stop now and give the server's UserLogs folder as --user-logs, over a network share if need be"
)


class ModVenue(Venue):
    """Makes a round of each of the mod's matches, and takes its votes from the mod's log."""

    def __init__(self, settings: Settings, seats: Sequence[Seat], timeouts: Timeouts) -> None:
        _refuse_what_the_mod_decides(settings)
        self._bots = [seat for seat in seats if seat.program]
        check_the_seats(settings, self._bots)
        self._timeouts, self._server = timeouts, ModServer(settings, timeouts)
        self._on_note: Callable[[str], None] = lambda _: None
        self._file: Path | None = None  # once a round has begun
        self._lacks_votes = False

    @asynccontextmanager
    async def open(self, on_note: Callable[[str], None]) -> AsyncIterator[None]:
        self._on_note, server = on_note, self._server
        async with server.held(on_note, bool(self._bots)):
            match = limits_in_words(server.control.info)
            match += "" if server.launcher else ". The server chooses its map and length, not --minutes"
            on_note(f"The server has the BotPrize mod. Each round is a match of {match}")
            if granted := [seat.name for seat in self._bots if seat.grant.departures().keys() - {"skill"}]:
                on_note(f"The mod honours no grant but skill, so these play without theirs: {', '.join(granted)}")
            if server.launcher:  # that start was a check, and its clock would run on in the lobby
                await server.round_is_over()
            elif server.log_folders:
                on_note(f"Reading the votes from {server.log_folders[0]}")
            else:
                on_note(_NO_LOG)
            try:
                yield
            finally:
                if self._lacks_votes:
                    merge = f"tourney merge {shlex.quote(str(self._file))} UserLogs"
                    on_note(f"Votes are missing. To add them, copy the server's UserLogs folder here and run: {merge}")

    def as_played(self, settings: Settings, seats: list[Seat]) -> tuple[Settings, list[Seat]]:
        if not self._server.launcher:
            minutes = self._server.control.info.time_limit / GAME_SECONDS_PER_SECOND
            settings = attrs.evolve(settings, minutes=min(round(minutes, 1), MOST_MINUTES))
        players = [seat for seat in seats if seat.kind is not Kind.NATIVE]
        return attrs.evolve(settings, botprize_mod=True, natives=0), players

    def new_round(self, plan: RoundPlan, seats: list[Seat], learned: dict[str, Any], recorder: Recorder) -> Round:
        natives = {at for at, seat in enumerate(seats) if seat.kind is Kind.NATIVE}
        server = self._server
        level, password = server.maps[plan.map_name] if server.launcher else "", server.address.password
        plan = attrs.evolve(plan, level=level, password=password, absent=plan.absent | natives, botprize_mod=True)
        self._file = recorder.path
        return ModRound(plan, seats, learned, recorder, self._timeouts)

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        assert isinstance(round_, ModRound)
        server = self._server
        log = await server.next_match(round_.plan.map_name, round_.report)
        self._lacks_votes |= not server.log_folders
        info = server.control.info
        round_.plan = attrs.evolve(round_.plan, level=info.level, length=60 * info.time_limit - server.control.time)
        round_.match_length = 60 * info.time_limit
        round_.report()
        try:
            await ModConnections(round_, server, log, self._timeouts, self._on_note).play()
        except* ServerError as errors:
            raise ServerError(await server.explained(str(errors.exceptions[0]))) from errors
        if log.problem or not log.name:
            self._lacks_votes = True
            why = f"{server.log_folders[0]} has no log of this match" if server.log_folders else "it is out of reach"
            round_.add_fault("server", "unlogged", f"votes are missing until the log is merged: {log.problem or why}")


def _refuse_what_the_mod_decides(settings: Settings) -> None:
    for flag, given, reason in (
        ("rules", settings.rules is not Rules.BOTPRIZE2012, "always plays by botprize2012"),
        ("natives", settings.natives, "adds natives itself"),
        ("native-skills", settings.native_skills, "adds natives itself"),
        ("speed", settings.speed not in (None, 1), "takes no order to change its speed"),
        (
            "maps",
            settings.maps and not settings.ut2004,
            "takes no order to change the map, unless --ut2004 launches it",
        ),
    ):
        if given:
            raise InputError(f"leave out --{flag}: the server has the BotPrize mod, which {reason}")
