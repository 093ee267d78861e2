"""The supervisor's end of the connection to a Python bot's process. Nothing that it receives is trusted."""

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
    """Starts the bot's process, which connects back on loopback and identifies itself with a secret token."""

    def __init__(self, external: ExternalBot, why_no_debugger: str) -> None:
        self._listener = socket.create_server((LOOPBACK, 0))
        token = secrets.token_hex(16)
        # With a fixed hash seed, even a bot that loops over a set of names plays the same game each time.
        environment = {"TOURNEY_CHANNEL": f"{self._listener.getsockname()[1]} {token}", "PYTHONHASHSEED": "0"}
        environment["TOURNEY_NO_DEBUGGER"] = why_no_debugger
        self.child = external.child(_COMMAND, environment | {"PYTHONIOENCODING": "utf-8:backslashreplace"})
        self.connection: NonBlockingSocket | None = None
        self._password: bytes | None = frame(token)  # until it has been given
        self._queued, self._given, self._buffer = b"", b"", LineBuffer()

    def ask(self, *request: Any) -> None:
        if self.connection and not self._password:
            self.connection.send(frame(request))
        else:
            self._queued += frame(request)

    def answers(self, longest: int, wait: float) -> list[tuple[str, Any]]:
        """The answers that come within `wait` seconds: each a status, such as done or raised, and its content."""
        connection = self._connect(wait) if self._password else self.connection
        if connection is None:
            return []
        connection.send(wait=wait)
        data = connection.receive(_READ_SIZE, 0.0 if connection.unsent else wait)
        if connection.broken or (not data and self.child.ended):
            raise BotFault(FaultKind.DISCONNECTED, "it closed its connection")
        self._buffer.longest = longest
        lines = self._buffer.feed(data)
        if any(len(line) > longest for line in lines):
            raise BotFault(FaultKind.FLOOD, f"it answered with over {longest:,} bytes at once")
        try:
            return [(str(status), content) for status, content in map(json.loads, lines)]
        except (ValueError, TypeError, RecursionError):
            raise BotFault(FaultKind.BABBLE, "it wrote nonsense on tourney's own connection") from None

    def close(self) -> None:
        self._listener.close()
        if self.connection:
            self.connection.close()

    def _connect(self, wait: float) -> NonBlockingSocket | None:
        assert self._password
        if self.child.ended:
            raise BotFault(FaultKind.DISCONNECTED, "it never connected")
        if self.connection is None:
            self._listener.settimeout(wait)
            try:
                self.connection, self._given = NonBlockingSocket(self._listener.accept()[0]), b""
            except OSError:
                return None
        self._given += self.connection.receive(len(self._password) - len(self._given), wait)
        if self._given == self._password:
            self._password = None
            self._listener.close()
            self.connection.send(self._queued)
            return self.connection
        if self.connection.broken or len(self._given) == len(self._password):  # not our child's connection
            self.connection.close()
            self.connection = None
        return None
