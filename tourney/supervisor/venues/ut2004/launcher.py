"""Runs UT2004's dedicated server from the game's folder."""

import os
import re
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import psutil
import trio

from tourney.errors import InputError, ServerError
from tourney.gamebots.handshake import Role
from tourney.processes.child import ChildProcess
from tourney.supervisor.venues.client import ServerAddress
from tourney.supervisor.venues.ut2004.ini_restorer import IniRestorer, is_writable
from tourney.supervisor.venues.ut2004.maps import installed_as

MOST_PLAYERS = 32
ENDLESS = 999_999  # frags or minutes
_PROGRAMS = ("ucc.exe",) if sys.platform == "win32" else ("ucc-bin-linux-amd64", "ucc-bin", "ucc")
_USUAL_MAP, _USUAL_GAME_PORT, _GAME_PORTS_APART = "DM-TrainingDay", 7777, 20
_PORT_OPTIONS = ("BotServerPort", "ControlServerPort", "ObservingServerPort")
_READY = re.compile(r"BotServerPort:(\d+)\s+ControlServerPort:(\d+)\s+ObservingServerPort:(\d+)")
_FAILURES = {
    "Commandlet server not found": "this is not a whole UT2004: its System folder lacks the dedicated server",
    "No maplist entries found": "it found no such map, or GameBots2004 is not installed in its System folder",
    "Exiting due to error": "it failed",
}
_READY_TIMEOUT, _EXIT_TIMEOUT = 120.0, 1.0


def child_named(folder: Path, name: str) -> Path | None:
    """In any letter case, since the game's folders travel between systems."""
    try:
        return next((path for path in sorted(folder.iterdir()) if path.name.lower() == name.lower()), None)
    except OSError:
        return None


def system_folder(folder: Path) -> Path:
    folder = folder.expanduser().absolute()
    if not folder.is_dir():
        raise InputError(f"ut2004 must be the game's folder, and {folder} is no folder")
    return child_named(folder, "System") or folder


