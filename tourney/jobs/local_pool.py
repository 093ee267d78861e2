"""Runs jobs in worker processes on this machine."""

import json
import os
import queue
import subprocess
import tempfile
import threading
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from tourney.errors import InputError
from tourney.jobs.job import MOST_ATTEMPTS, Job, JobError
from tourney.processes.starting import CHILD_OPTIONS, how_it_ended, python_module

_ONE_CORE_EACH = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_OUTPUT_TAIL = 2000  # bytes
_POLL = 0.25  # Windows cannot interrupt an endless wait


class LocalWorkers:
    """Up to `count` processes, started as needed. One that dies is replaced, and its job is run again."""

    def __init__(self, count: int, on_note: Callable[[str], None]) -> None:
        self._count, self._on_note = count, on_note
        self._waiting: deque[Job] = deque()
        self._workers: dict[_Worker, Job | None] = {}
        self._answers: queue.SimpleQueue[tuple[_Worker, bytes | None]] = queue.SimpleQueue()
        self._losses: Counter[str] = Counter()

    def capacity(self) -> int:
        return self._count

    @property
    def started(self) -> bool:
        return bool(self._workers)

    def submit(self, job: Job) -> None:
        self._waiting.append(job)
        self._assign_jobs()

    def take(self, on_wait: Callable[[], None] = lambda: None) -> tuple[str, Any]:
        """Waits for a job to finish, and gives its name and result. Calls `on_wait` a few times a second."""
        while True:
            self._assign_jobs()
            try:
                worker, line = self._answers.get(timeout=_POLL)
            except queue.Empty:
                on_wait()
                continue
            job, self._workers[worker] = self._workers[worker], None
            if line is None:
                self._replace(worker, job)
            elif job:
                self._losses.pop(job.name, None)
                return job.name, _result(job, json.loads(line))

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[0].end()

    def _assign_jobs(self) -> None:
        idle = [worker for worker, job in self._workers.items() if job is None]
        while self._waiting and (idle or len(self._workers) < self._count):
            worker = idle.pop() if idle else _Worker(self._answers)
            self._workers[worker] = job = self._waiting.popleft()
            worker.give(job)

    def _replace(self, worker: "_Worker", job: Job | None) -> None:
        del self._workers[worker]
        ending = worker.end()
        if job:
            self._losses[job.name] += 1
            if self._losses[job.name] >= MOST_ATTEMPTS:
                raise JobError(f"{job.name} lost its worker {MOST_ATTEMPTS} times. The last one {ending}")
            self._on_note(f"A worker was lost, so {job.name} is played again.")
            self._waiting.appendleft(job)


def _result(job: Job, answer: dict[str, Any]) -> Any:
    if "refused" in answer:
        raise InputError(f"{job.name}: {answer['refused']}")
    if "failed" in answer:
        raise JobError(f"{job.name} failed:\n{answer['failed']}")
    return answer["result"]


class _Worker:
    """One worker process. Each line that it answers is put in `answers`, and then None when it has ended."""

    def __init__(self, answers: "queue.SimpleQueue[tuple[_Worker, bytes | None]]") -> None:
        # We clear up after it, since it is always ended by force.
        self._scratch = tempfile.TemporaryDirectory(prefix="tourney-", ignore_cleanup_errors=True)
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115
        environment = _ONE_CORE_EACH | os.environ | dict.fromkeys(("TMPDIR", "TOURNEY_SCRATCH"), self._scratch.name)
        self._process = subprocess.Popen(
            python_module("tourney.jobs.worker_main"), stderr=self._printed, env=environment, **CHILD_OPTIONS
        )
        threading.Thread(target=self._listen, args=(answers,), daemon=True).start()

    def give(self, job: Job) -> None:
        assert self._process.stdin
        request = {"version": version("tourney"), "function": job.function, "arguments": job.arguments}
        with suppress(OSError):  # its end is reported by `_listen`
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def end(self) -> str:
        """Kills the process. Returns how it ended, and the last of its output."""
        assert self._process.stdin
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        status = self._process.wait()
        self._scratch.cleanup()
        with self._printed as printed:
            printed.seek(max(0, printed.seek(0, os.SEEK_END) - _OUTPUT_TAIL))
            return f"{how_it_ended(status)}.\n{printed.read().decode(errors='replace')}".strip()

    def _listen(self, answers: "queue.SimpleQueue[tuple[_Worker, bytes | None]]") -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if line.endswith(b"\n"):
                    answers.put((self, line))
        answers.put((self, None))
