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

_MOST_CALLERS = 16  # at a time
_FULL = encode([HelloBot(server_full=True)])
_ENQUIRIES = ThreadPoolExecutor(1)  # asking the system whose a socket is would hold up the game
_Caller = tuple[socket.socket, tuple[str, int]]


class SeatPort:
    """`allow` is the one address that may connect. Without it, a caller has to be on this machine."""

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
        self._enquiry: tuple[list[_Caller], Future[set[int]]] | None = None
        self.host, self.port = host, int(self._listener.getsockname()[1])
        self.local_host = ("::1" if address.version == 6 else "127.0.0.1") if address.is_unspecified else host

    def admit(self, launched: ChildProcess | None) -> socket.socket | None:
        """A caller that belongs to `launched` or, for a bot started by hand, to no bot that we launched.

        It does not wait to find out, so ask again.
        """
        if self._enquiry is None:
            if callers := self._callers():
                children = [launched] if launched else list(CHILDREN)
                self._enquiry = callers, _ENQUIRIES.submit(self._ports_of, [] if self._allow else children)
            return None
        callers, ports = self._enquiry
        if not ports.done():
            return None
        chosen = self._enquiry = None
        for caller, (address, port, *_) in callers:
            if self._allow:
                fits = ipaddress.ip_address(address) == self._allow
            else:
                fits = (port in ports.result()) == bool(launched)
            if fits and chosen is None:
                chosen = caller
            else:
                _refuse(caller)
        return chosen

    def turn_away(self) -> None:
        for caller, _ in self._callers():
            _refuse(caller)

    def _callers(self) -> list[_Caller]:
        callers: list[_Caller] = []
        with suppress(OSError):
            while len(callers) < _MOST_CALLERS:
                callers.append(self._listener.accept())
        return callers

    def _ports_of(self, children: Iterable[ChildProcess]) -> set[int]:
        """From which their processes are connected to us."""
        ports = set()
        for process in (process for child in children for process in child.family()):
            with suppress(psutil.Error):
                links = process.net_connections("tcp")
                ports |= {link.laddr.port for link in links if link.raddr and link.raddr.port == self.port}
        return ports


def _refuse(caller: socket.socket) -> None:
    with caller, suppress(OSError):
        caller.send(_FULL)
