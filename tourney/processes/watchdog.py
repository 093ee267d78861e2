"""Stands between the supervisor and a command, and ends the command's whole family when its own input closes.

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
from contextlib import suppress

import psutil

from tourney.processes.standard_input import take_standard_input

_SET_CHILD_SUBREAPER = 36


def keep(command: list[str], grace: float) -> None:
    ending, lifeline = threading.Event(), take_standard_input()
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=ending.set).start())
    if sys.platform == "linux":  # orphans then become our children, even if they have left the process group
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, start_new_session=True)
    except OSError as error:
        _report(failure=f"{command[0]}: {error.strerror}")
        return
    _report(pid=child.pid)

    def await_the_command() -> None:
        _report(status=child.wait())
        ending.set()

    def await_the_supervisor() -> None:
        if not ending.wait(float(os.read(lifeline.fileno(), 64) or 0)):  # it may grant some seconds in which to leave
            _report(stopped=True)
            ending.set()

    waiter = threading.Thread(target=await_the_command, daemon=True)
    waiter.start()
    threading.Thread(target=await_the_supervisor, daemon=True).start()
    family: set[psutil.Process] = set()
    # Elsewhere an orphan cannot be traced to us afterwards, so the family is noted as it grows.
    while not ending.wait(None if sys.platform == "linux" else 1.0):
        family = _living(family)
    _end(family, child.pid, grace)
    waiter.join(1.0)


def _end(family: set[psutil.Process], group: int, grace: float) -> None:
    for member in (family := _living(family)):
        with suppress(psutil.Error):
            member.terminate()
    forced_at = time.monotonic() + grace
    while family and time.monotonic() < forced_at + 1.0:
        time.sleep(0.02)
        family = _living(family)
        for member in family if time.monotonic() >= forced_at else ():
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
    keep(sys.argv[2:], float(sys.argv[1]))
