"""The arena in its stock mode, served from a thread so that a test can also see the truth, and a synthetic judge."""

import socket
import threading
from contextlib import asynccontextmanager, contextmanager

import attrs
import trio

from tests.support.maps.small_maps import hall
from tests.support.waiting import wait_until
from tourney.arena.options import GameOptions
from tourney.arena.stock.host import StockHost
from tourney.arena.stock.server import StockArena
from tourney.arena.tcp import listen, ports_of
from tourney.arena.warm_up import warm_up
from tourney.gamebots.handshake import Role
from tourney.supervisor.people import PeopleHooks, Person
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.ut2004.timeouts import Timeouts
from tourney.supervisor.venues.ut2004.venue import Ut2004Venue

HOST = "127.0.0.1"


class StockServer:
    """Stands in for a UT2004 server."""

    def __init__(self, ports=None, max_players=32, **options):
        items = [("link-gun", (600, 600, 0)), ("health", (1000, 600, 0))]
        self._levels = {name: hall(items=items, name=name) for name in ("DM-Hall", "DM-Yard")}
        self._options = GameOptions(**{"recording": True, "frag_limit": 25, "time_limit": 120} | options)
        self._max_players = max_players
        self.ports, self.arenas, self.loads = ports or dict.fromkeys(Role, 0), [], 0

    def __enter__(self):
        warm_up(lambda note: None, for_any_client=True)
        self._thread = threading.Thread(target=trio.run, args=(self._serve,), daemon=True)
        self._thread.start()
        wait_until(lambda: self.loads)
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        if self._thread.is_alive():
            self.call(self._scope.cancel)
            self._thread.join()

    def call(self, function, *arguments):
        """Runs it in the server's thread."""
        done = []
        self._token.run_sync_soon(lambda: done.append(function(*arguments)))
        return wait_until(lambda: done)[0]

    @property
    def arena(self):
        return self.arenas[-1]

    @property
    def settings(self):
        return {"server": HOST, "server_ports": tuple(self.ports.values()), "password": self._options.password}

    @property
    def flags(self):
        return ["--server", HOST, "--server-ports", ",".join(map(str, self.ports.values()))]

    def visit(self, name):
        """A synthetic person plays under this name until the socket is closed."""
        visitor = socket.create_connection((HOST, self._player_port))
        visitor.sendall(f"{name}\n".encode())
        return visitor

    def _load(self, name, old=None):
        options = self._options
        if old:
            options = attrs.evolve(options, frag_limit=old.match.frag_limit, time_limit=old.time_limit)
        self.arenas.append(StockArena(self._levels[name], options, list(self._levels), self._max_players))
        self.arena.match.speed = old.match.speed if old else 1.0
        return self.arena

    def _announce(self, ports):
        self.ports, self.loads = dict(ports), self.loads + 1

    async def _serve(self):
        host = StockHost(self._load(next(iter(self._levels))), self._load, self._announce)
        listeners = await listen(HOST, {"player": 0})
        self._token, self._player_port = trio.lowlevel.current_trio_token(), ports_of(listeners)["player"]
        async with trio.open_nursery() as nursery:
            self._scope = nursery.cancel_scope
            nursery.start_soon(trio.serve_listeners, host.serve_person, listeners["player"])
            await host.run(HOST, self.ports)


def on_ut2004(settings, seats, **timeouts):
    """A tournament on the server in `settings`, whose bots join without much of a pause."""
    venue = Ut2004Venue(settings, seats, Timeouts(longest_join_pause=0.05, **timeouts))
    return Tournament(settings, seats, venue=venue)


class Script(PeopleHooks):
    """Runs `during(round_)` beside each round. The people named are registered, as if in the lobby."""

    def __init__(self, during, *names):
        self._during, self._names = during, names

    def people(self):
        return [Person(name, "a test", "now") for name in self._names]

    @asynccontextmanager
    async def attend(self, round_):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._during, round_)
            yield
            nursery.cancel_scope.cancel()


class Wire:
    """A raw client, which owes nothing to our codec."""

    def __init__(self, port):
        self.socket, self.pieces, self._unread = socket.create_connection((HOST, port), timeout=60), [], ""

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode("latin-1"))

    def until(self, start):
        """The lines up to the first that starts so. With None, up to the end of the connection."""
        lines = []
        while start is None or not lines or not lines[-1].startswith(start):
            while "\r\n" not in self._unread:
                self.pieces.append(self.socket.recv(65536))
                if not self.pieces[-1]:
                    assert start is None, f"closed before {start}, after {lines[-3:]}"
                    return lines
                self._unread += self.pieces[-1].decode("latin-1")
            line, self._unread = self._unread.split("\r\n", 1)
            lines.append(line)
        return lines

    def ask(self, *lines):
        """What comes until these have been dealt with."""
        self.send(*lines, "PING")
        return self.until("PONG")


@contextmanager
def wires(server):
    opened = []

    def connect(role, *lines):
        opened.append(wire := Wire(server.ports[role]))
        wire.heard = wire.ask(*lines) if lines else []
        return wire

    try:
        yield connect
    finally:
        for wire in opened:
            wire.socket.close()
