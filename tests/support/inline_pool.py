"""Workers that play jobs in the test's own process, which saves starting others."""

import json
import pkgutil
from contextlib import nullcontext

from tourney.jobs.pools import PoolOptions


class Inline:
    """A pool that plays each job when its result is taken.

    `pick` gives the index of the waiting job that finishes next, `answer` replaces the job's function, and Ctrl-C comes
    after `stop_after` jobs.
    """

    def __init__(self, pick=lambda count: 0, stop_after=None, answer=None):
        self.waiting, self.played = [], []
        self._pick, self._stop_after, self._answer = pick, stop_after, answer

    def install(self, monkeypatch):
        monkeypatch.setattr(PoolOptions, "open", lambda *_: nullcontext(self))
        return self

    def capacity(self):
        return 3

    def submit(self, job):
        self.waiting.append(job)

    def take(self):
        if len(self.played) == self._stop_after:
            raise KeyboardInterrupt
        job = self.waiting.pop(self._pick(len(self.waiting)))
        self.played.append(job)
        result = (self._answer or pkgutil.resolve_name(job.function))(**json.loads(json.dumps(job.arguments)))
        return job.name, json.loads(json.dumps(result))
