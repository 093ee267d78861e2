"""A page's routes, served from a thread and asked over HTTP."""

import json
import threading
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from queue import Queue
from urllib.parse import urlsplit

import trio
from trio.testing import MockClock

from tourney.web.server import serving


class PageClient:
    """Makes requests under one link, and moves the server's clock."""

    def __init__(self, link, token, clock):
        self.link, self._token, self._clock = urlsplit(link), token, clock

    def ask(self, path, body=None, key=None):
        with closing(HTTPConnection(self.link.netloc, timeout=30)) as connection:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request("POST" if data else "GET", self.link.path + path, data, {"Viewer-Key": key or ""})
            response = connection.getresponse()
            text = response.read().decode()
        return json.loads(text) if response.getheader("content-type") == "application/json" else (response.status, text)

    def wait(self, seconds):
        trio.from_thread.run_sync(self._clock.jump, seconds, trio_token=self._token)


@contextmanager
def opened(routes_in):
    """Serves from a thread, on a clock that moves only when told to."""
    news, clock, done = Queue(), MockClock(), trio.Event()

    async def serve():
        with ExitStack() as stack:
            async with serving({"page": routes_in(stack)}) as site:
                news.put((site.links["page"], trio.lowlevel.current_trio_token()))
                await done.wait()
                clock.autojump_threshold = 0

    thread = threading.Thread(target=lambda: trio.run(serve, clock=clock), daemon=True)
    thread.start()
    link, token = news.get(timeout=30)
    try:
        yield PageClient(link, token, clock)
    finally:
        trio.from_thread.run_sync(done.set, trio_token=token)
        thread.join(30)
