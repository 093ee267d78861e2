"""A real `dask scheduler` and its workers, on loopback, each in a folder of its own."""

import json
import sys
from contextlib import ExitStack, contextmanager

import psutil

from tests.support.waiting import wait_until
from tourney.processes.child import ChildProcess

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def dask_cluster(folder, workers, environment={}):  # noqa: B006
    """Yields the scheduler's address, its `ChildProcess`, and a list of the workers'."""
    with ExitStack() as started:

        def start(name, *arguments):
            (folder / name).mkdir()
            child = ChildProcess([*DASK, *arguments, *LOOPBACK], folder / name, environment, grace=0.1)
            started.callback(child.stop)
            return child

        scheduler, file = start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "at.json"), "at.json"
        file = folder / "scheduler" / file
        wait_until(lambda: scheduler.ended or (file.exists() and file.read_text().endswith("}")))
        assert not scheduler.ended, scheduler.output
        address = json.loads(file.read_text())["address"]
        children = [start(f"worker-{n}", "worker", address, "--nthreads", "1", "--no-nanny") for n in range(workers)]
        wait_until(lambda: all(child.ended or "Registered to" in child.output for child in children))
        assert not any(child.ended for child in children), children[0].output
        yield address, scheduler, children
