"""Serves an arena's three ports over TCP, by the wall clock."""

import functools
from collections.abc import Callable, Mapping
from typing import TypeVar

import trio

from tourney.arena.engine.players import TICK
from tourney.arena.ports.connection import Connection
from tourney.arena.server import Arena
from tourney.errors import InputError
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError, command_decoder, encode
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND

MOST_UNSENT_BYTES = 4_000_000
_READ_SIZE = 4096
_LINGER = 2.0  # for a closing connection's last lines
MOST_LAG = 0.25  # a clock that is further behind than this gives up catching up
_BUSY, _REST_PER_WORK = 0.02, 4  # a client that has cost this many seconds of work waits that many times as long

Port = TypeVar("Port", Role, str)


class SocketLink:
    """One socket and the connection it carries."""

    def __init__(self, stream: trio.SocketStream, connection: Connection) -> None:
        self.connection, self.scope = connection, trio.CancelScope()
        self._stream, self._unsent, self._wake = stream, bytearray(), trio.Event()
        self._decoder = command_decoder()

    def _receive(self, command: Command) -> None:
        self.connection.receive(command)

    def _outgoing(self) -> bytes:
        return encode(self.connection.take()) if self.connection.outbox else b""

    def flush(self) -> None:
        if data := self._outgoing():
            self._unsent += data
            self._wake.set()
        if len(self._unsent) > MOST_UNSENT_BYTES:
            self.scope.cancel()
        elif self.connection.closed:
            self.scope.deadline = min(self.scope.deadline, trio.current_time() + _LINGER)
            self._wake.set()

    async def write(self) -> None:
        while self._unsent or not self.connection.closed:
            if not self._unsent:
                await self._wake.wait()
                self._wake = trio.Event()
            data, self._unsent = self._unsent, bytearray()
            await self._stream.send_all(data)
        self.scope.cancel()

    async def read(self) -> None:
        debt, paid_at = 0.0, trio.current_time()
        while data := await self._stream.receive_some(_READ_SIZE):
            for command in self._decoder.feed(data):
                start = trio.current_time()
                self._receive(command)
                self.flush()
                now = trio.current_time()
                debt, paid_at = max(0.0, debt - (start - paid_at) / _REST_PER_WORK) + now - start, now
                if debt > _BUSY:
                    await trio.sleep(debt * _REST_PER_WORK)
        # Like `nc`, a client may close its side and still wait for the replies.
        self.connection.close()
        self.flush()


class Host:
    """Steps an arena in real time, and gives each client that it accepts a connection to it."""

    def __init__(self, arena: Arena, change_map: Callable[[Arena], Arena] | None = None) -> None:
        """`change_map` makes the arena that follows one whose match has a `next_map`."""
        self.arena, self._change_map = arena, change_map
        self._links: list[SocketLink] = []

    async def serve(
        self, listeners: Mapping[Role, list[trio.SocketListener]], after_tick: Callable[[], None] = lambda: None
    ) -> None:
        async with trio.open_nursery() as nursery:
            for role, sockets in listeners.items():
                nursery.start_soon(self._listen, role, sockets)
            due = trio.current_time()
            while True:
                self._tick()
                after_tick()
                speed = GAME_SECONDS_PER_SECOND * self.arena.match.speed
                due = max(due + TICK / speed, trio.current_time() - MOST_LAG)
                await trio.sleep_until(due)

    async def _listen(self, role: Role, sockets: list[trio.SocketListener]) -> None:
        await trio.serve_listeners(functools.partial(self._serve_client, role), sockets)

    def _tick(self) -> None:
        match = self.arena.match
        until_tick = match.game.tick + 1
        while match.game.tick < until_tick and not match.paused and match.next_map is None:
            self.arena.step(until_tick)
        for link in self._links:
            link.flush()
        if match.next_map and self._change_map:
            for link in self._links:
                link.connection.close()
                link.connection.outbox.clear()
            self.arena = self._change_map(self.arena)

    async def _serve_client(self, role: Role, stream: trio.SocketStream) -> None:
        try:
            if self.arena.has_room(role):
                await self._run_link(SocketLink(stream, self.arena.connect(role)))
            elif role is Role.BOT:
                await stream.send_all(encode([m.HelloBot(server_full=True)]))
        except* (trio.BrokenResourceError, ProtocolError):
            pass  # the protocol has no way to say what was wrong

    async def _run_link(self, link: SocketLink) -> None:
        self._links.append(link)
        try:
            link.flush()
            with link.scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(link.write)
                    await link.read()
        finally:
            self._links.remove(link)
            link.connection.close()


async def listen(host: str, ports: Mapping[Port, int]) -> dict[Port, list[trio.SocketListener]]:
    """Port 0 is any free one."""
    listeners: dict[Port, list[trio.SocketListener]] = {}
    for role, port in ports.items():
        try:
            listeners[role] = await trio.open_tcp_listeners(port, host=host)
        except (OSError, UnicodeError) as error:
            for opened in listeners.values():
                for listener in opened:
                    await listener.aclose()
            cause, name = getattr(error, "strerror", error), role.name.lower() if isinstance(role, Role) else role
            raise InputError(
                f"cannot open the {name} port {port} on {host}: {cause}. Set --{name}-port to another, or 0"
            ) from error
    return listeners


def ports_of(listeners: Mapping[Port, list[trio.SocketListener]]) -> dict[Port, int]:
    return {role: sockets[0].socket.getsockname()[1] for role, sockets in listeners.items()}
