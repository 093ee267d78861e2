"""What runs in a thread of a Dask worker. Each job gets a process, so that it has a core and can be stopped."""

import json
import logging
import threading
from concurrent.futures import CancelledError

from distributed import get_worker

from tourney.jobs.job import Job
from tourney.jobs.local_pool import LocalWorkers

_KEPT_IDLE = 5.0  # seconds. Starting a process takes as long as a short job
_idle: dict[threading.Timer, LocalWorkers] = {}


def run_job(text: str) -> str:
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_unwanted() -> None:
        if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise CancelledError

    try:
        timer, process = _idle.popitem()
        timer.cancel()
    except KeyError:
        process = LocalWorkers(1, logging.getLogger(__name__).warning)
    try:
        process.submit(Job(**json.loads(text)))
        _, result = process.take(stop_if_unwanted)
    except BaseException:
        process.close()
        raise
    _keep_for_a_while(process)
    return json.dumps(result)


def _keep_for_a_while(process: LocalWorkers) -> None:
    def end() -> None:
        if _idle.pop(timer, None):
            process.close()

    timer = threading.Timer(_KEPT_IDLE, end)
    timer.daemon = True
    _idle[timer] = process
    timer.start()
