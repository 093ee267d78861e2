"""A program that speaks GameBots itself, whether we launch it or somebody starts it by hand."""

import re
import socket

import attrs

from tourney.agent.client import Briefing
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import Decoder, ProtocolError, encode
from tourney.gamebots.vocabulary import Command, Message, read_command
from tourney.processes.awake_clock import awake_time
from tourney.supervisor.entrants.driver import BotFault, Driver, FaultKind
from tourney.supervisor.entrants.external.base import ExternalBot, ExternalDriver
from tourney.supervisor.entrants.external.nonblocking_socket import NonBlockingSocket
from tourney.supervisor.entrants.external.seat_port import SeatPort, refuse

MOST_BAD_LINES = 20  # one is forgiven with each batch
_MOST_UNSENT = 4_000_000
_READ_SIZE = 4096
_SEND_BUFFER = 16_384  # small, or the system would hide a slow reader from us for minutes
_BYTES_A_COMMAND = 256  # what a long line costs beyond a short one
_LONGEST_CYCLE = 2.0
_ACCEPT_INTERVAL = 0.05  # seconds between checks for a new connection
_HANDSHAKE_LINES_AT_ONCE = 500  # sending a large map in one go would hold up the game
_LIKE_A_COMMAND = re.compile(r"[A-Z_]{2,20}|[A-Za-z_]{2,20} \{.*\}", re.DOTALL)


@attrs.frozen
class SocketProgram(ExternalBot):
    """An external bot that connects to its seat's own port."""

    seat_port: SeatPort
    command: tuple[str, ...]  # empty for a reserved seat

    @property
    def needs_real_time(self) -> bool:
        return True

    @property
    def invitation(self) -> str | None:
        return None if self.command else f"{self.seat_port.host} port {self.seat_port.port}"

    def launch(self, briefing: Briefing, lockstep: bool) -> Driver:
        return _ProgramDriver(self)


class _UnknownCommand(Command):
    """A well-formed command that we do not know. The gateway records it as blocked."""

    def __init__(self, keyword: str) -> None:
        self.keyword = keyword  # type: ignore[misc]


class _ProgramDriver(ExternalDriver):
    """Passes GameBots lines to and from one run of a program, and detects its faults."""

    def __init__(self, program: SocketProgram) -> None:
        self._seat_port = seat_port = program.seat_port
        command = [
            part.replace("{host}", seat_port.local_host).replace("{port}", str(seat_port.port))
            for part in program.command
        ]
        super().__init__(program.process_options, program.child(command) if command else None)
        self._connection: NonBlockingSocket | None = None
        self._decoder = Decoder("\r", self._read)
        self._queued_messages: list[Message] = []
        self._accept_at = self._silent_for = self._behind_for = 0.0
        self._batch_at: float | None = None
        self._bad_lines = self._refused = 0
        self._ends_lines = self._is_ready = False

    @property
    def socket(self) -> socket.socket | None:
        return self._connection.socket if self._connection else None

    @property
    def extra_connections(self) -> str:
        if not self._refused:
            return ""
        many = (
            "1 extra connection, which was" if self._refused == 1 else f"{self._refused} extra connections, which were"
        )
        return (
            f"{'it opened' if self._child else 'its port got'} {many} refused: a seat is for one bot, so start only one"
        )

    def exchange(self, messages: list[Message]) -> list[Command]:
        self._accept_connections()
        if self._connection is None:
            if self._child and self._child.ended:
                raise BotFault(FaultKind.DISCONNECTED, "it never connected")
            return []
        self._queued_messages += (message for message in messages if type(message) is not m.HelloBot)
        portion = len(self._queued_messages) if self._joined else _HANDSHAKE_LINES_AT_ONCE
        self._connection.send(encode(self._queued_messages[:portion]))
        del self._queued_messages[:portion]
        commands = self._receive(self._connection)
        if self._connection.broken and self._joined:
            raise BotFault(FaultKind.DISCONNECTED, "it closed its connection")
        if self._connection.broken:  # it may only have been trying the port
            self._connection.close()
            self._connection, self._queued_messages = None, []
        else:
            self._check_timeouts(messages, self._connection)
        return commands

    def check_start(self, waited: float) -> None:
        if waited > (limit := self._process_options.start_timeout):
            step = f"connected to port {self._seat_port.port}"
            if self._connection:
                step = "sent INIT" if self._is_ready else "answered HELLO_BOT with READY"
            raise BotFault(FaultKind.NO_START, f"it had not {step} after {limit:g} s (start-timeout)", timed_out=True)

    def _accept_connections(self) -> None:
        if awake_time() < self._accept_at:
            return
        for client in self._seat_port.admit(self._child):
            if self._connection:
                self._refused += 1
                refuse(client)
                continue
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
            self._connection, self._decoder = NonBlockingSocket(client), Decoder("\r", self._read)
            self._connection.send(encode([m.HelloBot()]))
        self._accept_at = awake_time() + _ACCEPT_INTERVAL

    def _receive(self, connection: NonBlockingSocket) -> list[Command]:
        data = connection.receive(_READ_SIZE)
        if not data:
            return []
        self._silent_for, self._ends_lines = 0.0, self._ends_lines or b"\r" in data
        self.extra_cost += len(data) / _BYTES_A_COMMAND
        if b"\n" in data and not self._ends_lines:
            raise BotFault(
                FaultKind.BABBLE, f"it ended a line with LF alone, where GameBots needs CR LF: {data[:60]!r}"
            )
        try:
            return self._decoder.feed(data)
        except ProtocolError as error:
            raise BotFault(FaultKind.BABBLE, str(error)) from None

    def _read(self, line: str) -> Command | None:
        if command := read_command(line):
            self._is_ready |= type(command) is c.Ready
            self._joined |= type(command) is c.Init
            return command
        if _LIKE_A_COMMAND.fullmatch(line.rstrip()):
            return _UnknownCommand(line.split()[0].upper())
        self.extra_cost += 1
        self._bad_lines += bool(line.strip())
        if self._bad_lines > MOST_BAD_LINES:
            raise BotFault(
                FaultKind.BABBLE, f"it sent over {MOST_BAD_LINES} lines that are not commands: {line[:60]!a}"
            )
        return None

    def _check_timeouts(self, messages: list[Message], connection: NonBlockingSocket) -> None:
        """Only the time between two batches counts, so a pause, a death or the wait for the start never does."""
        for message in messages:
            if isinstance(message, m.Paused | m.Died | m.Spawned):
                self._batch_at = None
            elif isinstance(message, m.BatchEnd):
                now = awake_time()
                passed = min(now - (self._batch_at or now), _LONGEST_CYCLE)
                self._batch_at, self._silent_for = now, self._silent_for + passed
                self._behind_for += passed
                self._bad_lines = max(0, self._bad_lines - 1)
        if not connection.unsent:
            self._behind_for = 0.0
        limit = self._process_options.hang_timeout
        if self._silent_for > limit:
            raise BotFault(FaultKind.HANG, f"it sent nothing in {limit:g} s of play (hang-timeout)", timed_out=True)
        if (self._behind_for > limit and self._silent_for < limit / 2) or len(connection.unsent) > _MOST_UNSENT:
            raise BotFault(FaultKind.SLOW, "it does not read its messages as fast as they come")

    def _close_connection(self) -> None:
        if self._connection:
            self._connection.close()
            self._seat_port.refuse_pending()  # or the next run would be given them
