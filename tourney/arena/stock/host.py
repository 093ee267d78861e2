"""Serves the stock server's ports, which stop listening when full, at the end of a match and during a map change."""

import functools
from collections.abc import Callable, Mapping

import trio

from tourney.arena.stock.link import StockLink
from tourney.arena.stock.server import StockArena, StockPerson
from tourney.arena.tcp import Host, listen, ports_of
from tourney.errors import InputError
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError, encode
from tourney.gamebots.handshake import Role
from tourney.processes.lines import LineBuffer

_LEAVING, _LOADING = 0.3, 0.4  # seconds of a map change, before and after the sockets drop
_SPECTATOR = "?spectatoronly=1"
_LONGEST_LINE = 200


class StockHost(Host):
    """`load` makes the arena for a map, after an old one. `announce` is given the ports at each map load."""

    arena: StockArena

    def __init__(
        self,
        arena: StockArena,
        load: Callable[[str, StockArena], StockArena],
        announce: Callable[[Mapping[Role, int]], None],
    ) -> None:
        super().__init__(arena)
        self._load, self._announce = load, announce
        self._address, self._ports = "", dict[Role, int]()
        self._listening: set[Role] = set()
        self._ticked = trio.Event()

    async def run(self, address: str, ports: Mapping[Role, int]) -> None:
        self._address, self._ports = address, dict(ports)
        listeners = {role: await self._open(role) for role in ports}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.serve, listeners, self._after_tick)
            while True:
                self._announce(self._ports)
                await self._until(lambda: self.arena.match.next_map is not None)
                await self._travel()
                await self._until(lambda: all(role in self._listening for role in Role))

    async def receive_visitor(self, stream: trio.SocketStream) -> None:
        """A client's first line names a synthetic person, who plays until it leaves. Each further line renames."""
        visitor, buffer = None, LineBuffer(_LONGEST_LINE)
        try:
            async for data in stream:
                for line in filter(None, (each.decode("latin-1").strip() for each in buffer.feed(data))):
                    if visitor:
                        self.arena.rename(visitor, line)
                    elif len(self.arena.visitors) < self.arena.max_players:
                        visitor = StockPerson(line.partition("?")[0] or "Player", line.lower().endswith(_SPECTATOR))
                        self.arena.admit(visitor)
        except trio.BrokenResourceError:
            pass
        if visitor:
            self.arena.dismiss(visitor)

    async def _travel(self) -> None:
        old = self.arena
        await trio.sleep(_LEAVING)
        for link in self._links:
            link.connection.close()
            link.connection.outbox.clear()
        await trio.sleep(_LOADING)
        self.arena = self._load(str(old.match.next_map), old)
        for visitor in old.visitors:  # people travel with the server, and get new ids
            self.arena.admit(visitor)

    def _after_tick(self) -> None:
        self._ticked.set()
        self._ticked = trio.Event()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            await self._ticked.wait()

    async def _open(self, role: Role) -> list[trio.SocketListener]:
        """A busy port is replaced by a free one."""
        try:
            opened = await listen(self._address, {role: self._ports[role]})
        except InputError:
            opened = await listen(self._address, {role: 0})
        self._ports |= ports_of(opened)
        self._listening.add(role)
        return opened[role]

    async def _listen(self, role: Role, sockets: list[trio.SocketListener]) -> None:
        async with trio.open_nursery() as clients:
            serve = functools.partial(trio.serve_listeners, functools.partial(self._attend, role))
            while True:
                async with trio.open_nursery() as door:
                    door.start_soon(functools.partial(serve, sockets, handler_nursery=clients))
                    await self._until(lambda: not self.arena.listens(role))
                    door.cancel_scope.cancel()
                self._listening.remove(role)
                await self._until(lambda: self.arena.listens(role))
                sockets = await self._open(role)

    async def _attend(self, role: Role, stream: trio.SocketStream) -> None:
        arena = self.arena
        try:
            if role is Role.BOT and arena.is_full():
                await stream.send_all(encode([m.HelloBot(server_full=True)]))
            elif arena.listens(role):
                await self._carry(StockLink(stream, arena.connect(role), arena))
        except* (trio.BrokenResourceError, ProtocolError):
            pass
