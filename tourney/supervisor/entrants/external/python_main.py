"""The process of an external Python bot. It answers each request from the supervisor with one line of JSON."""

import faulthandler
import gc
import json
import os
import signal
import socket
import sys
import traceback
from collections import deque
from collections.abc import Callable
from typing import Any, NoReturn

import attrs

from judging.votes import Rules
from tourney.addresses import LOOPBACK
from tourney.agent.client import BotClient, Briefing
from tourney.errors import InputError
from tourney.processes.garbage import GC_THRESHOLD
from tourney.supervisor.entrants import versions
from tourney.supervisor.entrants.breakpoints import answer_breakpoint
from tourney.supervisor.entrants.external.json_messages import frame, pack
from tourney.supervisor.entrants.external.python_requests import MessageUnpacker, read_requests
from tourney.supervisor.entrants.loading import load_bot, summarise

_OUR_MODULES = (__name__, BotClient.__module__)  # their frames are cut from a bot's traceback


class _BotRunner:
    """Each method is a request that the supervisor can make."""

    client: BotClient

    def __init__(self) -> None:
        self._unpacker = MessageUnpacker()

    def summarise(self, source: str) -> Any:
        return summarise(source)

    def describe(self, source: str, options: dict[str, Any], with_models: bool) -> Any:
        bot = load_bot(source, options, with_models=with_models)
        described = attrs.asdict(bot.program, filter=lambda field, _: field.name in ("name", "source", "saves"))
        described |= {"grant": attrs.asdict(bot.grant), "knowledge": bot.knowledge}
        described["choices"] = versions.of_options(attrs.asdict(bot.options))
        return described | {"options": json.loads(json.dumps(attrs.asdict(bot.options), default=str))}

    def begin(self, source: str, options: dict[str, Any], briefing: dict[str, Any]) -> Any:
        bot = load_bot(source, options, with_models=False)
        assert bot.program.kind
        briefing |= {"rules": Rules(briefing["rules"]), "options": bot.options}
        self.client = BotClient(bot.program.kind, Briefing(**briefing))
        return [kind.keyword for kind in self.client.unread]  # type: ignore[attr-defined]

    def play(self, rows: list[Any]) -> Any:
        commands = pack(self.client.receive(self._unpacker.unpack(rows)))
        intents, self.client.intents = self.client.intents, []
        return commands, self.client.wants_updates, *intents

    def save(self) -> Any:
        return json.loads(json.dumps(self.client.learned()))


class _Supervisor:
    """The other end of the connection. It makes requests, and has the terminal that a debugger needs."""

    def __init__(self, connection: socket.socket, why_no_debugger: str) -> None:
        self._connection, self._why_no_debugger = connection, why_no_debugger
        self._requests = read_requests(connection.makefile("rb"))
        self._put_off: deque[tuple[Any, ...]] = deque()  # requests that came while the debugger waited
        self._told_of_breakpoint = False

    def next_request(self) -> tuple[Any, ...] | None:
        return self._put_off.popleft() if self._put_off else next(self._requests, None)

    def on_breakpoint(self, *_: object, **__: object) -> None:
        skipped = answer_breakpoint(self._why_no_debugger, self._prompt, self._quit)
        if skipped and not self._told_of_breakpoint:
            self._told_of_breakpoint = True
            self._connection.sendall(frame(["skipped", skipped]))

    def _prompt(self, text: str) -> str:
        self._connection.sendall(frame(["prompt", text]))
        for request in self._requests:
            if request[0] == "typed":
                return str(request[1])
            self._put_off.append(request)
        os._exit(0)  # the supervisor has gone

    def _quit(self) -> NoReturn:
        self._connection.sendall(frame(["quit", None]))
        for _ in self._requests:  # until it hangs up
            pass
        os._exit(0)  # an exception could be caught by the bot


def _answer(method: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return frame(["done", method(*arguments)])
    except InputError as error:
        return frame(["refused", str(error)])
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_next and trace.tb_frame.f_globals.get("__name__") in _OUR_MODULES:
            trace = trace.tb_next
        return frame(["raised", "".join(traceback.format_exception(type(error), error, trace)).rstrip()])


def _connect(place: str) -> socket.socket:
    """To a port on loopback, or to the name of one of Linux's own sockets."""
    if sys.platform == "linux" and not place.isdigit():
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(f"\0{place}")
        return connection
    connection = socket.create_connection((LOOPBACK, int(place)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def _serve(address: str) -> None:
    faulthandler.enable()
    if sys.platform != "win32":  # so that a bot that is stopped for hanging shows where
        faulthandler.register(signal.SIGTERM, chain=True)
    place, token = address.split()
    runner = _BotRunner()
    with _connect(place) as connection:
        connection.sendall(frame(token))
        supervisor = _Supervisor(connection, os.environ.pop("TOURNEY_NO_DEBUGGER", ""))
        sys.breakpointhook = supervisor.on_breakpoint
        while request := supervisor.next_request():
            connection.sendall(_answer(getattr(runner, request[0]), request[1:]))


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    try:  # noqa: SIM105
        _serve(os.environ.pop("TOURNEY_CHANNEL"))
    except ConnectionError:
        pass  # the round is over


if __name__ == "__main__":
    main()
