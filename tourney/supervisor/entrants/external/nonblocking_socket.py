"""Socket I/O that cannot hold up the game."""

import socket
from contextlib import suppress


class NonBlockingSocket:
    """Sends and receives within a given wait, which is zero by default. `broken` says that the peer is gone."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.unsent = bytearray()
        self.broken = False
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, data: bytes = b"", wait: float = 0.0) -> None:
        """What does not fit now stays in `unsent` for the next call."""
        self.unsent += data
        if self.unsent:
            try:
                self._wait_at_most(wait)
                del self.unsent[: self.socket.send(self.unsent)]
            except (BlockingIOError, TimeoutError):
                pass
            except OSError:
                self.unsent.clear()  # what the peer sent before it closed can still be read

    def receive(self, most: int, wait: float = 0.0) -> bytes:
        try:
            self._wait_at_most(wait)
            data = self.socket.recv(most)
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

    def _wait_at_most(self, seconds: float) -> None:
        if self.socket.gettimeout() != seconds:
            self.socket.settimeout(seconds)
