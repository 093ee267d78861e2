"""Finds each round a match on the mod: by launching a server for it, or by waiting for a running one's next."""

import math
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import trio

from tourney.errors import InputError, ServerError
from tourney.gamebots import messages as m
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.vote_logs.live_log import LiveLog
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.ut2004.botprize_mod.log_folder import folders_of_a_running_server, folders_of_a_server_in
from tourney.supervisor.venues.ut2004.launcher import system_folder
from tourney.supervisor.venues.ut2004.mod_detection import runs_botprize_mod
from tourney.supervisor.venues.ut2004.server_access import SECONDS_A_TRY, ServerAccess
from tourney.supervisor.venues.ut2004.settings_backup import is_within_reach
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

NO_LIMIT = "its matches have no time limit", "start it with ?TimeLimit=10?GoalScore=0"


def limits_in_words(info: m.GameInfo) -> str:
    frags = f", or until somebody has {info.frag_limit} frags" if is_within_reach(info.frag_limit) else ""
    return f"{info.time_limit} min on the game's clock{frags}"


class ModServer(ServerAccess):
    """A server with the mod. Nothing but queries is ever sent to its control port."""

    def __init__(self, settings: Settings, timeouts: Timeouts) -> None:
        super().__init__(settings, timeouts)
        self.log_folders: list[Path] = []  # none if the log cannot be read from here
        self._time_limit = math.ceil(round(settings.minutes * GAME_SECONDS_PER_SECOND, 6))  # to launch with
        self._has_had_its_round = False  # of the match that `control` is connected to

    @property
    def has_reached_a_limit(self) -> bool:
        """The match is then over, or in overtime."""
        info, best = self.control.info, max(self.control.scores.values(), default=0)
        return self.control.time >= 60 * info.time_limit or 0 < info.frag_limit <= best

    async def next_match(self, map_name: str, report: Callable[[str], None]) -> LiveLog:
        """Returns when `control` is connected to a match that can be a round. Only a launched one is on that map."""
        if self.launcher:
            report(f"starting the server on {map_name}")
            await self.launcher.stop()
            log = await trio.to_thread.run_sync(LiveLog, self.log_folders, map_name)
            self.address = await self.launcher.launch(map_name, self._time_limit)
            await self._connect(self._timeouts.answer)
            if self.control.info.level.lower() != map_name.lower():
                raise ServerError(await self.explained(f"the server loads {self.control.info.level}, not {map_name}"))
            return log
        with suppress(ServerError):
            await self.control.say_and_wait()
        while self.control.lost or not self._is_young_enough():
            why = "" if self.control.lost or self._has_had_its_round else ", since this one is more than half over"
            report(f"waiting for the next match on {self.address.host}{why}")
            while not self.control.lost:
                await trio.sleep(SECONDS_A_TRY)
            await self._connect(self._timeouts.next_match)
        level, age = self.control.info.level, self.control.time
        return await trio.to_thread.run_sync(LiveLog, self.log_folders, level, age, abandon_on_cancel=True)

    async def round_is_over(self) -> None:
        self._has_had_its_round = True
        if self.launcher:
            self.control.close()
            await self.launcher.stop()

    def _is_young_enough(self) -> bool:
        half_is_left = self.control.time <= 30 * self.control.info.time_limit
        return half_is_left and not (self._has_had_its_round or self.has_reached_a_limit)

    async def _reach(self, on_note: Callable[[str], None]) -> None:
        if self.launcher:
            self.address = await self.launcher.launch(self._first_map, self._time_limit)
            await self._connect(self._timeouts.answer)
            return
        try:
            await self._connect(0)
        except ServerError as error:
            on_note(f"Waiting for the server's next match: {error}")
            await self._connect(self._timeouts.next_match)

    async def _begin(self, stack: AsyncExitStack, on_note: Callable[[str], None]) -> None:
        given, game = self._settings.user_logs, self._settings.ut2004
        if game:
            self.log_folders = [given.expanduser()] if given else folders_of_a_server_in(system_folder(game))
        else:
            self.log_folders = folders_of_a_running_server(given, self.control.local_port)

    async def _connect(self, timeout: float) -> None:
        """Also waits for the first batch, which tells how old the match is."""
        await super()._connect(timeout)
        control, self._has_had_its_round = self.control, False
        # A server that we launch has the mutator, even if its ini keeps that out of the handshake.
        if not (runs_botprize_mod(control.description) or (self.launcher and not control.description.mutators)):
            raise InputError(
                f"the server on {self.address.host} does not run the BotPrize mod: "
                "start it with ?mutator=GameBots2004.BotPrizeMutator"
            )
        if control.info.level and not is_within_reach(control.info.time_limit):
            raise InputError(f"the server on {self.address.host} has the BotPrize mod, but {': '.join(NO_LIMIT)}")
        while not (control.time or control.lost):
            await trio.sleep(0.02)
