"""Chooses where jobs run."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

import attrs

from tourney.errors import InputError
from tourney.jobs.job import Workers
from tourney.jobs.local_pool import LocalWorkers

MOST_JOBS = 1024


@attrs.frozen
class PoolOptions:
    """The flags `--jobs` and `--scheduler`."""

    jobs: int | None = None
    scheduler: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"jobs must be from 1 to {MOST_JOBS}, not {self.jobs}")
        if self.scheduler is None:
            return
        if self.jobs is not None:
            raise InputError("give jobs for this machine or scheduler for a cluster, not both")
        if not self.scheduler.strip():
            raise InputError("scheduler is empty: give an address such as tcp://10.0.0.5:8786")
        if not find_spec("distributed"):
            raise InputError("scheduler needs Dask: install tourney with its extra, as in pip install '.[dask]'")

    @contextmanager
    def open(self, on_note: Callable[[str], None]) -> Iterator[Workers]:
        """Starts or connects to the workers. Jobs that are still running at the end are stopped."""
        if self.scheduler:
            from tourney.jobs.dask_pool import DaskWorkers

            with closing(DaskWorkers(self.scheduler.strip(), on_note)) as cluster:
                yield cluster
        else:
            from tourney.arena.warm_up import warm_up

            warm_up(on_note)  # or every worker would compile the arena for itself
            with closing(LocalWorkers(self.jobs or usable_cores(), on_note)) as workers:
                yield workers


def usable_cores() -> int:
    """How many cores this process may use, which on a shared machine may be fewer than it has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
