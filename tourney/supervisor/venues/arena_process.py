"""Runs the arena as a child process, and reads its private channel."""

import json
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import attrs
import trio

from tourney.arena.journal import Journal, PenaltyOrder
from tourney.arena.options import GameOptions
from tourney.errors import ServerError
from tourney.gamebots.handshake import Role
from tourney.processes.lines import LineBuffer
from tourney.processes.starting import CHILD_OPTIONS, how_it_ended, python_module

_GRACE = 2.0
_SILENCE = 30.0


class ArenaProcess:
    """The supervisor's end of the arena's pipes. Journals come out, and the map and penalties go in."""

    def __init__(self, process: trio.Process) -> None:
        self.ports: dict[Role, int] = {}
        self.browser_port = 0
        self._process, self._buffer = process, LineBuffer()
        self._lines: deque[bytes] = deque()

    async def set_up(self, map_text: str, options: GameOptions, on_note: Callable[[str], None]) -> None:
        await self._write({"map": map_text, "options": attrs.asdict(options)})
        while "ports" not in (said := json.loads(await self._read_line())):
            on_note(said["note"])
        self.ports = {Role[name]: port for name, port in said["ports"].items()}
        self.browser_port = said.get("browser_port", 0)

    async def journal(self) -> Journal:
        with trio.move_on_after(_SILENCE):
            return Journal.from_line(await self._read_line())
        raise ServerError(f"the arena has said nothing for {_SILENCE:g} s")

    async def apply_penalty(self, penalty: PenaltyOrder) -> None:
        await self._write(attrs.asdict(penalty))

    async def _write(self, content: dict[str, Any]) -> None:
        assert self._process.stdin
        try:
            await self._process.stdin.send_all(json.dumps(content).encode() + b"\n")
        except trio.BrokenResourceError as error:
            raise ServerError("the arena has stopped") from error

    async def _read_line(self) -> bytes:
        assert self._process.stdout
        while not self._lines:
            data = await self._process.stdout.receive_some()
            if not data:
                raise ServerError(f"the arena has stopped: it {how_it_ended(await self._process.wait())}")
            self._lines += self._buffer.feed(data)
        return self._lines.popleft()


@asynccontextmanager
async def arena_process() -> AsyncIterator[ArenaProcess]:
    process = await trio.lowlevel.open_process(python_module("tourney.arena.process_main"), **CHILD_OPTIONS)
    assert process.stdin and process.stdout  # noqa: PT018
    try:
        yield ArenaProcess(process)
    finally:
        with trio.CancelScope(shield=True):
            await process.stdin.aclose()  # which is also what the child sees if we are killed
            await process.stdout.aclose()
            with trio.move_on_after(_GRACE):
                await process.wait()
            process.kill()
            await process.wait()
