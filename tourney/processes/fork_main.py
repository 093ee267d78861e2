"""The fork server's process. It imports a module, and for each request forks a watchdog, which forks the module's run.

It runs none of the module's work itself, so every run starts from the same state. It ends when its input closes.
"""

import atexit
import gc
import importlib
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

from tourney.processes import watchdog
from tourney.processes.garbage import loading

_LONGEST_REQUEST = 2**16


def _fork_for_each_request() -> dict[str, Any]:
    """Returns only in a copy, which then has the request's three pipes as its standard streams."""
    signal.signal(signal.SIGCHLD, _reap)
    requests = socket.socket(fileno=0)
    while True:
        request, pipes, _, _ = socket.recv_fds(requests, _LONGEST_REQUEST, 3)
        if not request:
            _reap()
            os._exit(0)
        is_copy = os.fork() == 0
        for stream, pipe in enumerate(pipes):
            if is_copy:
                os.dup2(pipe, stream)
            os.close(pipe)
        if is_copy:
            requests.detach()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return dict(json.loads(request))


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _fork_under_watchdog(grace: float) -> None:
    """Returns only in the process that is watched."""
    os.setsid()
    control_pipe = watchdog.become_watchdog()
    if pid := os.fork():
        watchdog.watch(pid, lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), control_pipe, grace)
        os._exit(0)
    os.setsid()
    control_pipe.close()
    os.dup2(2, 1)


def _exit_quickly() -> None:
    """Taking every module apart, as Python would next, costs as much as the start. Only an open file needs that."""
    gc.collect()
    with suppress(OSError):
        if not any(os.path.isfile(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")):
            os._exit(0)


def _serve(name: str) -> None:
    has_returned = False
    atexit.register(lambda: _exit_quickly() if has_returned else None)  # the first to be registered is the last to run
    with loading():
        module = importlib.import_module(name)
    request = _fork_for_each_request()
    os.chdir(request["folder"])
    os.environ.update(request["environment"])
    _fork_under_watchdog(request["grace"])
    importlib.invalidate_caches()  # files may have been added since
    module.main()
    has_returned = True


if __name__ == "__main__":
    _serve(sys.argv.pop())
