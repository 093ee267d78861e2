"""The supervisor's end of the private line to a Python bot's process. Nothing that comes down it is trusted."""

import json
import secrets
import socket
from typing import Any

from tourney.addresses import LOOPBACK
from tourney.processes.lines import LineBuffer
from tourney.processes.starting import python_module
from tourney.supervisor.entrants.driver import BotFault, FaultKind
from tourney.supervisor.entrants.external.base import ExternalBot
from tourney.supervisor.entrants.external.json_messages import frame
from tourney.supervisor.entrants.external.nonblocking_socket import NonBlockingSocket

_COMMAND = python_module("tourney.supervisor.entrants.external.python_main", "-u")
_READ_SIZE = 2**18


class PythonChannel:
    def __init__(self, external: ExternalBot) -> None:
        self._listener = socket.create_server((LOOPBACK, 0))
        token = secrets.token_hex(16)
        # With a fixed hash seed, even a bot that loops over a set of names plays the same game each time.
        environment = {"TOURNEY_CHANNEL": f"{self._listener.getsockname()[1]} {token}", "PYTHONHASHSEED": "0"}
        self.child = external.child(_COMMAND, environment | {"PYTHONIOENCODING": "utf-8:backslashreplace"})
        self.wire: NonBlockingSocket | None = None
        self._password: bytes | None = frame(token)  # until it has been given
        self._queued, self._given, self._buffer = b"", b"", LineBuffer()

    def ask(self, *request: Any) -> None:
        if self.wire and not self._password:
            self.wire.send(frame(request))
        else:
            self._queued += frame(request)

    def answers(self, longest: int, wait: float) -> list[tuple[str, Any]]:
        """Those that come within `wait` seconds: each a verdict (done, refused or raised) and its content."""
        wire = self._connect(wait) if self._password else self.wire
        if wire is None:
            return []
        wire.send(wait=wait)
        data = wire.receive(_READ_SIZE, 0.0 if wire.unsent else wait)
        if wire.broken or (not data and self.child.ended):
            raise BotFault(FaultKind.DISCONNECTED, "it closed its connection")
        self._buffer.longest = longest
        lines = self._buffer.feed(data)
        if any(len(line) > longest for line in lines):
            raise BotFault(FaultKind.FLOOD, f"it answered with over {longest:,} bytes at once")
        try:
            return [(str(verdict), content) for verdict, content in map(json.loads, lines)]
        except (ValueError, TypeError, RecursionError):
            raise BotFault(FaultKind.BABBLE, "it wrote nonsense on tourney's own connection") from None

    def close(self) -> None:
        self._listener.close()
        if self.wire:
            self.wire.close()

    def _connect(self, wait: float) -> NonBlockingSocket | None:
        assert self._password
        if self.child.ended:
            raise BotFault(FaultKind.DISCONNECTED, "it never connected")
        if self.wire is None:
            self._listener.settimeout(wait)
            try:
                self.wire, self._given = NonBlockingSocket(self._listener.accept()[0]), b""
            except OSError:
                return None
        self._given += self.wire.receive(len(self._password) - len(self._given), wait)
        if self._given == self._password:
            self._password = None
            self._listener.close()
            self.wire.send(self._queued)
            return self.wire
        if self.wire.broken or len(self._given) == len(self._password):  # somebody else's
            self.wire.close()
            self.wire = None
        return None
