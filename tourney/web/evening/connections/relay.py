"""A game that browsers can be shown, and the relay between them and its arena."""

import itertools
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import trio

from judging.votes import Rules
from tourney.addresses import LOOPBACK
from tourney.arena.browser.constants import for_browsers
from tourney.arena.maps.model import Map
from tourney.processes.lines import LineBuffer
from tourney.web.evening.connections.websocket import BrowserSocket
from tourney.web.map_json import map_json

_MOST_UNRELAYED = 2000
_numbers = itertools.count(1)


class ArenaRelay:
    """A room: one game that browsers can enter. They load it at once, and reach its arena when it has a `port`.

    `looks` has a number for each alias, which decides how that character is drawn.
    """

    def __init__(self, level: Map, rules: Rules, looks: dict[str, int], password: str | None) -> None:
        self.number, self.port = next(_numbers), 0
        self._password = password
        cast = [{"alias": alias, "look": looks[alias]} for alias in sorted(looks)]
        self._description = {"rules": rules, "cast": cast, "physics": for_browsers(), "scenery": map_json(level)}
        self._attached: dict[BrowserSocket, trio.CancelScope] = {}

    def greeting(self, alias: str | None) -> str:
        return json.dumps(
            {"type": "round", "room": self.number, "you": alias, **self._description}, separators=(",", ":")
        )

    def admit(self, browser: BrowserSocket, nursery: trio.Nursery, role: str, alias: str) -> None:
        """Call it for as long as the browser belongs here. `role` is `seat` or `guest`."""
        if browser.room != self.number:
            browser.enter(self.number, self.greeting(alias))
        if self.port and browser not in self._attached:
            self._attached[browser] = trio.CancelScope()
            nursery.start_soon(self._relay, browser, {role: alias}, self._attached[browser])

    def detach_departed(self) -> None:
        """Detaches those who have gone elsewhere."""
        for browser in [browser for browser in self._attached if browser.room != self.number]:
            self._attached.pop(browser).cancel()

    def close(self) -> None:
        self.port = 0
        while self._attached:
            self._attached.popitem()[1].cancel()

    async def listen(
        self, hello: dict[str, Any], on_line: Callable[[str], None], lines: trio.MemoryReceiveChannel[str] | None = None
    ) -> None:
        """Returns when the arena closes the connection, or has gone."""
        try:
            async with await trio.open_tcp_stream(LOOPBACK, self.port) as stream, trio.open_nursery() as nursery:
                await stream.send_all(json.dumps({"password": self._password, **hello}).encode() + b"\n")
                if lines is not None:
                    nursery.start_soon(_pass_on, lines, stream)
                buffer = LineBuffer()
                async for data in stream:
                    for line in buffer.feed(data):
                        on_line(line.decode())
                nursery.cancel_scope.cancel()
        except* (OSError, trio.BrokenResourceError):
            pass

    async def _relay(self, browser: BrowserSocket, hello: dict[str, Any], scope: trio.CancelScope) -> None:
        queue, lines = trio.open_memory_channel[str](_MOST_UNRELAYED)

        def to_arena(text: str) -> None:
            with suppress(trio.WouldBlock):
                queue.send_nowait(text)

        with scope:
            if browser.room == self.number:
                browser.to_arena = to_arena
                await self.listen(hello, browser.send, lines)
                await trio.sleep(0.5)  # if the round is ending, the room closes first
                browser.end()


async def _pass_on(lines: trio.MemoryReceiveChannel[str], stream: trio.SocketStream) -> None:
    with suppress(trio.BrokenResourceError):  # the reader still has the arena's last word to pass on
        async for line in lines:
            await stream.send_all(line.encode(errors="replace") + b"\n")
