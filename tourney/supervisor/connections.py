"""The client's end of a GameBots connection over TCP."""

from collections.abc import Callable

import trio

from tourney.gamebots.codec import ProtocolError, encode, message_decoder
from tourney.gamebots.vocabulary import Command, Message

LOST = (OSError, trio.BrokenResourceError, ProtocolError)


class Client:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream, self._sending = stream, trio.StrictFIFOLock()

    async def send(self, data: bytes) -> None:
        if data:
            async with self._sending:
                await self._stream.send_all(data)

    async def say(self, commands: list[Command]) -> None:
        await self.send(encode(commands))

    async def converse(self, answer: Callable[[list[Message]], bytes | None]) -> None:
        """Reads and answers until the server closes the connection or `answer` gives None."""
        decoder = message_decoder()
        async for data in self._stream:
            if messages := decoder.feed(bytes(data)):
                if (reply := answer(messages)) is None:
                    return
                await self.send(reply)
