"""The client's end of a GameBots connection over TCP."""

import re
import socket
from collections.abc import Callable

import trio

from tourney.gamebots.codec import ProtocolError, encode, message_decoder
from tourney.gamebots.vocabulary import Command, Message

LOST = (OSError, trio.BrokenResourceError, ProtocolError)
_READ_SIZE = 65_536
_ONE_UPDATE = re.compile(rb"UPD [^\r]*\r\n")


class Client:
    def __init__(self, stream: trio.SocketStream) -> None:
        self._stream, self._sending = stream, trio.StrictFIFOLock()

    async def send(self, data: bytes) -> None:
        if data:
            async with self._sending:
                await self._stream.send_all(data)

    async def say(self, commands: list[Command]) -> None:
        await self.send(encode(commands))

    async def converse(
        self, answer: Callable[[list[Message]], bytes | None], wants_updates: Callable[[], bool] = lambda: True
    ) -> None:
        """Reads and answers until the server closes the connection or `answer` gives None.

        Most reads bring one UPD and nothing else. Those are dropped unread, unless it `wants_updates`.
        """
        decoder = message_decoder()
        watched = self._stream.socket
        # A full table is read 700 times a second, and trio's own `receive_some` takes twice as long over each.
        with socket.fromfd(watched.fileno(), watched.family, watched.type) as plain:
            plain.setblocking(False)
            while True:
                await trio.lowlevel.wait_readable(watched)
                try:
                    data = plain.recv(_READ_SIZE)
                except BlockingIOError:
                    continue
                if not data:
                    return
                if decoder.between_lines and _ONE_UPDATE.fullmatch(data) and not wants_updates():
                    continue
                if messages := decoder.feed(data):
                    if (reply := answer(messages)) is None:
                        return
                    await self.send(reply)
