"""The process of an external Python bot. It answers each JSON request from the supervisor with one line."""

import faulthandler
import json
import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any

import attrs

from judging.votes import Rules
from tourney.addresses import LOOPBACK
from tourney.agent.client import BotClient, Briefing
from tourney.errors import InputError
from tourney.supervisor.entrants import versions
from tourney.supervisor.entrants.external.json_messages import frame, pack, unpack_messages
from tourney.supervisor.entrants.loading import load_bot, summarise

_OUR_MODULES = (__name__, BotClient.__module__)  # their frames are cut from a bot's traceback


class _BotRunner:
    """Each method is a request that the supervisor can make."""

    client: BotClient

    def summarise(self, source: str) -> Any:
        return summarise(source)

    def describe(self, source: str, options: dict[str, Any], with_models: bool) -> Any:
        bot = load_bot(source, options, with_models=with_models)
        described = attrs.asdict(bot.program, filter=lambda field, _: field.name in ("name", "source"))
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
        return pack(self.client.receive(unpack_messages(rows))), self.client.wants_updates

    def save(self) -> Any:
        return json.loads(json.dumps(self.client.learned()))


def _answer(method: Callable[..., Any], arguments: list[Any]) -> bytes:
    try:
        return frame(["done", method(*arguments)])
    except InputError as error:
        return frame(["refused", str(error)])
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_next and trace.tb_frame.f_globals.get("__name__") in _OUR_MODULES:
            trace = trace.tb_next
        return frame(["raised", "".join(traceback.format_exception(type(error), error, trace)).rstrip()])


def _serve(address: str) -> None:
    faulthandler.enable()
    if sys.platform != "win32":  # so that a bot that is stopped for hanging shows where
        faulthandler.register(signal.SIGTERM, chain=True)
    port, token = address.split()
    runner = _BotRunner()
    with socket.create_connection((LOOPBACK, int(port))) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(frame(token))
        for line in connection.makefile("rb"):
            if line.endswith(b"\n"):
                method, *arguments = json.loads(line)
                connection.sendall(_answer(getattr(runner, method), arguments))


if __name__ == "__main__":
    try:  # noqa: SIM105
        _serve(os.environ.pop("TOURNEY_CHANNEL"))
    except ConnectionError:
        pass  # the round is over
