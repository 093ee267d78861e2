"""Accepts connections and hands each to hypercorn, so that none can stop the server or use up its sockets.

hypercorn's own loop has no limit on connections, and ends at the first error in any of them.
"""

import logging
import socket
import ssl
import sys
from collections import Counter
from contextlib import suppress
from typing import Any, NoReturn

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState

from tourney.addresses import LOOPBACK, Hosting
from tourney.errors import InputError
from tourney.web.clients import client_at, is_proxy

LONGEST_MESSAGE = 16_384  # characters of a websocket message, and bytes of a request's body
_MOST_CONNECTIONS = 4096  # a browser opens up to six
_OTHER_FILES = 200  # that the process must still be able to open
_SECONDS_FOR_HANDSHAKE, _SECONDS_TO_FINISH = 10.0, 0.5
_SECONDS_OF_SILENCE = 90  # a page answers on its websocket twice a second
_log = logging.getLogger("tourney.web")


def listen(host: str | None, port: int) -> socket.socket:
    host = host or LOOPBACK
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, TypeError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot serve pages on {host}, port {port}: {cause}. Set --host or --port") from error


def tls_context(hosting: Hosting) -> ssl.SSLContext | None:
    if not hosting.certificate:
        return None
    key = hosting.certificate_key or hosting.certificate

    def refuse_password() -> NoReturn:
        raise InputError(f"{key} is locked with a password. Save it without one: openssl pkey -in OLD -out NEW")

    for path in (hosting.certificate, key):
        try:
            path.open("rb").close()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(hosting.certificate, key, refuse_password)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise InputError(f"{key} is not the key of the certificate {hosting.certificate}") from error
        raise InputError(
            f"{hosting.certificate} must hold a certificate, and {key} its private key, as PEM text that begins with "
            "-----BEGIN. Set --certificate and --certificate-key"
        ) from error
    return context


class Connections:
    """The open connections. When there are too many, the client that has the most loses its newest."""

    def __init__(self, app: Any, hosting: Hosting, tls: ssl.SSLContext | None, most: int | None = None) -> None:
        self._app, self._proxies, self._tls = ASGIWrapper(app), hosting.proxies, tls
        self._most = most or _room_for_connections()
        self._open: dict[trio.SocketStream, str] = {}
        self._scopes: set[trio.CancelScope] = set()
        self._counts: Counter[str] = Counter()
        self._context, self._config = WorkerContext(None), Config()
        self._config.websocket_max_message_size, self._config.include_server_header = LONGEST_MESSAGE, False
        self._config.ssl_handshake_timeout, self._config.read_timeout = _SECONDS_FOR_HANDSHAKE, _SECONDS_OF_SILENCE
        self._config.errorlog = _log
        if self._proxies:  # a request is lost if it is sent just as we close, so let the proxy close first
            self._config.keep_alive_timeout, self._config.read_timeout = 300, 300

    async def serve(self, listener: socket.socket) -> None:
        """Goes on until it is cancelled, and then leaves a moment for the answers that are under way."""
        listeners = [trio.SocketListener(trio.socket.from_stdlib_socket(listener))]
        async with trio.open_nursery() as nursery:
            try:
                await trio.serve_listeners(self._serve_one, listeners, handler_nursery=nursery)
            finally:
                with trio.move_on_after(_SECONDS_TO_FINISH, shield=True):
                    await self._context.terminated.set()
                    while self._open:
                        await trio.sleep(0.01)
                for stream in list(self._open):  # hypercorn does not let a send be cancelled
                    self._close(stream)
                for scope in self._scopes:
                    scope.cancel()

    async def _serve_one(self, stream: trio.SocketStream) -> None:
        self._scopes.add(scope := trio.CancelScope(shield=True))
        try:
            await trio.lowlevel.checkpoint_if_cancelled()
            peer = stream.socket.getpeername()[0]
            client = self._open[stream] = "a proxy" if is_proxy(peer, self._proxies) else client_at(peer)
            self._counts[client] += 1
            if len(self._open) > self._most:
                [(greediest, _)] = self._counts.most_common(1)
                self._close(next(each for each in reversed(self._open) if self._open[each] == greediest))
            wire: Any = (
                trio.SSLStream(stream, self._tls, server_side=True, https_compatible=True) if self._tls else stream
            )
            with scope:
                await TCPServer(self._app, self._config, self._context, ConnectionState({}), wire).run()
        except Exception:  # errors of our own routes are logged before they get here
            _log.debug("a connection failed", exc_info=True)
        finally:
            self._scopes.remove(scope)
            self._close(stream)

    def _close(self, stream: trio.SocketStream) -> None:
        stream.socket.close()
        if stream in self._open:
            self._counts[client := self._open.pop(stream)] -= 1
            if not self._counts[client]:
                del self._counts[client]


def _room_for_connections() -> int:
    """Raises the limit on open files, which starts at 256 on macOS and often at 1,024 on Linux."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    wanted, (soft, hard) = _MOST_CONNECTIONS + _OTHER_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return _MOST_CONNECTIONS if soft < 0 else min(_MOST_CONNECTIONS, max(soft - _OTHER_FILES, soft // 4))
