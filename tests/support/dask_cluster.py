"""A real `dask scheduler` and its workers, on loopback, each in a folder of its own."""

import json
import sys
import time
from contextlib import ExitStack, contextmanager

import psutil

from tourney.processes.child import ChildProcess

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    while not (found := condition()):
        time.sleep(0.05)
    return found


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def dask_cluster(folder, workers, environment={}):  # noqa: B006
    """Yields the address, the scheduler's tether and the workers'."""
    with ExitStack() as started:

        def start(name, *arguments):
            (folder / name).mkdir()
            child = ChildProcess([*DASK, *arguments, *LOOPBACK], folder / name, environment, grace=0.1)
            started.callback(child.stop)
            return child

        scheduler, file = start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "at.json"), "at.json"
        file = folder / "scheduler" / file
        wait_for(lambda: scheduler.ended or (file.exists() and file.read_text().endswith("}")))
        assert not scheduler.ended, scheduler.output
        address = json.loads(file.read_text())["address"]
        hands = [start(f"worker-{n}", "worker", address, "--nthreads", "1", "--no-nanny") for n in range(workers)]
        wait_for(lambda: all(hand.ended or "Registered to" in hand.output for hand in hands))
        assert not any(hand.ended for hand in hands), hands[0].output
        yield address, scheduler, hands