class Launcher:
    """Starts the server, and reads its output for its ports. Making one checks the folder, and starts nothing.

    `aclose` stops the server, and leaves the game's ini files as they were.
    """

    def __init__(self, folder: Path, ports: tuple[int, ...], password: str | None) -> None:
        self._system = system_folder(folder)
        self._program = _find_program(self._system)
        if any(not 2000 <= port <= 32000 for port in ports):
            raise InputError("a launched server takes only server-ports from 2000 to 32000")
        if password is not None and not re.fullmatch(r"[A-Za-z0-9_.+-]+", password):
            raise InputError("a launched server's password goes into a URL: use only letters, digits and _.+-")
        # The server listens to the whole network, and whoever reaches its control port controls the game.
        self.password, self._ports = password or secrets.token_hex(12), ports
        self.on_note: Callable[[str], None] = lambda _: None  # for the organiser
        self.game_port = 0  # where people connect
        self._ready: list[dict[Role, int]] = []  # the ports at each map load
        self._failure = ""
        self._child: ChildProcess | None = None
        self._ini_restorer: IniRestorer | None = None
        self._held = ExitStack()

    @property
    def loads(self) -> int:
        return len(self._ready)

    def first_map(self, wanted: tuple[str, ...]) -> str:
        """Also checks the others, so that a wrong name is found before the server's slow start."""
        folder = child_named(self._system.parent, "Maps")
        files = sorted(folder.iterdir()) if folder and folder.is_dir() else []
        installed = [path.stem for path in files if re.fullmatch(r"(?i)DM-.*\.ut2", path.name)]
        names = [installed_as(name, installed) if installed else name for name in wanted]
        name = [*names, *(installed if _USUAL_MAP not in installed else ()), _USUAL_MAP][0]
        if not re.fullmatch(r"\w[^\s?#/\\]*", name):
            raise InputError(f"{name!r} cannot be a map's name")
        return name

    async def launch(self, map_name: str, mod_minutes: int | None = None) -> ServerAddress:
        """With `mod_minutes`, it plays a match of that length with the BotPrize mod's mutator."""
        await self.stop()
        self.game_port = self.game_port or self._reserve_game_port()
        self._ports = self._ports or self._free_ports()
        if not self._ini_restorer and is_writable(self._system):
            self._ini_restorer = await trio.to_thread.run_sync(IniRestorer, self._system)
            if self._ini_restorer.note:
                self.on_note(self._ini_restorer.note)
        options: dict[str, object] = {"game": "GameBots2004.BotDeathMatch", "timelimit": ENDLESS, "GoalScore": 0}
        if mod_minutes:
            options |= {"mutator": "GameBots2004.BotPrizeMutator", "timelimit": mod_minutes}
        options |= {"MaxPlayers": MOST_PLAYERS, "Password": self.password, "bRandomPorts": "false"}
        options.update(zip(_PORT_OPTIONS, self._ports, strict=True))
        url = "?".join([map_name, *(f"{key}={value}" for key, value in options.items())])
        flags = [f"-port={self.game_port}", *(() if sys.platform == "win32" else ("-nohomedir",))]
        self._ready, self._failure = [], ""
        others = set(psutil.Process().children())
        self._child = ChildProcess([self._program, "server", url, *flags], self._system, on_line=self._read)
        if self._ini_restorer:  # the new child is the server's watchdog, which ends only after the server
            self._ini_restorer.outlast(set(psutil.Process().children()) - others)
        return await self.address(after_loads=0)

    async def address(self, after_loads: int) -> ServerAddress:
        """Waits for the next ready line: the ports may differ at each map load."""
        assert self._child
        with trio.move_on_after(_READY_TIMEOUT):
            while self.loads <= after_loads and not self._child.ended and not self._failure:
                await trio.sleep(0.05)
        if self.loads > after_loads:
            return ServerAddress("127.0.0.1", self._ready[-1], self.password)
        why = self._failure or ("it stopped" if self.ended else f"no ready line came in {_READY_TIMEOUT:g} s")
        raise ServerError(await self.with_output(f"the server did not get ready: {why}"))

    @property
    def ended(self) -> bool:
        return self._child is not None and self._child.ended

    async def with_output(self, problem: str) -> str:
        assert self._child
        with trio.move_on_after(_EXIT_TIMEOUT):
            await self._child.wait()
            problem += f" ({self._program.name} {self._child.ending})"
        lines = [line.strip() for line in self._child.output.replace(self.password, "***").splitlines()]
        last = " | ".join(line[:200] for line in [line for line in lines if line][-6:])
        return f"{problem}. Its last output: {last}" if last else problem

    async def aclose(self) -> None:
        with self._held, trio.CancelScope(shield=True):
            await self.stop()
            restorer, self._ini_restorer = self._ini_restorer, None
            if restorer and (note := await trio.to_thread.run_sync(restorer.put_back)):
                self.on_note(note)

    async def stop(self) -> None:
        if self._child:
            await self._child.aclose()

    def _read(self, line: str) -> None:
        if ready := _READY.search(line):
            self._ready.append(dict(zip(Role, map(int, ready.groups()), strict=True)))
        self._failure = self._failure or next((why for sign, why in _FAILURES.items() if sign in line), "")

    def _reserve_game_port(self) -> int:
        """The game uses UDP. Holding the same number in TCP tells a second tournament to take another."""
        for port in range(_USUAL_GAME_PORT, _USUAL_GAME_PORT + 50 * _GAME_PORTS_APART, _GAME_PORTS_APART):
            with ExitStack() as claim, socket.socket(type=socket.SOCK_DGRAM) as probe:
                try:
                    claim.enter_context(socket.socket()).bind(("127.0.0.1", port))
                    probe.bind(("127.0.0.1", port))
                except OSError:
                    continue
                self._held.push(claim.pop_all())
                return port
        raise ServerError(f"no port from {_USUAL_GAME_PORT} up is free for the game")

    def _free_ports(self) -> tuple[int, ...]:
        """From those just above the game's, which no other tournament takes while we hold that one."""
        above = range(self.game_port + 1, self.game_port + _GAME_PORTS_APART)
        free = tuple(filter(_is_free, above))[: len(Role)]
        if len(free) < len(Role):
            raise ServerError(f"too few ports from {above[0]} to {above[-1]} are free: give three with --server-ports")
        return free


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def _find_program(system: Path) -> Path:
    found = [path for name in _PROGRAMS if (path := child_named(system, name)) and path.is_file()]
    if not found:
        if child_named(system, "ucc.exe"):
            raise InputError(f"{system} has only Windows' ucc.exe: start that yourself, and use --server")
        raise InputError(f"{system} has no {' or '.join(_PROGRAMS)}: ut2004 must be the folder that holds System")
    if not (runnable := [path for path in found if os.access(path, os.X_OK)]):
        raise InputError(f"{found[0]} may not be run: chmod +x it")
    return runnable[0]
