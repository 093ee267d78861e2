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
from tourney.supervisor.entrants.external.seat_port import SeatPort

MOST_NONSENSE = 20  # lines, of which one is forgotten with each batch
_MOST_UNSENT = 4_000_000
_READ_SIZE = 4096
_SEND_BUFFER = 16_384  # small, or the system would hide a slow reader from us for minutes
_BYTES_A_COMMAND = 256  # what a long line costs beyond a short one
_LONGEST_CYCLE = 2.0
_BETWEEN_LOOKS = 0.05  # at the door
_SURVEY_AT_ONCE = 500  # lines: a large map in one go would hold up the game
_LIKE_A_COMMAND = re.compile(r"[A-Z_]{2,20}|[A-Za-z_]{2,20} \{.*\}", re.DOTALL)


@attrs.frozen
class SocketProgram(ExternalBot):
    door: SeatPort
    command: tuple[str, ...]  # none for a reserved seat

    @property
    def needs_real_time(self) -> bool:
        return True

    @property
    def invitation(self) -> str | None:
        return None if self.command else f"{self.door.host} port {self.door.port}"

    def launch(self, briefing: Briefing, lockstep: bool) -> Driver:
        return _Driver(self)


class _Unknown(Command):
    """Well formed, but nothing that we know: the gateway notes it as blocked."""

    def __init__(self, keyword: str) -> None:
        self.keyword = keyword  # type: ignore[misc]


class _Driver(ExternalDriver):
    def __init__(self, program: SocketProgram) -> None:
        self._door = door = program.door
        command = [
            part.replace("{host}", door.local_host).replace("{port}", str(door.port)) for part in program.command
        ]
        super().__init__(program.process_options, program.child(command) if command else None)
        self._wire: NonBlockingSocket | None = None
        self._decoder = Decoder("\r", self._read)
        self._unsaid: list[Message] = []
        self._look_at = self._silent_for = self._behind_for = 0.0
        self._batch_at: float | None = None
        self._nonsense = 0
        self._ends_lines = self._is_ready = False

    @property
    def socket(self) -> socket.socket | None:
        return self._wire.socket if self._wire else None

    def exchange(self, messages: list[Message]) -> list[Command]:
        self._mind_the_door()
        if self._wire is None:
            if self._child and self._child.ended:
                raise BotFault(FaultKind.DISCONNECTED, "it never connected")
            return []
        self._unsaid += (message for message in messages if type(message) is not m.HelloBot)
        portion = len(self._unsaid) if self._joined else _SURVEY_AT_ONCE
        self._wire.send(encode(self._unsaid[:portion]))
        del self._unsaid[:portion]
        said = self._listen(self._wire)
        if self._wire.broken and self._joined:
            raise BotFault(FaultKind.DISCONNECTED, "it closed its connection")
        if self._wire.broken:  # it may only have been trying the port
            self._wire.close()
            self._wire, self._unsaid = None, []
        else:
            self._keep_time(messages, self._wire)
        return said

    def check_start(self, waited: float) -> None:
        if waited > (limit := self._process_options.start_timeout):
            step = f"connected to port {self._door.port}"
            if self._wire:
                step = "sent INIT" if self._is_ready else "answered HELLO_BOT with READY"
            raise BotFault(FaultKind.NO_START, f"it had not {step} after {limit:g} s (start-timeout)", timed_out=True)

    def _mind_the_door(self) -> None:
        if awake_time() < self._look_at:
            return
        if self._wire:
            self._door.turn_away()
        elif caller := self._door.admit(self._child):
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
            self._wire, self._decoder = NonBlockingSocket(caller), Decoder("\r", self._read)
            self._wire.send(encode([m.HelloBot()]))
        self._look_at = awake_time() + _BETWEEN_LOOKS

    def _listen(self, wire: NonBlockingSocket) -> list[Command]:
        data = wire.receive(_READ_SIZE)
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
            return _Unknown(line.split()[0].upper())
        self.extra_cost += 1
        self._nonsense += bool(line.strip())
        if self._nonsense > MOST_NONSENSE:
            raise BotFault(FaultKind.BABBLE, f"it sent over {MOST_NONSENSE} lines that are not commands: {line[:60]!a}")
        return None

    def _keep_time(self, messages: list[Message], wire: NonBlockingSocket) -> None:
        """Only the time between two batches counts, so a pause, a death or the wait for the start never does."""
        for message in messages:
            if isinstance(message, m.Paused | m.Died | m.Spawned):
                self._batch_at = None
            elif isinstance(message, m.BatchEnd):
                now = awake_time()
                passed = min(now - (self._batch_at or now), _LONGEST_CYCLE)
                self._batch_at, self._silent_for = now, self._silent_for + passed
                self._behind_for += passed
                self._nonsense = max(0, self._nonsense - 1)
        if not wire.unsent:
            self._behind_for = 0.0
        limit = self._process_options.hang_timeout
        if self._silent_for > limit:
            raise BotFault(FaultKind.HANG, f"it sent nothing in {limit:g} s of play (hang-timeout)", timed_out=True)
        if (self._behind_for > limit and self._silent_for < limit / 2) or len(wire.unsent) > _MOST_UNSENT:
            raise BotFault(FaultKind.SLOW, "it does not read its messages as fast as they come")

    def _hang_up(self) -> None:
        if self._wire:
            self._wire.close()
