"""Runs a command so that neither it nor anything that it starts outlives the supervisor, however that ends."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

import psutil
import trio

from tourney.processes.excerpt import Excerpt
from tourney.processes.fork_server import FORK_SERVER, ForkedWatchdog, PythonModule
from tourney.processes.lines import LineBuffer
from tourney.processes.starting import CHILD_OPTIONS, how_it_ended, python_module

_LONGEST_LINE = 8192  # bytes
GRACE = 2.0  # between being asked to stop and being killed
_BYTES_A_SECOND = 2**21  # a command that prints more has to wait
_POLL = 0.02
CAN_FORK = sys.platform == "linux"  # on macOS, system libraries crash in a forked process
CHILDREN: WeakSet["ChildProcess"] = WeakSet()


class ChildProcess:
    """A command that runs under a watchdog process. It starts at once, without a shell.

    `environment` adds to ours. The output goes to `on_line` line by line and to `on_bytes` as it comes, both in another
    thread.
    """

    def __init__(
        self,
        command: Sequence[str | Path] | PythonModule,
        folder: Path | None = None,
        environment: Mapping[str, str] = {},
        on_line: Callable[[str], None] | None = None,
        grace: float = GRACE,
        on_bytes: Callable[[bytes], None] = lambda _: None,
    ) -> None:
        self._reported: dict[str, Any] = {}
        self._output, self._on_bytes = Excerpt(), on_bytes
        self._watchdog = _start_watchdog(command, folder, environment, grace)
        self._reader = threading.Thread(target=self._read_output, args=(self._watchdog.stderr, on_line), daemon=True)
        self._watcher = threading.Thread(target=self._watch, args=(self._watchdog.stdout,), daemon=True)
        self._reader.start()
        self._watcher.start()
        CHILDREN.add(self)

    @property
    def output(self) -> str:
        """The start and end of what it has printed, on either stream."""
        return self._output.text

    @property
    def ended(self) -> bool:
        """Once true, its descendants are gone too, and `output` and `ending` are final."""
        return not self._watcher.is_alive()

    @property
    def status(self) -> int | None:
        """Minus the signal, if one ended it. None while it runs, or if it could not be started."""
        return self._reported.get("status")

    @property
    def ending(self) -> str:
        """How it ended, in words that follow "it"."""
        if "failure" in self._reported:
            return f"could not be started ({self._reported['failure']})"
        return "was killed" if self.status is None else how_it_ended(self.status)

    @property
    def was_stopped(self) -> bool:
        """Whether we stopped it, rather than it ending by itself."""
        return "stopped" in self._reported

    def process_tree(self) -> list[psutil.Process]:
        """The command and its descendants."""
        pid = self._watchdog.pid if isinstance(self._watchdog, subprocess.Popen) else self._reported.get("watchdog")
        with suppress(psutil.Error):
            return psutil.Process(pid).children(recursive=True) if pid and not self.ended else []
        return []

    def release(self, after: float = 0.0) -> None:
        """Stops it, by request and then by force, unless it ends within `after` seconds. Does not wait."""
        assert self._watchdog.stdin
        with suppress(OSError, ValueError), self._watchdog.stdin as control_pipe:
            control_pipe.write(str(after).encode())

    def join(self) -> None:
        self._watcher.join()

    def stop(self) -> None:
        self.release()
        self.join()

    async def wait(self) -> None:
        while not self.ended:
            await trio.sleep(_POLL)

    async def aclose(self) -> None:
        """Like `stop`. It finishes even if cancelled."""
        self.release()
        with trio.CancelScope(shield=True):
            await self.wait()

    def _watch(self, reports: IO[bytes]) -> None:
        with reports:
            for line in reports:
                self._reported |= json.loads(line)
        if isinstance(self._watchdog, subprocess.Popen):
            self._watchdog.wait()
        if "pid" in self._reported and "finished" not in self._reported:  # somebody killed the watchdog
            with suppress(OSError):
                if sys.platform == "win32":
                    os.kill(self._reported["pid"], signal.SIGTERM)
                else:
                    os.killpg(self._reported["pid"], signal.SIGKILL)
        self._reader.join(1.0)

    def _read_output(self, pipe: IO[bytes], on_line: Callable[[str], None] | None) -> None:
        lines = LineBuffer(_LONGEST_LINE)
        with pipe:
            while data := pipe.read(65536):
                self._output.add(data)
                self._on_bytes(data)
                if on_line:
                    for line in lines.feed(data):
                        on_line(line.decode(errors="replace").rstrip("\r"))
                time.sleep(max(len(data) / _BYTES_A_SECOND, 0.002))


def _start_watchdog(
    command: Sequence[str | Path] | PythonModule, folder: Path | None, environment: Mapping[str, str], grace: float
) -> "subprocess.Popen[bytes] | ForkedWatchdog":
    if isinstance(command, PythonModule):
        if CAN_FORK:
            return FORK_SERVER.start(command, folder, environment, grace)
        environment = {**command.environment, **environment}
        command = python_module(command.name, "-u")
    return subprocess.Popen(
        [*python_module("tourney.processes.watchdog"), str(grace), *command],
        cwd=folder,
        env=os.environ | dict(environment),
        stderr=subprocess.PIPE,
        bufsize=0,
        **CHILD_OPTIONS,
    )


@asynccontextmanager
async def running_child(
    command: Sequence[str | Path],
    folder: Path | None = None,
    environment: Mapping[str, str] = {},
    on_line: Callable[[str], None] | None = None,
) -> AsyncIterator[ChildProcess]:
    child = ChildProcess(command, folder, environment, on_line)
    try:
        yield child
    finally:
        await child.aclose()
