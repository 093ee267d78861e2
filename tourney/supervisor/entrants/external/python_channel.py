"""The supervisor's end of the connection to a Python bot's process. Nothing that it receives is trusted."""

import json
import secrets
import socket
import sys
from typing import Any

from tourney.addresses import LOOPBACK
from tourney.processes.fork_server import PythonModule
from tourney.processes.lines import LineBuffer
from tourney.supervisor.entrants.driver import BotFault, FaultKind
from tourney.supervisor.entrants.external.base import ExternalBot
from tourney.supervisor.entrants.external.json_messages import frame
from tourney.supervisor.entrants.external.nonblocking_socket import NonBlockingSocket
from tourney.supervisor.entrants.external.python_requests import frame_request

# With a fixed hash seed, even a bot that loops over a set of names plays the same game each time.
_MODULE = PythonModule(
    "tourney.supervisor.entrants.external.python_main",
    {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"},
)
_READ_SIZE = 2**16
_parse = json.JSONDecoder().decode


def _listen() -> tuple[socket.socket, str]:
    """A listener, and its name or port. Linux's own sockets take half the time of TCP."""
    if sys.platform == "linux":
        name = f"tourney-{secrets.token_hex(16)}"
        return socket.create_server(f"\0{name}", family=socket.AF_UNIX), name
    listener = socket.create_server((LOOPBACK, 0))
    return listener, str(listener.getsockname()[1])


class PythonChannel:
    """Starts the bot's process, which connects back and identifies itself with a secret token."""

    def __init__(self, external: ExternalBot, why_no_debugger: str) -> None:
        self._listener, place = _listen()
        token = secrets.token_hex(16)
        environment = {"TOURNEY_CHANNEL": f"{place} {token}", "TOURNEY_NO_DEBUGGER": why_no_debugger}
        self.child = external.child(_MODULE, environment)
        self.connection: NonBlockingSocket | None = None
        self._password: bytes | None = frame(token)  # until it has been given
        self._queued, self._given, self._buffer = b"", b"", LineBuffer()

    def ask(self, request: tuple[Any, ...]) -> None:
        if self.connection and not self._password:
            self.connection.send(frame_request(request))
        else:
            self._queued += frame_request(request)

    def answers(self, longest: int, wait: float) -> list[tuple[str, Any]]:
        """The answers that come within `wait` seconds: each a status, such as done or raised, and its content."""
        connection = self._connect(wait) if self._password else self.connection
        if connection is None:
            return []
        if connection.unsent:
            connection.send(wait=wait)
        data = connection.receive(_READ_SIZE, 0.0 if connection.unsent else wait)
        if connection.broken or (not data and self.child.ended):
            raise BotFault(FaultKind.DISCONNECTED, "it closed its connection")
        self._buffer.longest = longest
        lines = self._buffer.feed(data)
        if lines and max(map(len, lines)) > longest:
            raise BotFault(FaultKind.FLOOD, f"it answered with over {longest:,} bytes at once")
        try:
            return [(str(status), content) for status, content in map(_parse, map(bytes.decode, lines))]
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
