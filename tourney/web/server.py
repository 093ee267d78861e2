"""Serves pages to the holders of a link, and to nobody else, directly or behind a reverse proxy."""

import ipaddress
import re
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import attrs
import trio
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.types import Message, Receive, Scope, Send

from tourney.addresses import Hosting, own_address
from tourney.web.clients import real_address
from tourney.web.connections import LONGEST_MESSAGE, Connections, listen, tls_context
from tourney.web.static_files import static_route

STATIC = Path(__file__).parent / "static"
_ON_LOOPBACK = Hosting()
_SECONDS_TO_SEND = 10.0
_STRAY = re.compile(r"/?[^/]{1,2}/?|//|")
_TOO_LONG = f"A request must state its length, which is at most {LONGEST_MESSAGE} bytes."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "private, no-cache",
}


def page(name: str, path: str = "/") -> Route:
    """A route to one of the static pages."""
    return Route(path, lambda _: FileResponse(STATIC / name))


@attrs.frozen
class Site:
    """Where a running server can be reached."""

    links: dict[str, str]  # by purpose, such as "join" or "watch"
    on_loopback: bool  # so that no other machine can open them
    port: int


class _SecretLinks:
    """The ASGI app. Each purpose has its routes, and `static/`, under a secret first segment of the path."""

    def __init__(
        self, routes: Mapping[str, Sequence[BaseRoute]], token_of: Callable[[str], str], hosting: Hosting
    ) -> None:
        self._prefix, self._proxies = hosting.prefix, hosting.proxies
        self._origin = (hosting.public_url or "").removesuffix(hosting.prefix)
        self.tokens = {purpose: token_of(purpose) for purpose in routes}
        files = static_route()
        # Starlette's own redirects would name the scheme and host that the proxy used, not the public ones.
        routers = {purpose: Router([*routes[purpose], files], redirect_slashes=False) for purpose in routes}
        self._app = Starlette(routes=[Mount(f"/{token}", routers[purpose]) for purpose, token in self.tokens.items()])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        room = LONGEST_MESSAGE

        async def send_whole(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            # After `Connection: close`, hypercorn hangs if starlette cancels the sending of a response.
            with trio.move_on_after(_SECONDS_TO_SEND, shield=scope["type"] == "http"):
                await send(message)

        async def receive_bounded() -> Message:  # over HTTP/2, a body need not have a stated length
            nonlocal room
            room -= len((message := await receive()).get("body", b""))
            if room < 0:
                raise HTTPException(413, _TOO_LONG)
            return message

        self._see_past_the_proxy(scope)
        if scope["type"] == "http" and (token := self._mistyped(scope["path"])):
            query = f"?{scope['query_string'].decode('latin-1')}".removesuffix("?")
            await RedirectResponse(f"{self._prefix}/{token}/{query}")(scope, receive, send_whole)
        elif not (refusal := self._refusal(scope)):
            await self._app(scope, receive_bounded, send_whole if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(*refusal)(scope, receive, send_whole)

    def _see_past_the_proxy(self, scope: Scope) -> None:
        """The routes get the real client, and a path without the prefix, whether or not the proxy took that off."""
        peer, forwarded_for = (scope["client"] or [""])[0], Headers(scope=scope).getlist("x-forwarded-for")
        scope["client"] = (real_address(peer, forwarded_for, self._proxies), 0)
        if scope["path"].startswith(f"{self._prefix}/"):
            scope["path"] = scope["path"].removeprefix(self._prefix)

    def _mistyped(self, path: str) -> str | None:
        """The token of a link that lost its slash, or took a character or two from the sentence around it."""
        for token in self.tokens.values():
            start, rest = path[1 : len(token) + 1], path[len(token) + 1 :]
            if secrets.compare_digest(start.encode(errors="replace"), token.encode()) and _STRAY.fullmatch(rest):
                return token
        return None

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers, token = Headers(scope=scope), scope["path"].lstrip("/").partition("/")[0].encode(errors="replace")
        if not any(secrets.compare_digest(token, known.encode()) for known in self.tokens.values()):
            return "This link is wrong or out of date. Check that it is whole, or ask the organiser for it.", 403
        if "origin" in headers and not self._is_ours(headers["origin"], headers.get("host")):
            return "A page from another site cannot use this one.", 403
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal() or int(length[:20]) > LONGEST_MESSAGE:
            return _TOO_LONG, 413
        return None

    def _is_ours(self, origin: str, host: str | None) -> bool:
        """A proxy may put its own idea of the host in a request. The public name counts only with its scheme."""
        return origin == self._origin or origin.partition("://")[2] == host != self._origin.partition("://")[2]


@asynccontextmanager
async def serving(
    routes: Mapping[str, Sequence[BaseRoute]],
    *,
    hosting: Hosting = _ON_LOOPBACK,
    token_of: Callable[[str], str] = lambda _: secrets.token_urlsafe(12),
    last_port: int = 0,
) -> AsyncIterator[Site]:
    """Serves each purpose's routes at a link of its own. `last_port` is used unless `hosting` decides the port."""
    app, tls = _SecretLinks(routes, token_of, hosting), tls_context(hosting)
    with listen(hosting.host, hosting.port_to_use(last_port)) as listener:
        address, port_used = listener.getsockname()[:2]
        start = hosting.public_url or _own_url(hosting, listener)
        links = {purpose: f"{start}/{token}/" for purpose, token in app.tokens.items()}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(Connections(app, hosting, tls).serve, listener)
            yield Site(links, ipaddress.ip_address(address).is_loopback and not hosting.proxies, port_used)
            nursery.cancel_scope.cancel()


def _own_url(hosting: Hosting, listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    if hosting.certificate:  # which is for the name as it was typed
        address = hosting.host or address
    elif ipaddress.ip_address(address).is_unspecified:
        address = own_address()
    return f"{'https' if hosting.certificate else 'http'}://{f'[{address}]' if ':' in address else address}:{port}"
