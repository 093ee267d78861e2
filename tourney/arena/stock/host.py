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

_LOADING = 0.4  # seconds from the sockets' closing to the next map
_SPECTATOR = "?spectatoronly=1"
_LONGEST_LINE = 200


class StockHost(Host):
    """Serves a `StockArena` in real time, from one map to the next.

    `load` makes the arena for a map, given the one before it. `announce` is given the ports at each map load.
    """

    arena: StockArena
    _link_class = StockLink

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
                await self._load_next_map()
                await self._until(lambda: all(role in self._listening for role in Role))

    async def serve_person(self, stream: trio.SocketStream) -> None:
        """Adds a synthetic person, named by the client's first line, until it disconnects. Later lines rename it."""
        person, buffer = None, LineBuffer(_LONGEST_LINE)
        try:
            async for data in stream:
                for line in filter(None, (each.decode("latin-1").strip() for each in buffer.feed(data))):
                    if person:
                        self.arena.rename(person, line)
                    elif len(self.arena.synthetic_people) < self.arena.max_players:
                        person = StockPerson(line.partition("?")[0] or "Player", line.lower().endswith(_SPECTATOR))
                        self.arena.add_person(person)
        except trio.BrokenResourceError:
            pass
        if person:
            self.arena.remove_person(person)

    async def _load_next_map(self) -> None:
        old, began = self.arena, trio.current_time()
        await self._until(lambda: trio.current_time() - began >= old.map_change_delay)
        for link in self._links:
            link.connection.close()
            link.connection.outbox.clear()
        await trio.sleep(_LOADING)
        self.arena = self._load(str(old.match.next_map), old)
        for person in old.synthetic_people:  # people stay through a map change, and get new ids
            self.arena.add_person(person)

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
            serve = functools.partial(trio.serve_listeners, functools.partial(self._serve_client, role))
            while True:
                async with trio.open_nursery() as accepting:
                    accepting.start_soon(functools.partial(serve, sockets, handler_nursery=clients))
                    await self._until(lambda: not self.arena.listens(role))
                    accepting.cancel_scope.cancel()
                self._listening.remove(role)
                await self._until(lambda: self.arena.listens(role))
                sockets = await self._open(role)

    async def _serve_client(self, role: Role, stream: trio.SocketStream) -> None:
        arena = self.arena
        try:
            if role is Role.BOT and arena.is_full():
                await stream.send_all(encode([m.HelloBot(server_full=True)]))
            elif arena.listens(role):
                await self._run_link(self._link_class(stream, arena.connect(role), arena))
        except* (trio.BrokenResourceError, ProtocolError):
            pass
