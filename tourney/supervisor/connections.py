"""The client's end of a GameBots connection over TCP."""

import contextlib
import functools
import re
import socket
from collections.abc import Callable, Set

import trio

from tourney.gamebots.codec import ProtocolError, encode, message_decoder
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
