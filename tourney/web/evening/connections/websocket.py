"""One browser's websocket, and the limits on it."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from tourney.rate_limit import TokenBucket
from tourney.web.clients import client_of
from tourney.web.evening.connections.pacing import StatePacer
from tourney.web.evening.connections.page_state import PageState

_MOST_UNSENT = 400  # messages
_STATE = '{"type":"state"'  # as the arena begins one
_PULSES_A_SECOND = 2  # a page answers each
_QUIET, _SILENCE = 2.5, 30.0  # seconds without a word until it counts as offline, and until it is dropped


class Misbehaviour(Exception):
    """A message that no page of ours sends. It ends that connection, and nothing else."""


def spend(bucket: TokenBucket) -> None:
    """Counts one message against a limit."""
    if not bucket.allows(trio.current_time()):
        raise Misbehaviour("too many messages")


class BrowserSocket:
    """Queues what a page is sent, and hands what it sends to the evening or the arena, within rate limits."""

    def __init__(self, socket: WebSocket) -> None:
        self.ended, self._last_message_at = False, trio.current_time()
        self.client = client_of(socket)
        self.room = 0  # the one whose map it has been sent
        self.to_arena: Callable[[str], None] | None = None
        self.page = PageState()
        self.requests = TokenBucket(per_second=10, burst=60)
        self._socket, self._messages = socket, TokenBucket(per_second=200, burst=1500)
        self._outbox, self._unsent = trio.open_memory_channel[str](_MOST_UNSENT)
        self._shown: dict[str, dict[str, Any]] = {}
        self._states = StatePacer(self._queue)
        self._scope = trio.CancelScope()

    @property
    def answers(self) -> bool:
        """A lost network closes nothing: the page just stops answering."""
        return trio.current_time() - self._last_message_at < _QUIET

    def pulse(self) -> None:
        """Call it often. By `heard` a page notices a link that has failed in one direction only."""
        self.page.note_pulse(beat := int(trio.current_time() * _PULSES_A_SECOND))
        self.show("pulse", beat=beat, heard=self.answers)

    def send(self, text: str) -> None:
        """A line of the game, in its order. Only a state may be left out, for a newer one."""
        if text.startswith(_STATE):
            self._states.offer(text)
        else:
            self._states.flush()
            self._queue(text)

    def _queue(self, text: str) -> None:
        """Never waits. A browser that has long stopped reading is dropped, and connects again."""
        try:
            self._outbox.send_nowait(text)
        except trio.WouldBlock:
            self._scope.cancel()
        except trio.ClosedResourceError:
            pass

    def show(self, kind: str, **content: Any) -> None:
        """Sends a message of this kind unless the last one said the same."""
        if self._shown.get(kind) != content:
            self._shown[kind] = content
            self.tell(kind, **content)

    def tell(self, kind: str, **content: Any) -> None:
        self._queue(json.dumps({"type": kind, **content}))

    def enter(self, room: int, greeting: str | None) -> None:
        """A new game knows nothing of what the last one was shown."""
        self.room, self.to_arena = room, None
        self._shown = {kind: content for kind, content in self._shown.items() if kind == "page"}
        if greeting:
            self.send(greeting)

    def end(self) -> None:
        """What has been queued is still sent, if the browser takes it soon."""
        self.ended, self.room, self.to_arena = True, 0, None
        self._outbox.close()
        self._scope.deadline = min(self._scope.deadline, trio.current_time() + 2)

    async def run(self, on_request: Callable[["BrowserSocket", dict[str, Any]], None]) -> None:
        await self._socket.accept()
        with self._scope:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                try:
                    await self._read(on_request)
                except Misbehaviour as error:
                    self.show("refused", why=str(error))
                    self.end()
                else:
                    self._scope.cancel()
        self.end()

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # each says that the browser has gone
            async for text in self._unsent:
                await self._socket.send_text(text)
            await self._socket.close()
        self._scope.cancel()

    async def _read(self, on_request: Callable[["BrowserSocket", dict[str, Any]], None]) -> None:
        while True:
            with trio.move_on_after(_SILENCE) as silence:
                event = await self._socket.receive()
            if silence.cancelled_caught or event["type"] == "websocket.disconnect":
                return
            spend(self._messages)
            self._last_message_at = trio.current_time()
            message = _parse(text := event.get("text") or "")
            if message.get("type") == "got":
                self._states.confirm()
            elif message.get("type") == "do":
                if message.get("what") == "answer":
                    self.page.on_answer(message)
                    continue
                spend(self.requests)
                on_request(self, message)
            elif self.to_arena:
                self.to_arena(text)


def _parse(text: str) -> dict[str, Any]:
    try:
        message = json.loads(text) if "\n" not in text else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Misbehaviour("a message must be one JSON object, on one line")
    return message


def field(message: dict[str, Any], name: str, *kinds: type) -> Any:
    if type(value := message.get(name)) not in kinds:
        raise Misbehaviour(f"{name} is missing, or of the wrong type")
    return value
