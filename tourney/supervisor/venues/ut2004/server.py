"""Looks after a stock UT2004 server for a whole tournament, through map changes, crashes and restarts."""

from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

import trio

from tourney.errors import InputError, ServerError
from tourney.gamebots import commands as c
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.vocabulary import Command
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.client import BROKEN
from tourney.supervisor.venues.ut2004.control import Control
from tourney.supervisor.venues.ut2004.mod_detection import runs_botprize_mod
from tourney.supervisor.venues.ut2004.roster import PlayerType, type_of
from tourney.supervisor.venues.ut2004.server_access import SECONDS_A_TRY, ServerAccess
from tourney.supervisor.venues.ut2004.settings_backup import SettingsBackup
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_RESTORE_TIMEOUT = 4.0
_MOST_MAP_CHANGES = 2  # the server's own change of map can overtake ours


class HasBotPrizeMod(InputError):
    """The server would ignore the commands with which we run a round."""


class Server(ServerAccess):
    """A stock server that is running already, or one that tourney launches."""

    def __init__(self, settings: Settings, timeouts: Timeouts) -> None:
        super().__init__(settings, timeouts)
        self._backup = SettingsBackup(settings.speed or 1.0)
        self._in_doubt = False  # whether the last round failed, which may have left the ports closed

    async def prepare(self, map_name: str, report: Callable[[str], None]) -> None:
        """Returns when the server is ours, and has that map loaded."""
        in_doubt, self._in_doubt = self._in_doubt, True
        with suppress(ServerError):
            await self.control.say_and_wait()
        if self.control.lost:
            in_doubt = False
            if self.launcher:
                report("starting the server again")
                self.address = await self.launcher.launch(map_name)
            else:
                report(f"waiting for the server on {self.address.host} to come back")
            await self._connect(self._timeouts.next_match)
        # After a match that ended by itself, only a new map opens the ports again.
        for _ in range(_MOST_MAP_CHANGES):
            if in_doubt or self.control.info.level.lower() != map_name.lower():
                report(f"loading {map_name}")
                await self._change_map(map_name)
                in_doubt = False
        if self.control.info.level.lower() != map_name.lower():
            raise ServerError(await self.explained(f"the server loads {self.control.info.level}, not {map_name}"))
        await self._take_over()

    async def round_is_over(self) -> None:
        self._in_doubt = False
        await self.control.say(*_clean_up_commands(self.control))

    async def _reach(self, on_note: Callable[[str], None]) -> None:
        if self.launcher:
            self.address = await self.launcher.launch(self._first_map)
        await self._connect(timeout=self._timeouts.answer if self.launcher else 0)

    async def _begin(self, stack: AsyncExitStack, on_note: Callable[[str], None]) -> None:
        if not self.launcher:  # which puts the ini files themselves back
            stack.push_async_callback(self._restore_settings, on_note)
        await self._take_over()

    async def _connect(self, timeout: float) -> None:
        await super()._connect(timeout)
        if runs_botprize_mod(self.control.description):
            self.control.close()
            raise HasBotPrizeMod(f"the server on {self.address.host} has the BotPrize mod now")

    async def _take_over(self) -> None:
        await self.control.say_and_wait(*_clean_up_commands(self.control), *self._backup.override(self.control.info))

    async def _change_map(self, map_name: str) -> None:
        control, loads = self.control, self.launcher.loads if self.launcher else 0
        await control.say(*_clean_up_commands(control), c.ChangeMap(map_name))
        with trio.move_on_after(self._timeouts.answer):
            while not control.lost:
                await trio.sleep(0.02)
        if not control.changing_map:
            raise ServerError(control.lost or f"the server ignored the order to load {map_name}")
        if self.launcher:
            self.address = await self.launcher.address(after_loads=loads)
        await trio.sleep(SECONDS_A_TRY)
        await self._connect(self._timeouts.next_match)

    async def _restore_settings(self, on_note: Callable[[str], None]) -> None:
        """On a connection of its own, since after Ctrl-C the usual one is gone."""
        with trio.move_on_after(_RESTORE_TIMEOUT) as scope, suppress(*BROKEN, ProtocolError):
            scope.shield = True
            control = await Control.connect(self.address, self._timeouts)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(control.run)
                with suppress(ServerError):
                    await control.say_and_wait(*_clean_up_commands(control), *self._backup.restore())
                done = not control.lost
                control.close()
            if done:
                return
        if manual_steps := self._backup.manual_steps():
            on_note(f"The server could not be told to put its settings back. In its ini, set {manual_steps}")


def _clean_up_commands(control: Control) -> list[Command]:
    """Natives stay until they are kicked, and a pause until it is lifted."""
    natives: list[Command] = [c.Kick(each) for each in control.players if type_of(each) is PlayerType.NATIVE]
    return [c.Pause(pause_all=False, pause_bots=False), *natives] if control.paused else natives
