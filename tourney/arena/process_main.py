"""The arena as the supervisor's child process. Its private channel is standard input and output, a JSON line each."""

import gc
import itertools
import json
import os
import queue
import sys
import threading
from typing import IO, Any

import trio

from tourney.addresses import LOOPBACK
from tourney.arena.browser.listener import BrowserListener
from tourney.arena.journal import PenaltyOrder
from tourney.arena.maps.file import parse_map
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.arena.tcp import Host, listen, ports_of
from tourney.arena.warm_up import warm_up
from tourney.gamebots.handshake import Role
from tourney.processes.standard_input import take_standard_input

_TICKS_PER_JOURNAL = 4


def _read_messages(lines: IO[bytes], messages: queue.SimpleQueue[dict[str, Any]]) -> None:
    """Queues the supervisor's messages. When its pipe closes, however it died, the arena exits, even in mid-compile."""
    for line in lines:
        if line.endswith(b"\n"):
            messages.put(json.loads(line))
    os._exit(0)


def _write(line: bytes) -> None:
    try:
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


def _send(content: dict[str, object]) -> None:
    _write(json.dumps(content).encode() + b"\n")


async def _serve(messages: queue.SimpleQueue[dict[str, Any]]) -> None:
    set_up = messages.get()
    warm_up(lambda note: _send({"note": note}), for_any_client=True)
    arena = Arena(parse_map(set_up["map"], "the round's map"), GameOptions(**set_up["options"]))
    arena.match.staggers_batches = True
    listeners = await listen(LOOPBACK, dict.fromkeys(Role, 0))
    browser_sockets = await trio.open_tcp_listeners(0, host=LOOPBACK)
    gc.collect()
    gc.freeze()  # or each full collection would walk the compiler's objects, and hold up a tick
    ports = {role.name: port for role, port in ports_of(listeners).items()}
    _send({"ports": ports, "browser_port": browser_sockets[0].socket.getsockname()[1]})
    match, browsers, calls = arena.match, BrowserListener(arena.match), itertools.count(1)

    def after_tick() -> None:
        while not messages.empty():
            match.apply_penalty(PenaltyOrder(**messages.get()))
        browsers.after_tick()
        # Calls are counted, not ticks, since the supervisor needs journals from a paused arena too.
        if next(calls) % _TICKS_PER_JOURNAL == 0 or match.dispatcher.has_urgent_entry:
            _write(match.dispatcher.take_journal().to_line())

    async with trio.open_nursery() as nursery:
        nursery.start_soon(trio.serve_listeners, browsers.serve, browser_sockets)
        await Host(arena).serve(listeners, after_tick)


if __name__ == "__main__":
    inbox: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_read_messages, args=(take_standard_input(), inbox), daemon=True).start()
    trio.run(_serve, inbox)
