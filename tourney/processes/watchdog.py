"""Stands between the supervisor and a command, and stops the command's process tree when its own input closes.

It is run as a script. The command's output goes to its standard error, and lines of JSON on its standard output say
how the command started and ended.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

import psutil

from tourney.processes.standard_input import take_standard_input

_SET_CHILD_SUBREAPER = 36


def supervise(command: list[str], grace: float) -> None:
    control_pipe = become_watchdog()
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, start_new_session=True)
    except OSError as error:
        _report(failure=f"{command[0]}: {error.strerror}")
        return
    watch(child.pid, child.wait, control_pipe, grace)


def become_watchdog() -> IO[bytes]:
    """Call it before starting the command. Gives the pipe from the supervisor."""
    if sys.platform == "linux":  # orphans then become our children, even if they have left the process group
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    return take_standard_input()


def watch(pid: int, wait: Callable[[], int], control_pipe: IO[bytes], grace: float) -> None:
    """Returns when the command's process tree is gone. `wait` waits for the command, and gives its status."""
    ending = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=ending.set).start())
    _report(pid=pid, watchdog=os.getpid())

    def wait_for_command() -> None:
        _report(status=wait())
        ending.set()

    def wait_for_supervisor() -> None:
        # Before it closes the pipe, the supervisor may write how many seconds the command has to end by itself.
        if not ending.wait(float(os.read(control_pipe.fileno(), 64) or 0)):
            _report(stopped=True)
            ending.set()

    waiter = threading.Thread(target=wait_for_command, daemon=True)
    waiter.start()
    threading.Thread(target=wait_for_supervisor, daemon=True).start()
    process_tree: set[psutil.Process] = set()
    # Elsewhere an orphan cannot be traced to us afterwards, so the tree is recorded as it grows.
    while not ending.wait(None if sys.platform == "linux" else 1.0):
        process_tree = _living(process_tree)
    _stop_all(process_tree, pid, grace)
    waiter.join(1.0)
    _report(finished=True)


def _stop_all(process_tree: set[psutil.Process], group: int, grace: float) -> None:
    for member in (process_tree := _living(process_tree)):
        with suppress(psutil.Error):
            member.terminate()
    forced_at = time.monotonic() + grace
    while process_tree and time.monotonic() < forced_at + 1.0:
        time.sleep(0.02)
        process_tree = _living(process_tree)
        for member in process_tree if time.monotonic() >= forced_at else ():
            with suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)


def _living(known: set[psutil.Process]) -> set[psutil.Process]:
    living = set()
    for member in known | set(psutil.Process().children(recursive=True)):
        with suppress(psutil.Error):
            if member.is_running() and member.status() != psutil.STATUS_ZOMBIE:
                living.add(member)
    return living


def _report(**facts: object) -> None:
    with suppress(OSError):  # the supervisor may be dead
        os.write(1, json.dumps(facts).encode() + b"\n")


if __name__ == "__main__":
    supervise(sys.argv[2:], float(sys.argv[1]))
