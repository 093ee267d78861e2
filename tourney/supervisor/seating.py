"""Keeps one entrant connected to a server in real time."""

from collections.abc import Callable

import trio

from tourney.gamebots.codec import encode
from tourney.gamebots.messages import BatchEnd
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.connections import LOST, Client
from tourney.supervisor.entrant import BAD_VALUE, Entrant


async def keep_seated(
    entrant: Entrant, host: str, port: int, overhear: Callable[[list[Message]], None] = lambda _: None
) -> None:
    """`overhear` is given what the server says to this seat, before the gateway changes it."""

    def answer(messages: list[Message]) -> bytes | None:
        overhear(messages)
        batches = sum(type(message) is BatchEnd for message in messages)
        entrant.batches, entrant.late_batches = entrant.batches + batches, entrant.late_batches + max(0, batches - 1)
        commands = entrant.exchange(messages)
        try:
            return None if entrant.out else encode(commands)
        except BAD_VALUE:
            entrant.crash()
            return None

    try:
        async with await trio.open_tcp_stream(host, port) as stream:
            await Client(stream).converse(answer)
        reason = "the connection was closed"
    except LOST as error:
        reason = str(error)
    if not entrant.out:
        await trio.sleep(0.5)  # if the server itself has died, the round ends first and the bot is not blamed
        entrant.fail("disconnected", reason)
