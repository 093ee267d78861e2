"""One socket of the stock server: lines arrive in pieces, and a slow reader loses some."""

import random

import trio

from tourney.arena.ports.connection import Connection
from tourney.arena.stock.reading import Speech, StockReader
from tourney.arena.stock.server import StockArena
from tourney.arena.stock.writing import StockWriter
from tourney.arena.tcp import SocketLink
from tourney.gamebots import commands as c
from tourney.gamebots.codec import Decoder
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command

_MOST_UNSENT_BYTES = 256_000
_SPLITS, _LONGEST_TAIL = 0.25, 12


class StockLink(SocketLink):
    """A socket that reads and writes as the stock mod does."""

    def __init__(self, stream: trio.SocketStream, connection: Connection, arena: StockArena) -> None:
        super().__init__(stream, connection)
        self._arena = arena
        reader, self._writer = self._reader_and_writer(connection.role)
        self._decoder = Decoder("\r", reader.read)
        self._rng, self._held = random.Random(0), b""

    def _reader_and_writer(self, role: Role) -> tuple[StockReader, StockWriter]:
        return StockReader(role), StockWriter(self._arena, role)

    def _receive(self, command: Command) -> None:
        if isinstance(command, Speech):
            self._held += f"{command.text}\r\n".encode("latin-1")
            return
        limit = None
        if isinstance(command, c.ConfigureGame) and self.connection.role is Role.CONTROL and self.connection.admitted:
            limit, command.time_limit = command.time_limit, None
            if command.restart:
                self._arena.match.time_limit = self._arena.time_limit
        super()._receive(command)
        if limit and limit > 0:
            self._arena.time_limit = limit

    def _outgoing(self) -> bytes:
        """Now and then, holds back the last few bytes until the next tick. The cut may fall between CR and LF."""
        data, self._held = self._held, b""
        if self.connection.outbox and (lines := list(self._writer.lines(self.connection.take()))):
            data += "".join([f"{line}\r\n" for line in lines]).encode("latin-1", errors="replace")
            if not self.connection.closed and self._rng.random() < _SPLITS:
                tail = self._rng.randint(1, _LONGEST_TAIL)
                data, self._held = data[:-tail], data[-tail:]
        return b"" if len(self._unsent) > _MOST_UNSENT_BYTES else data
