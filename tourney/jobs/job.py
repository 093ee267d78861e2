"""What a job is, and what a pool of workers must do."""

from typing import Any, Protocol

import attrs

MOST_ATTEMPTS = 3


@attrs.frozen
class Job:
    """A call to make in a worker. Its arguments and result are JSON, so that the worker needs none of our files."""

    name: str  # unique among the unfinished jobs
    function: str  # as `module:name`
    arguments: dict[str, Any]


class JobError(Exception):
    """A job failed, or its workers kept being lost. The command prints the message and exits with 1."""


class Workers(Protocol):
    """A pool that runs jobs, on this machine or on a cluster."""

    def capacity(self) -> int:
        """How many jobs keep them all busy."""

    def submit(self, job: Job) -> None:
        """Jobs start in the order in which they are given."""

    def take(self) -> tuple[str, Any]:
        """Waits for a job to finish, and gives its name and result."""
