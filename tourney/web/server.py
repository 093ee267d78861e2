"""Serves pages to the holders of a link, and to nobody else."""

import ipaddress
import logging
import re
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import attrs
import trio
from hypercorn.config import Config
from hypercorn.trio import serve
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send

from tourney.addresses import LOOPBACK, own_address
from tourney.errors import InputError

STATIC = Path(__file__).parent / "static"
LONGEST_MESSAGE = 16_384  # characters of a websocket message, and bytes of a request's body
_SECONDS_TO_SEND = 10.0
_STRAY = re.compile(r"/?[^/]{1,2}/?|//")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def page(name: str, path: str = "/") -> Route:
    """A route to one of the static pages."""
    return Route(path, lambda _: FileResponse(STATIC / name))


@attrs.frozen
class Site:
    """Where a running server can be reached."""

    links: dict[str, str]  # by purpose, such as "join" or "watch"
    on_loopback: bool
    port: int


class _SecretLinks:
    """The ASGI app. Each purpose has its routes, and `static/`, under a secret first segment of the path."""

    def __init__(self, routes: Mapping[str, Sequence[BaseRoute]], token_of: Callable[[str], str]) -> None:
        self.tokens = {purpose: token_of(purpose) for purpose in routes}
        files = Mount("/static", StaticFiles(directory=STATIC))
        mounts = [Mount(f"/{token}", routes=[*routes[purpose], files]) for purpose, token in self.tokens.items()]
        self._app = Starlette(routes=mounts)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_whole(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            # After `Connection: close`, hypercorn hangs if starlette cancels the sending of a response.
            with trio.move_on_after(_SECONDS_TO_SEND, shield=scope["type"] == "http"):
                await send(message)

        if scope["type"] == "http" and (token := self._mistyped(scope["path"])):
            await RedirectResponse(f"/{token}/")(scope, receive, send_whole)
        elif scope["type"] == "lifespan" or not (refusal := self._refusal(scope)):
            await self._app(scope, receive, send_whole if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(*refusal)(scope, receive, send_whole)

    def _mistyped(self, path: str) -> str | None:
        """The token of a link that took a character or two with it from the sentence around it."""
        for token in self.tokens.values():
            start, rest = path[1 : len(token) + 1], path[len(token) + 1 :]
            if secrets.compare_digest(start.encode(errors="replace"), token.encode()) and _STRAY.fullmatch(rest):
                return token
        return None

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers, token = Headers(scope=scope), scope["path"].lstrip("/").partition("/")[0].encode(errors="replace")
        if not any(secrets.compare_digest(token, known.encode()) for known in self.tokens.values()):
            return "This link is wrong or out of date. Check that it is whole, or ask the organiser for it.", 403
        if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
            return "A page from another site cannot use this one.", 403
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal() or int(length[:20]) > LONGEST_MESSAGE:
            return f"A request must state its length, which is at most {LONGEST_MESSAGE} bytes.", 413
        return None


@asynccontextmanager
async def serving(
    routes: Mapping[str, Sequence[BaseRoute]],
    host: str | None = None,
    port: int | None = None,
    token_of: Callable[[str], str] = lambda _: secrets.token_urlsafe(12),
) -> AsyncIterator[Site]:
    """Serves each purpose's routes at a link of its own. With no host it uses loopback, and with no port a free one."""
    app, config, listener = _SecretLinks(routes, token_of), Config(), _listen(host or LOOPBACK, port or 0)
    address, port = listener.getsockname()[:2]
    config.bind, config.graceful_timeout = [f"fd://{listener.detach()}"], 0.5
    config.websocket_max_message_size, config.include_server_header = LONGEST_MESSAGE, False
    config.errorlog = logging.getLogger("tourney.web")
    bound = ipaddress.ip_address(address)
    name = own_address() if bound.is_unspecified else f"[{address}]" if bound.version == 6 else address
    async with trio.open_nursery() as nursery:
        await nursery.start(serve, cast(Any, app), config)
        links = {purpose: f"http://{name}:{port}/{token}/" for purpose, token in app.tokens.items()}
        yield Site(links, bound.is_loopback, port)
        nursery.cancel_scope.cancel()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, TypeError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot serve pages on {host}, port {port}: {cause}. Set --host or --port") from error
