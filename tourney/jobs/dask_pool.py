"""Runs jobs on an existing Dask cluster. Dask itself retries the job of a lost worker."""

import json
import logging
import queue
from collections.abc import Callable
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import Any

import attrs
from distributed import Client, Future, KilledWorker

from tourney.errors import InputError
from tourney.jobs.dask_task import run_job
from tourney.jobs.job import Job, JobError

_POLL = 0.25


class DaskWorkers:
    """A connection to a Dask scheduler. It refuses a cluster that has another version of tourney."""

    def __init__(self, address: str, on_note: Callable[[str], None], connect_timeout: float = 10.0) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its tracebacks would bury our messages
        try:
            self._client = Client(address, timeout=connect_timeout, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {address} ({error}). "
                "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786"
            ) from error
        self._address, self._submitted = address, 0
        self._names: dict[Future, str] = {}
        self._finished: queue.SimpleQueue[Future] = queue.SimpleQueue()
        try:
            self._check(on_note)
        except BaseException:
            self.close()
            raise

    def _check(self, on_note: Callable[[str], None]) -> None:
        found = self._client.run(version, "tourney", on_error="return")
        if not found:
            on_note(f"The scheduler at {self._address} has no workers yet. Waiting for some.")
        try:
            found["the scheduler"] = self._client.run_on_scheduler(version, "tourney")
        except ImportError as error:
            found["the scheduler"] = error
        for machine, theirs in found.items():
            if theirs != version("tourney"):
                has = f"tourney {theirs}" if isinstance(theirs, str) else "no tourney"
                raise InputError(f"{machine} has {has}: install tourney {version('tourney')} on the whole cluster")

    def capacity(self) -> int:
        try:
            return max(1, sum(self._client.nthreads().values()))
        except Exception as error:  # what is raised depends on how far Dask has got in noticing
            raise self._lost() from error

    def submit(self, job: Job) -> None:
        self._submitted += 1
        try:
            # As one text, since Dask would search a dict for tasks of its own.
            future = self._client.submit(run_job, json.dumps(attrs.asdict(job)), pure=False, priority=-self._submitted)
        except Exception as error:
            raise self._lost() from error
        self._names[future] = job.name
        future.add_done_callback(self._finished.put)

    def take(self) -> tuple[str, Any]:
        while True:
            try:
                future = self._finished.get(timeout=_POLL)
            except queue.Empty:
                continue
            name = self._names.pop(future)
            try:
                return name, json.loads(future.result())
            except KilledWorker as error:
                raise JobError(f"{name} lost its worker {error.allowed_failures + 1} times") from error
            except ImportError as error:
                raise InputError(
                    f"a worker cannot run {name}: {error}. Install tourney on the whole cluster"
                ) from error
            except (CancelledError, OSError) as error:
                raise self._lost() from error

    def close(self) -> None:
        self._client.close()

    def _lost(self) -> JobError:
        return JobError(f"the connection to the Dask scheduler at {self._address} was lost")
