"""A bad network on loopback: a TCP proxy that drops, stalls and delays, worked from a test's own thread."""

import math
import random
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import trio

HOST = "127.0.0.1"


class Proxy:
    """Forwards its own `link` to the given one. "up" is toward the server, and "down" toward the browser."""

    def __init__(self, link, seed):
        self._target, self._rng = urlsplit(link), random.Random(seed)
        assert self._target.hostname == HOST
        self._refusing, self._stalled, self._delay, self._jitter = False, set(), 0.0, 0.0
        self._connections, self._changed = set(), trio.Event()

    def drop(self):
        """Closes every connection, with whatever was under way, and refuses new ones until `mend`."""
        self._change(_refusing=True)

    def stall(self, *directions):
        """Passes nothing on and closes nothing, as Wi-Fi out of reach does. By default in both directions."""
        self._change(_stalled=set(directions or ("up", "down")))

    def delay(self, seconds, jitter=0.0):
        """Each way, and up to `jitter` more. The order is kept."""
        self._change(_delay=seconds, _jitter=jitter)

    def mend(self):
        """Ends a drop or a stall. What a stall held back now arrives."""
        self._change(_refusing=False, _stalled=set())

    def _change(self, **settings):
        def change():
            vars(self).update(settings)
            for connection in self._connections if self._refusing else ():
                connection.cancel()
            self._changed.set()
            self._changed = trio.Event()

        trio.from_thread.run_sync(change, trio_token=self._token)

    async def _serve(self, started):
        listeners = await trio.open_tcp_listeners(0, host=HOST)
        self.link = self._target._replace(netloc=f"{HOST}:{listeners[0].socket.getsockname()[1]}").geturl()
        self._token = trio.lowlevel.current_trio_token()
        with trio.CancelScope() as scope:
            started.set_result(scope)
            await trio.serve_listeners(self._connect, listeners)

    async def _connect(self, browser):
        with trio.CancelScope() as connection, suppress(OSError):
            self._connections.add(connection)
            if not self._refusing:
                async with await trio.open_tcp_stream(HOST, self._target.port) as server, trio.open_nursery() as tasks:
                    for source, sink, direction in ((browser, server, "up"), (server, browser, "down")):
                        queue, under_way = trio.open_memory_channel(math.inf)
                        tasks.start_soon(self._read, source, queue)
                        tasks.start_soon(self._write, under_way, sink, direction, connection)
        self._connections.discard(connection)

    async def _read(self, source, queue):
        with suppress(trio.BrokenResourceError):
            async for data in source:
                queue.send_nowait((trio.current_time() + self._delay + self._rng.uniform(0, self._jitter), data))
        queue.send_nowait((trio.current_time() + self._delay, None))  # the close is held up like anything else

    async def _write(self, under_way, sink, direction, connection):
        with suppress(trio.BrokenResourceError):
            async for due, data in under_way:
                await trio.sleep_until(due)
                while direction in self._stalled:
                    await self._changed.wait()
                if data is None:
                    break
                await sink.send_all(data)
        connection.cancel()


@contextmanager
def proxied(link, seed=1):
    proxy, started = Proxy(link, seed), Future()
    thread = threading.Thread(target=trio.run, args=(proxy._serve, started), daemon=True)
    thread.start()
    scope = started.result(timeout=30)
    try:
        yield proxy
    finally:
        trio.from_thread.run_sync(scope.cancel, trio_token=proxy._token)
        thread.join()
