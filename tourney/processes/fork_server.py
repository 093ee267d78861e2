"""Starts a Python module's process in milliseconds, as a copy of one that has already imported it. For Linux.

`ForkServer` is the supervisor's side, and `fork_main` is the process that is copied.
"""

import atexit
import json
import os
import socket
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

import attrs

from tourney.processes.starting import python_module


@attrs.frozen
class PythonModule:
    """A module with a function `main`, to run with unbuffered output. `environment` is read as Python starts."""

    name: str
    environment: Mapping[str, str]


@attrs.frozen
class ForkedWatchdog:
    """The three pipes to a watchdog that the fork server has been asked for."""

    stdin: IO[bytes]
    stdout: IO[bytes]
    stderr: IO[bytes]


class ForkServer:
    """Keeps one process to copy. It is replaced if it has died, or if a new one would start differently."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._started_with: object = None
        self._lock = threading.RLock()

    def start(
        self, module: PythonModule, folder: Path | None, environment: Mapping[str, str], grace: float
    ) -> ForkedWatchdog:
        """Runs the module under a watchdog, and does not wait. If that fails, the pipes close."""
        where = os.path.abspath(folder or "")
        request = json.dumps({"folder": where, "environment": dict(environment), "grace": grace}).encode()
        with self._lock:
            requests = self._requests_to(module, where)
            (its_input, stdin), (stdout, its_output), (stderr, its_errors) = os.pipe(), os.pipe(), os.pipe()
            with suppress(OSError):
                socket.send_fds(requests, [request], [its_input, its_output, its_errors])
        for end in (its_input, its_output, its_errors):
            os.close(end)
        return ForkedWatchdog(os.fdopen(stdin, "wb", 0), os.fdopen(stdout, "rb", 0), os.fdopen(stderr, "rb", 0))

    def close(self) -> None:
        """The processes that it has started go on."""
        with self._lock:
            if self._running:
                (process, requests), self._running = self._running, None
                with requests, suppress(OSError):
                    requests.shutdown(socket.SHUT_WR)  # even if a fork of this process has the socket too
                process.wait()

    def _requests_to(self, module: PythonModule, folder: str) -> socket.socket:
        environment = os.environ | dict(module.environment)
        starts_with = module.name, folder, environment
        if self._running and (starts_with != self._started_with or self._running[0].poll() is not None):
            self.close()
        if not self._running:
            ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            with theirs:
                process = subprocess.Popen(
                    [*python_module("tourney.processes.fork_main", "-u"), module.name],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    cwd=folder,
                    env=environment,
                    start_new_session=True,
                )
            self._running, self._started_with = (process, ours), starts_with
        return self._running[1]


FORK_SERVER = ForkServer()
atexit.register(FORK_SERVER.close)
