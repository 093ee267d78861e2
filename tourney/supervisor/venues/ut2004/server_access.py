"""Reaches a UT2004 server of either kind, running or launched, and keeps other tournaments off it."""

import ipaddress
import re
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing

import trio

from tourney.addresses import own_address
from tourney.caching import cache_folder
from tourney.errors import InputError, ServerError, WriteError
from tourney.files.locks import sole_writer
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import Role
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.client import BROKEN, ServerAddress, ServerConnection, cause_of
from tourney.supervisor.venues.ut2004.control import Control
from tourney.supervisor.venues.ut2004.launcher import Launcher
from tourney.supervisor.venues.ut2004.maps import installed_as, is_deathmatch, with_the_loaded
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

SECONDS_A_TRY = 0.25
_DOCTOR = "`tourney doctor` checks a server step by step"


class ServerAccess:
    """A server's address, its control connection and, if tourney starts it, its launcher."""

    control: Control
    address: ServerAddress

    def __init__(self, settings: Settings, timeouts: Timeouts) -> None:
        self.launcher: Launcher | None = None
        self.maps: dict[str, str] = {}  # the server's spelling of each in the settings, and under "" of its own
        self._settings, self._timeouts = settings, timeouts
        if settings.ut2004:
            self.launcher = Launcher(settings.ut2004, settings.server_ports, settings.password)
            self._first_map = self.launcher.first_map(settings.maps)
        else:
            self.address = ServerAddress.checked(settings.server or "", settings.server_ports, settings.password)

    @property
    def game_address(self) -> str:
        """As people on other machines have to type it."""
        host = own_address() if ipaddress.ip_address(self.control.peer).is_loopback else self.address.host
        return f"{host}:{self.launcher.game_port}" if self.launcher else host

    @asynccontextmanager
    async def held(self, on_note: Callable[[str], None], has_bots: bool) -> AsyncIterator[None]:
        """Whatever is wrong on entering is an InputError."""
        async with AsyncExitStack() as stack:
            self._nursery = await stack.enter_async_context(trio.open_nursery())
            stack.callback(self._nursery.cancel_scope.cancel)
            if self.launcher:
                self.launcher.on_note = on_note
                stack.push_async_callback(self.launcher.aclose)
                on_note(f"Starting the server on {self._first_map}")
            try:
                await self._reach(on_note)
                stack.callback(lambda: self.control.close())
                self._inspect()
                self._claim(stack)
                await self._begin(stack, on_note)
            except ServerError as error:
                raise InputError(f"{error}. {_DOCTOR}") from error
            for role, needed in ((Role.BOT, has_bots), (Role.OBSERVER, self._settings.humans)):
                if needed:
                    await self._check_port(role)
            if self._settings.password and not self.control.asked_for_password:
                on_note("The server asked for no password, so anyone who can reach it can control the game")
            yield

    async def _reach(self, on_note: Callable[[str], None]) -> None:
        """Makes the first control connection."""
        raise NotImplementedError

    async def _begin(self, stack: AsyncExitStack, on_note: Callable[[str], None]) -> None:
        """Called once the server is ours. What has to be undone at the end goes on `stack`."""

    async def _connect(self, timeout: float) -> None:
        deadline = trio.current_time() + timeout
        while True:
            try:
                self.control = await Control.connect(self.address, self._timeouts)
                self._nursery.start_soon(self.control.run)
                return
            except ProtocolError as error:
                fix = "give it with --password" if str(error).endswith("password") else "check --server-ports"
                raise InputError(f"{self.address.of(Role.CONTROL)}: {error}: {fix}") from error
            except BROKEN as error:
                if trio.current_time() >= deadline or (self.launcher and self.launcher.ended):
                    problem = f"cannot reach {self.address.of(Role.CONTROL)}: {cause_of(error)}"
                    raise ServerError(await self.explained(problem)) from error
            await trio.sleep(SECONDS_A_TRY)

    async def explained(self, problem: str) -> str:
        return await self.launcher.with_output(problem) if self.launcher else problem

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

    async def _check_port(self, role: Role) -> None:
        address = self.address
        try:
            with (
                closing(await ServerConnection.dial(address, role)) as connection,
                connection.within(self._timeouts.answer),
            ):
                greeting = (await connection.read())[0]
        except (*BROKEN, ProtocolError) as error:
            raise InputError(f"cannot reach {address.of(role)}: {cause_of(error)}. {_DOCTOR}") from error
        if not isinstance(greeting, role.value):
            raise InputError(f"{address.of(role)} says {greeting.keyword}: check the order of --server-ports")
