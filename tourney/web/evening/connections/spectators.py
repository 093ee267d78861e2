"""The spectators' view: one stream from the arena, held back so that it is of no use to a judge."""

import json
from collections import deque
from typing import Any

import trio
from starlette.websockets import WebSocket

from tourney.web.clients import with_most
from tourney.web.evening.connections.relay import ArenaRelay
from tourney.web.evening.connections.websocket import BrowserSocket

_MOST_SPECTATORS = 16


class SpectatorFeed:
    """Sends every spectator the same lines, `delay` seconds after they happened."""

    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._browsers: list[BrowserSocket] = []
        self._held: deque[tuple[float, str, str]] = deque()  # when due, the kind if newcomers need it, and the line
        self._latest: dict[str, str] = {}  # by kind, the lines that a newcomer needs first
        self._last_status: dict[str, Any] = {}
        self._watched = trio.Event()

    async def serve(self, socket: WebSocket) -> None:
        if not self._make_room_for(browser := BrowserSocket(socket)):
            await socket.close()
            return
        self._browsers.append(browser)
        self._watched.set()
        browser.show("page", phase="spectator", delay=self._delay)
        for line in self._latest.values():
            browser.send(line)
        try:
            await browser.run(lambda *_: None)
        finally:
            self._browsers.remove(browser)

    def _make_room_for(self, browser: BrowserSocket) -> bool:
        """Somebody who has taken many of the places cannot keep the projector out."""
        watching = [each for each in self._browsers if not each.ended]
        if len(watching) < _MOST_SPECTATORS:
            return True
        clients = [each.client for each in watching]
        if clients.count(greediest := with_most(clients)) <= clients.count(browser.client) + 1:
            return False
        next(each for each in reversed(watching) if each.client == greediest).end()
        return True

    async def follow_round(self, room: ArenaRelay) -> None:
        """Lasts for the round, which has begun."""
        self._hold(room.greeting(None), "round")
        self._last_status = {}
        try:
            await self._watched.wait()
            await room.listen({"spectate": True}, self._hold)
            await trio.sleep_forever()
        finally:
            self._hold(json.dumps({"type": "round", "room": 0}), "round")

    def set_status(self, status: dict[str, Any]) -> None:
        if status != self._last_status:
            self._last_status = status
            self._hold(json.dumps({"type": "status", **status}), "status")

    def announce(self, title: str, text: str) -> None:
        """Shown from when the last round's picture ends until the next one's begins."""
        self._hold(json.dumps({"type": "interval", "title": title, "text": text}), "interval")

    def is_done(self) -> bool:
        return not (self._browsers and self._held)

    def show_end(self) -> None:
        for browser in self._browsers:
            browser.show("page", phase="over")

    async def run(self) -> None:
        while True:
            while self._held and self._held[0][0] <= trio.current_time():
                _, kind, line = self._held.popleft()
                if kind == "round":
                    self._latest.clear()
                if kind:
                    self._latest[kind] = line
                for browser in self._browsers:
                    browser.send(line)
            for browser in self._browsers:
                browser.pulse()
            await trio.sleep_until(min(self._held[0][0] if self._held else float("inf"), trio.current_time() + 0.05))

    def _hold(self, line: str, kind: str = "") -> None:
        self._held.append((trio.current_time() + self._delay, kind, line))
