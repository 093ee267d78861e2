"""A connection to an outside server, read on demand."""

import contextlib
import functools
import re
import socket
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Self

import trio
from attrs import frozen

from tourney.errors import InputError
from tourney.gamebots.codec import MAX_LINE, ProtocolError, encode, message_decoder
from tourney.gamebots.handshake import ClientHandshake, Role
from tourney.gamebots.values import write_text
from tourney.gamebots.vocabulary import Command, Message

LOST = (OSError, trio.BrokenResourceError, ProtocolError)
_READ_SIZE = 65_536
_ONE_UPDATE = re.compile(rb"UPD [^\r]*\r\n")


Interests = tuple[bool, Set[type]]  # whether an UPD would change anything now, and the messages that never would
EVERYTHING: Interests = True, frozenset()


@functools.lru_cache(64)
def _beginnings(kinds: frozenset[type[Message]]) -> tuple[str, ...]:
    return tuple(f"{kind.keyword} " for kind in kinds)


class Client:
    def __init__(self, stream: trio.SocketStream) -> None:
        self._stream, self._sending = stream, trio.StrictFIFOLock()
        self._plain: socket.socket | None = None  # the same socket without trio, open during `converse`

    async def send(self, data: bytes) -> None:
        # Through trio, a reply would first wait for every other seat that has something to read.
        if data and self._plain and not self._sending.locked():
            with contextlib.suppress(OSError):  # which trio will meet again, and wait out or report
                data = data[self._plain.send(data) :]
        if data:
            async with self._sending:
                await self._stream.send_all(data)

    async def say(self, commands: list[Command]) -> None:
        await self.send(encode(commands))

    async def converse(
        self, answer: Callable[[list[Message]], bytes | None], interests: Callable[[], Interests] = lambda: EVERYTHING
    ) -> None:
        """Reads and answers until the server closes the connection or `answer` gives None.

        Most reads bring one UPD and nothing else. Those, and lines of other kinds, are read only if of interest.
        """
        decoder = message_decoder()
        watched = self._stream.socket
        # A full table is read 700 times a second, and trio's own `receive_some` takes twice as long over each.
        with socket.fromfd(watched.fileno(), watched.family, watched.type) as plain:
            plain.setblocking(False)
            self._plain = plain
            while True:
                await trio.lowlevel.wait_readable(watched)
                try:
                    data = plain.recv(_READ_SIZE)
                except BlockingIOError:
                    continue
                if not data:
                    return
                wants_updates, unread = interests()
                if not wants_updates and decoder.between_lines and _ONE_UPDATE.fullmatch(data):
                    continue
                if messages := decoder.feed(data, _beginnings(frozenset(unread))):
                    if (reply := answer(messages)) is None:
                        return
                    await self.send(reply)


def cause_of(error: BaseException) -> str:
    """The first reason that the system gave."""
    while inner := error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__:
        error = inner
    if isinstance(error, trio.TooSlowError | trio.Cancelled):
        return "no answer came"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    return getattr(error, "strerror", None) or str(error) or "the connection broke"


USUAL_PORTS = (3000, 3001, 3002)
BROKEN = (OSError, trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError)
_TIME_TO_CONNECT = 10.0
_GREETING, _MOST_QUOTED = b"HELLO_", 60


@frozen
class ServerAddress:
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
        return cls(host, dict(zip(Role, ports or USUAL_PORTS, strict=True)), password)

    def of(self, role: Role) -> str:
        return f"the {role.name.lower()} port {self.ports[role]} on {self.host}"


class ServerConnection:
    def __init__(self, stream: trio.SocketStream) -> None:
        self.stream, self._decoder = stream, message_decoder()
        self._unread: list[Message] = []
        self._sending = trio.StrictFIFOLock()
        self._greeted, self._latest = False, b""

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
        """At least one message."""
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
        """The last is the first of these kinds."""
        heard: list[Message] = []
        while True:
            messages = await self.read()
            for count, message in enumerate(messages, 1):
                if isinstance(message, kinds):
                    self._unread = messages[count:]
                    return heard + messages[:count]
            heard += messages

    async def shake_hands(self, handshake: ClientHandshake) -> set[type[Message]]:
        """Gives the kinds of message that the server sent."""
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
