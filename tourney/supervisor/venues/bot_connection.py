"""Keeps one entrant connected to a server in real time."""

import contextlib
import functools
import re
import socket
from collections.abc import Awaitable, Callable, Set

import trio

from tourney.gamebots.codec import ProtocolError, encode, message_decoder
from tourney.gamebots.messages import BatchEnd
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.entrants.driver import InProcess
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.venues.client import cause_of

_POLL_STARTING, _POLL_AT_REST = 0.025, 0.25  # seconds between polls of a bot that says nothing
_POLL_IN_PROCESS = 2.0  # a bot in this process sends commands only in answer to messages
_READ_SIZE = 65_536
_ONE_UPDATE = re.compile(rb"UPD [^\r]*\r\n")

Interests = tuple[bool, Set[type]]  # whether an UPD would change anything now, and the messages that never would
_EVERYTHING: Interests = True, frozenset()


@functools.lru_cache(64)
def _beginnings(kinds: frozenset[type[Message]]) -> tuple[str, ...]:
    return tuple(f"{kind.keyword} " for kind in kinds)


class BotSocket:
    """One seat's connection to the bot port. It bypasses trio where it can, to keep the bots' answers prompt."""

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

    async def converse(
        self, answer: Callable[[list[Message]], bytes | None], interests: Callable[[], Interests] = lambda: _EVERYTHING
    ) -> None:
        """Reads and answers until the server closes the connection or `answer` gives None.

        Most reads bring one UPD and nothing else. Those, and lines of other kinds, are read only if of interest.
        """
        decoder = message_decoder()
        watched = self._stream.socket
        # With 32 bots there are 700 reads a second, and trio's own `receive_some` takes twice as long over each.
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


async def keep_connected(
    entrant: Entrant, host: str, port: int, on_messages: Callable[[list[Message]], None] | None = None,
    next_extra: Callable[[], Awaitable[Message]] | None = None,
) -> None:  # fmt: skip
    """Starts the bot, and joins the game when the round lets it. Call it for all the bots at once.

    There is one connection, however often the bot is restarted, and a new one if the server drops it. `on_messages`
    is given what the server says, before the gateway changes that. `next_extra` gives messages to pass on as if the
    server had said them.
    """
    began = trio.current_time()

    def step(messages: list[Message]) -> bytes | None:
        commands = entrant.exchange(messages, trio.current_time() - began)
        try:
            return None if entrant.out else encode(commands)
        except Exception:
            entrant.crash()
            return b""

    def answer(messages: list[Message]) -> bytes | None:
        if on_messages:
            on_messages(messages)
        if entrant.playing:
            batches = list(map(type, messages)).count(BatchEnd)
            entrant.batches += batches
            entrant.late_batches += max(0, batches - 1)
        return step(messages)

    def interests() -> Interests:
        # In real time, what a bot in another process last said of its interests may be out of date.
        if on_messages or not isinstance(entrant.driver, InProcess):
            return _EVERYTHING
        return entrant.driver.interests if entrant.playing else _EVERYTHING

    async def poll_the_bot(bot_socket: BotSocket, scope: trio.CancelScope) -> None:
        while (data := step([])) is not None:
            await bot_socket.send(data)
            await _wait_for_the_bot(entrant)
        scope.cancel()

    async def pass_on_extras(bot_socket: BotSocket) -> None:
        while next_extra and (data := step([await next_extra()])) is not None:
            await bot_socket.send(data)

    async def play_until_dropped() -> str:
        reason = "the server closed the connection"
        try:
            async with await trio.open_tcp_stream(host, port) as stream, trio.open_nursery() as nursery:
                bot_socket = BotSocket(stream)
                nursery.start_soon(poll_the_bot, bot_socket, nursery.cancel_scope)
                nursery.start_soon(pass_on_extras, bot_socket)
                await bot_socket.converse(answer, interests)
                nursery.cancel_scope.cancel()
        except* (OSError, trio.BrokenResourceError, ProtocolError) as errors:
            reason = f"the connection to the server failed: {cause_of(errors)}"
        return reason

    entrant.start(lockstep=False)
    while not entrant.out:
        reason = await play_until_dropped()
        if not entrant.out:
            await trio.sleep(0.5)  # if the server itself has died, the round ends first and the seat gets no fault
            delay = entrant.lose_connection(reason, trio.current_time() - began)
            await trio.sleep(0 if entrant.out else delay)
    entrant.release()


async def _wait_for_the_bot(entrant: Entrant) -> None:
    driver = entrant.driver
    if entrant.playing and isinstance(driver, InProcess):
        await trio.sleep(_POLL_IN_PROCESS)
        return
    at_rest = entrant.playing or (entrant.joined and driver and not driver.socket)
    with trio.move_on_after(_POLL_AT_REST if at_rest else _POLL_STARTING):
        if driver and driver.socket:
            with driver.socket.dup() as watched:  # the other task may close the original meanwhile
                await trio.lowlevel.wait_readable(watched)
        else:
            await trio.sleep_forever()
