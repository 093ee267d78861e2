"""Connects to any port of a GameBots2004 server, ours or UT2004's, and reads it message by message.

A bot's seat is read too often for this, and has a faster reader of its own in `bot_connection`.
"""

import ipaddress
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Self

import trio
from attrs import frozen

from tourney.errors import InputError
from tourney.gamebots.codec import MAX_LINE, ProtocolError, encode, message_decoder
from tourney.gamebots.handshake import ClientHandshake, Role
from tourney.gamebots.values import write_text
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.settings import DEFAULT_SERVER_PORTS

# What a connection raises when it fails.
BROKEN = (OSError, trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError)
_TIME_TO_CONNECT = 10.0
_GREETING, _MOST_QUOTED = b"HELLO_", 60


@frozen
class ServerAddress:
    """Where a server's ports are, and its password."""

    host: str
    ports: Mapping[Role, int]
    password: str | None = None

    @classmethod
    def checked(cls, host: str, ports: tuple[int, ...], password: str | None) -> Self:
        host = host.strip()
        if host.count(":") == 1:
            raise InputError(f"server is a host alone, not {host!r}: give its three ports with --server-ports")
        if not host or not all(letter.isalnum() or letter in ".-_:%" for letter in host):
            raise InputError(f"server must be a host's name or address, not {host!r}")
        if password is not None and (not password or write_text(password) != password):
            raise InputError("the protocol can carry only a password of printable ASCII, without braces")
        return cls(host, dict(zip(Role, ports or DEFAULT_SERVER_PORTS, strict=True)), password)

    def of(self, role: Role) -> str:
        return f"the {role.name.lower()} port {self.ports[role]} on {self.host}"


class ServerConnection:
    """One TCP connection, read on demand. If the peer does not speak GameBots2004, the error quotes it."""

    def __init__(self, stream: trio.SocketStream) -> None:
        self.stream, self._decoder = stream, message_decoder()
        self._unread: list[Message] = []
        self._sending = trio.StrictFIFOLock()
        self._greeted, self._latest = False, b""

    @property
    def local_port(self) -> int | None:
        """The server's port, if the server is on this machine."""
        (own, *_), (peer, port, *_) = self.stream.socket.getsockname(), self.stream.socket.getpeername()
        return port if peer == own or ipaddress.ip_address(peer).is_loopback else None

    @property
    def nonsense(self) -> str:
        """Quotes the last thing that came, unless that was a message."""
        said = self._latest[self._latest.rstrip().rfind(b"\n") + 1 :] if self._greeted else self._latest
        if not said or message_decoder().feed(said):
            return ""
        return f"it says {said[:_MOST_QUOTED].decode('latin-1')!a}, which is not GameBots2004"

    @classmethod
    async def dial(cls, address: ServerAddress, role: Role) -> Self:
        try:
            with trio.fail_after(_TIME_TO_CONNECT):
                return cls(await trio.open_tcp_stream(address.host, address.ports[role]))
        except UnicodeError as error:
            raise OSError("that is no host name") from error

    @contextmanager
    def within(self, seconds: float) -> Iterator[trio.CancelScope]:
        """As `trio.fail_after`, but tells an answer that made no sense from none."""
        with trio.move_on_after(seconds) as scope:
            yield scope
        if scope.cancelled_caught:
            raise ProtocolError(self.nonsense) if self.nonsense else trio.TooSlowError

    def close(self) -> None:
        self.stream.socket.close()

    async def say(self, *commands: Command) -> None:
        if commands:
            async with self._sending:
                await self.stream.send_all(encode(commands))

    async def read(self) -> list[Message]:
        """Gives at least one message."""
        while not self._unread:
            if not (data := await self.stream.receive_some()):
                raise ConnectionError("the server closed the connection")
            self._unread = self._decoder.feed(bytes(data))
            self._latest = (self._latest + data)[-MAX_LINE:]
            self._greeted |= bool(self._unread)
            if not (self._greeted or _GREETING.startswith(self._latest[: len(_GREETING)])):
                raise ProtocolError(self.nonsense)
        messages, self._unread = self._unread, []
        return messages

    async def read_until(self, *kinds: type[Message]) -> list[Message]:
        """Gives the messages up to and including the first of one of these kinds."""
        received: list[Message] = []
        while True:
            messages = await self.read()
            for count, message in enumerate(messages, 1):
                if isinstance(message, kinds):
                    self._unread = messages[count:]
                    return received + messages[:count]
            received += messages

    async def shake_hands(self, handshake: ClientHandshake) -> set[type[Message]]:
        """Plays the client's side of the handshake, and gives the kinds of message that the server sent."""
        kinds: set[type[Message]] = set()
        while not handshake.done:
            messages = await self.read()
            for count, message in enumerate(messages, 1):
                kinds.add(type(message))
                await self.say(*handshake.receive(message))
                if handshake.done:
                    self._unread = messages[count:]
                    break
        return kinds


def cause_of(error: BaseException) -> str:
    """The first reason that the system gave."""
    while inner := error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__:
        error = inner
    if isinstance(error, trio.TooSlowError | trio.Cancelled):
        return "no answer came"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    return getattr(error, "strerror", None) or str(error) or "the connection broke"
