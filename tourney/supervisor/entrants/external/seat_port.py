"""A seat's own GameBots port, which stays the same all tournament and admits only that seat's program."""

import ipaddress
import socket
import weakref
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import psutil

from tourney.errors import InputError
from tourney.gamebots.codec import encode
from tourney.gamebots.messages import HelloBot
from tourney.processes.child import CHILDREN, ChildProcess

_MOST_CLIENTS = 16  # at a time
_FULL = encode([HelloBot(server_full=True)])
_LOOKUPS = ThreadPoolExecutor(1)  # looking up a socket's process would hold up the game
_Client = tuple[socket.socket, tuple[str, int]]


class SeatPort:
    """A listening port for one seat. Only `allow` may connect, or without it only this machine."""

    def __init__(self, host: str, port: int, allow: str | None) -> None:
        try:
            address = ipaddress.ip_address(host)
            self._allow = ipaddress.ip_address(allow) if allow else None
        except ValueError as error:
            raise InputError(f"host and allow must be addresses, such as 192.168.1.20: {error}") from error
        if not (address.is_loopback or allow):
            raise InputError(
                f"anybody could take a seat on {host}, since Pogamut bots cannot give a password: "
                "set allow to the address of the bot's machine"
            )
        if address.is_loopback and self._allow and not self._allow.is_loopback:
            raise InputError(f"{allow} could not reach {host}: set host to this machine's address on that network")
        family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        try:
            self._listener = socket.create_server((host, port), family=family)
        except OSError as error:
            raise InputError(f"cannot open port {port} on {host}: {error.strerror}. Set another port") from error
        self._listener.setblocking(False)
        weakref.finalize(self, self._listener.close)
        self._lookup: tuple[list[_Client], Future[set[int]]] | None = None
        self.host, self.port = host, int(self._listener.getsockname()[1])
        self.local_host = ("::1" if address.version == 6 else "127.0.0.1") if address.is_unspecified else host

    def admit(self, launched: ChildProcess | None) -> list[socket.socket]:
        """The new connections from `launched` or, for a bot started by hand, from no bot that we launched.

        Finding a connection's process takes time. This returns none meanwhile, so call it again.
        """
        if self._lookup is None:
            if clients := self._waiting_clients():
                children = [launched] if launched else list(CHILDREN)
                self._lookup = clients, _LOOKUPS.submit(self._ports_of, [] if self._allow else children)
            return []
        clients, ports = self._lookup
        if not ports.done():
            return []
        self._lookup, admitted = None, []
        for client, (address, port, *_) in clients:
            if self._allow:
                fits = ipaddress.ip_address(address) == self._allow
            else:
                fits = (port in ports.result()) == bool(launched)
            if fits:
                admitted.append(client)
            else:
                refuse(client)
        return admitted

    def refuse_pending(self) -> None:
        """Refuses those whose process is still being looked up."""
        for client, _ in self._lookup[0] if self._lookup else ():
            refuse(client)
        self._lookup = None

    def _waiting_clients(self) -> list[_Client]:
        clients: list[_Client] = []
        with suppress(OSError):
            while len(clients) < _MOST_CLIENTS:
                clients.append(self._listener.accept())
        return clients

    def _ports_of(self, children: Iterable[ChildProcess]) -> set[int]:
        """The local ports from which these children's processes are connected to this port."""
        ports = set()
        for process in (process for child in children for process in child.process_tree()):
            with suppress(psutil.Error):
                links = process.net_connections("tcp")
                ports |= {link.laddr.port for link in links if link.raddr and link.raddr.port == self.port}
        return ports


def refuse(client: socket.socket) -> None:
    with client, suppress(OSError):
        client.send(_FULL)
