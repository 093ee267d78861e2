"""What a job is. It and its result are JSON, so that a worker needs no file of ours."""

from typing import Any, Protocol

import attrs

MOST_ATTEMPTS = 3


@attrs.frozen
class Job:
    name: str  # no two that are in hand have the same
    function: str  # as `module:name`
    arguments: dict[str, Any]


class JobError(Exception):
    """A job failed, or its workers kept being lost. The command prints the message and exits with 1."""


class Workers(Protocol):
    def capacity(self) -> int:
        """How many jobs keep them all busy."""

    def submit(self, job: Job) -> None:
        """Jobs start in the order in which they are given."""

    def take(self) -> tuple[str, Any]:
        """Waits for a job to finish, and gives its name and result."""
