"""Serves the browser port over TCP: one JSON object on each line, in both directions."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator

import trio

from tourney.arena.browser.backlog import superseded
from tourney.arena.browser.inputs import LONGEST_LINE, InputRefused, read_object
from tourney.arena.browser.port import BrowserClient, BrowserPort, to_line
from tourney.arena.browser.tick_timing import TickTiming
from tourney.arena.game.match import Match
from tourney.processes.lines import LineBuffer
from tourney.rate_limit import TokenBucket

_READ_SIZE = 2048  # small, so that a burst is worked off between ticks
_MOST_UNSENT = 22  # states; a reader that is further behind is given only the newest
_SECONDS_FOR_HELLO, _LINGER = 10.0, 1.0
# An honest browser sends one line a tick, and what a stalled network has held back comes all at once.
_LINES_A_SECOND, _LONGEST_BURST = 100, 500


class BrowserListener:
    """Carries lines between sockets and a `BrowserPort`. Call `after_tick` to send each client its state."""

    def __init__(self, match: Match) -> None:
        self._match, self._port = match, BrowserPort(match)
        self._outboxes: dict[BrowserClient, tuple[trio.MemorySendChannel[bytes], trio.MemoryReceiveChannel[bytes]]] = {}
        self._timing = TickTiming(trio.current_time())
        match.before_tick.insert(0, lambda: self._timing.tick_begins(trio.current_time()))

    def after_tick(self) -> None:
        states = self._port.states()
        for client, (outbox, unsent) in self._outboxes.items():
            if client.gone:
                outbox.close()
                continue
            state = states[client]
            if outbox.statistics().current_buffer_used == _MOST_UNSENT:
                for older in reversed([unsent.receive_nowait() for _ in range(_MOST_UNSENT)]):
                    state = superseded(older, state).encode() + b"\n"
            outbox.send_nowait(state)
        self._timing.tick_done(trio.current_time(), self._match.speed)

    async def serve(self, stream: trio.abc.HalfCloseableStream) -> None:
        with contextlib.suppress(trio.BrokenResourceError):
            if (why := await self._serve_client(stream)) is None:
                return
            with trio.move_on_after(_LINGER):
                await stream.send_all(to_line({"type": "refused", "why": why}))
                await stream.send_eof()
                # Closing on unread input would reset the connection, and could take the reason with it.
                while await stream.receive_some():
                    await trio.sleep(0.01)

    async def _serve_client(self, stream: trio.abc.Stream) -> str | None:
        """Reads the client's hello and serves it until it leaves. Returns the reason if it was refused."""
        async with contextlib.aclosing(self._lines(stream)) as lines:
            try:
                first = b""
                with trio.move_on_after(_SECONDS_FOR_HELLO):
                    first = await anext(lines, b"")
                hello = read_object(first)
                if hello.get("timing") is True:
                    self._port.check_password(hello)
                    await stream.send_all(to_line(self._timing.take_report()))
                    return None
                client = self._port.connect(hello)
            except InputRefused as refusal:
                return str(refusal)
            return await self._exchange(client, stream, lines)

    async def _exchange(
        self, client: BrowserClient, stream: trio.abc.Stream, lines: AsyncIterator[bytes]
    ) -> str | None:
        outbox, unsent = trio.open_memory_channel[bytes](_MOST_UNSENT)
        self._outboxes[client], why = (outbox, unsent), None

        async def write() -> None:
            with contextlib.suppress(trio.BrokenResourceError):
                async for line in unsent:
                    await stream.send_all(line)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(write)
            try:
                async for line in lines:
                    self._port.on_line(client, line)
            except InputRefused as refusal:
                why = str(refusal)
            finally:
                self._port.disconnect(client)
                del self._outboxes[client]
                outbox.close()
                nursery.cancel_scope.deadline = trio.current_time() + _LINGER
        return why

    async def _lines(self, stream: trio.abc.Stream) -> AsyncGenerator[bytes, None]:
        buffer, rate = LineBuffer(LONGEST_LINE), TokenBucket(_LINES_A_SECOND, _LONGEST_BURST)
        with contextlib.suppress(trio.BrokenResourceError):
            while data := await stream.receive_some(_READ_SIZE):
                lines = buffer.feed(data)
                rate.per_second = _LINES_A_SECOND * max(1.0, self._match.speed)
                if not rate.allows(trio.current_time(), len(lines)):
                    raise InputRefused("too many messages")
                for line in lines:
                    yield line
