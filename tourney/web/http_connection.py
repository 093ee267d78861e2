"""One connection, served by hypercorn with fewer writes to the socket and fewer turns of the event loop.

Under a crowd, each turn that a request waits for is as long as everybody else's work.
"""

from collections.abc import Awaitable, Callable
from typing import Any

import trio
from hypercorn.events import Event, RawData
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import TrioSingleTask
from hypercorn.typing import TaskGroup


class HttpConnection(TCPServer):
    """hypercorn writes a response's head, its body and its empty end one by one. This writes them once."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.idle_task, self._head = _IdleTimer(), b""

    async def protocol_send(self, event: Event) -> None:
        if not isinstance(event, RawData):
            await super().protocol_send(event)
        elif not self._head and event.data.startswith(b"HTTP/1.1 200 "):
            self._head = event.data
        elif data := self._head + event.data:
            self._head = b""
            await super().protocol_send(RawData(data))

    async def _read_data(self) -> None:
        await super()._read_data()
        await self.idle_task.stop()  # or the socket of a client that has left is kept until the timer runs out


class _IdleTimer(TrioSingleTask):
    """Is stopped and restarted for every request. Neither waits, so it needs no lock."""

    async def restart(self, task_group: TaskGroup, action: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            with scope:
                await action()

        await self.stop()
        self._handle = scope = trio.CancelScope()
        task_group.spawn(run)

    async def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
