"""Looks after a UT2004 server for a whole tournament, through map changes, crashes and restarts."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import trio

from tourney.caching import cache_folder
from tourney.errors import InputError, ServerError, WriteError
from tourney.files.locks import sole_writer
from tourney.gamebots import commands as c
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.client import BROKEN, ServerAddress, cause_of
from tourney.supervisor.venues.ut2004.botprize_mod import INSTEAD, UNSUPPORTED, has_botprize_mod
from tourney.supervisor.venues.ut2004.control import Control
from tourney.supervisor.venues.ut2004.launcher import Launcher
from tourney.supervisor.venues.ut2004.maps import installed_as, is_deathmatch, with_the_loaded
from tourney.supervisor.venues.ut2004.roster import PlayerType, type_of
from tourney.supervisor.venues.ut2004.settings_backup import SettingsBackup
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_RECONNECT_TIMEOUT = 180.0  # for a map to load, or for somebody to start the server again
_SECONDS_A_TRY, _RESTORE_TIMEOUT = 0.25, 4.0
_MOST_MAP_CHANGES = 2  # the server's own change of map can overtake ours
_DOCTOR = "`tourney doctor` checks a server step by step"


class Server:
    """A server that is running already, or one that tourney launches. Only one tournament may use it at a time."""

    control: Control
    address: ServerAddress

    def __init__(self, settings: Settings, timeouts: Timeouts) -> None:
        self.launcher: Launcher | None = None
        self.maps: dict[str, str] = {}  # the server's spelling of each in the settings, and under "" of its own
        self._settings, self._backup = settings, SettingsBackup(settings.speed or 1.0)
        self._timeouts = timeouts
        self._in_doubt = False  # whether the last round failed, which may have left the ports closed
        if settings.ut2004:
            if has_botprize_mod(settings.ut2004):
                raise InputError(f"{settings.ut2004} {UNSUPPORTED}: {INSTEAD}")
            self.launcher = Launcher(settings.ut2004, settings.server_ports, settings.password)
            self._first_map = self.launcher.first_map(settings.maps)
        else:
            self.address = ServerAddress.checked(settings.server or "", settings.server_ports, settings.password)

    @asynccontextmanager
    async def held(self, on_note: Callable[[str], None]) -> AsyncIterator[None]:
        """Whatever is wrong on entering is an InputError, and leaves the server untouched."""
        async with AsyncExitStack() as stack:
            self._nursery = await stack.enter_async_context(trio.open_nursery())
            stack.callback(self._nursery.cancel_scope.cancel)
            if self.launcher:
                self.launcher.on_note = on_note
                stack.push_async_callback(self.launcher.aclose)
                on_note(f"Starting the server on {self._first_map}")
            try:
                if self.launcher:
                    self.address = await self.launcher.launch(self._first_map)
                await self._connect(timeout=self._timeouts.answer if self.launcher else 0)
                stack.callback(lambda: self.control.close())
                self._inspect()
                self._claim(stack)
                if not self.launcher:  # which puts the ini files themselves back
                    stack.push_async_callback(self._restore_settings, on_note)
                await self._take_over()
            except ServerError as error:
                raise InputError(f"{error}. {_DOCTOR}") from error
            yield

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
            await self._connect(_RECONNECT_TIMEOUT)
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

    async def _take_over(self) -> None:
        await self.control.say_and_wait(*_clean_up_commands(self.control), *self._backup.override(self.control.info))

    async def _connect(self, timeout: float) -> None:
        deadline = trio.current_time() + timeout
        while True:
            try:
                self.control = await Control.connect(self.address, self._timeouts)
                if self.control.description.has_judging_gun:
                    self.control.close()
                    raise InputError(f"the server on {self.address.host} {UNSUPPORTED}: {INSTEAD}")
                self._nursery.start_soon(self.control.run)
                return
            except ProtocolError as error:
                fix = "give it with --password" if str(error).endswith("password") else "check --server-ports"
                raise InputError(f"{self.address.of(Role.CONTROL)}: {error}: {fix}") from error
            except BROKEN as error:
                if trio.current_time() >= deadline or (self.launcher and self.launcher.ended):
                    problem = f"cannot reach {self.address.of(Role.CONTROL)}: {cause_of(error)}"
                    raise ServerError(await self.explained(problem)) from error
            await trio.sleep(_SECONDS_A_TRY)

    async def explained(self, problem: str) -> str:
        return await self.launcher.with_output(problem) if self.launcher else problem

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
        await trio.sleep(_SECONDS_A_TRY)
        await self._connect(_RECONNECT_TIMEOUT)

    def _inspect(self) -> None:
        control = self.control
        if not control.info.level:
            raise InputError(
                "the server does not say which map it has loaded: "
                "set bExportGameInfo=True under [GameBots2004.ControlConnection] in GameBots2004.ini"
            )
        if not is_deathmatch(game := control.info.gametype):
            raise InputError(f"the server plays {game}: start it with ?game=GameBots2004.BotDeathMatch")
        installed = with_the_loaded(control.maps, control.info.level)
        self.maps = {name: installed_as(name or control.info.level, installed) for name in ("", *self._settings.maps)}

    def _claim(self, stack: AsyncExitStack) -> None:
        folder = cache_folder("servers")
        name = re.sub(r"\W", "-", f"server {self.control.peer} {self.address.ports[Role.CONTROL]}")
        try:
            stack.enter_context(sole_writer(folder / name))
        except WriteError:
            raise
        except InputError as error:
            raise InputError(f"another tournament is using the server on {self.address.host}") from error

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
