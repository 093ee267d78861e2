"""Socket I/O that cannot hold up the game."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class NonBlockingSocket:
    """Sends and receives within a given wait, which is zero by default. `broken` says that the peer is gone."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.unsent = bytearray()
        self.broken = False
        connection.setblocking(False)
        if connection.family in (socket.AF_INET, socket.AF_INET6):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, data: bytes = b"", wait: float = 0.0) -> None:
        """What does not fit now stays in `unsent` for the next call."""
        self.unsent += data
        if self.unsent:
            try:
                del self.unsent[: self._within(wait, self.socket.send, self.unsent)]
            except (BlockingIOError, TimeoutError):
                pass
            except OSError:
                self.unsent.clear()  # what the peer sent before it closed can still be read

    def receive(self, most: int, wait: float = 0.0) -> bytes:
        try:
            data: bytes = self._within(wait, self.socket.recv, most)
        except (BlockingIOError, TimeoutError):
            return b""
        except OSError:
            data = b""
        self.broken = not data
        return data

    def close(self) -> None:
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()

    def _within(self, seconds: float, operation: Callable[[Any], Any], argument: Any) -> Any:
        """Tries it at once first, since setting up a wait takes three more system calls."""
        try:
            return operation(argument)
        except BlockingIOError:
            if not seconds:
                raise
        self.socket.settimeout(seconds)
        try:
            return operation(argument)
        finally:
            self.socket.setblocking(False)
