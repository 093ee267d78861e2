"""Decides which runs are still to be played, and plays each after the runs that it takes its rules from."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tourney.jobs.job import Workers
from tourney.jobs.saved_results import check_same_code, code_digest

from .conditions import Condition, KnowledgeSource
from .runs import LATE, Design, PlannedRun, Run


class RunScheduler:
    """Gathers the runs of some conditions: reads those that are saved, and plays the others.

    The constructor checks the saved runs against the design, so that a mismatch is found before anything is played.
    """

    def __init__(self, design: Design, conditions: Iterable[Condition], runs: int, folder: Path) -> None:
        self._design, self._folder, self._count = design, folder, runs
        self._wanted: dict[tuple[str, int], Condition] = {}
        for condition in conditions:
            self._want(condition, runs)
        # The first run of each condition comes first, so that a study that is stopped has as many of each.
        self._unplanned = sorted(self._wanted, key=lambda key: key[1])
        self._runs: dict[tuple[str, int], Run] = {}
        self._playable = self._plan_ready_runs()

    def runs_of(self, condition: Condition) -> list[Run]:
        return [self._runs[condition.name, number + 1] for number in range(self._count)]

    @property
    def codes(self) -> list[str]:
        return [run.code for run in self._runs.values()]

    @property
    def finished(self) -> bool:
        return len(self._runs) == len(self._wanted)

    def play(self, workers: Workers, show: Callable[[str, int, int], None]) -> None:
        check_same_code(self._folder, self.codes, code_digest())
        duels = {key: self._design.trials_of(condition) for key, condition in self._wanted.items()}
        running: dict[str, tuple[tuple[str, int], PlannedRun]] = {}
        while True:
            done, total = sum(duels[key] for key in self._runs), sum(duels.values())
            show(f"{len(self._runs)} of {len(duels)} runs, {done:,} of {total:,} duels", done, total)
            if self.finished:
                return
            for key, planned in self._playable.items():
                running[planned.name] = key, planned
                workers.submit(planned.job())
            name, result = workers.take()
            key, planned = running.pop(name)
            check_same_code(self._folder, self.codes, result["code"])
            planned.save(result)
            self._runs[key] = planned.read()
            self._playable = self._plan_ready_runs()

    def _want(self, condition: Condition, runs: int) -> None:
        for source in _sources(condition).values():
            self._want(source.condition, source.among)
        self._wanted |= {(condition.name, number + 1): condition for number in range(runs)}

    def _plan_ready_runs(self) -> dict[tuple[str, int], PlannedRun]:
        playable = {}
        while ready := [key for key in self._unplanned if self._is_ready(self._wanted[key])]:
            for key in ready:
                self._unplanned.remove(key)
                condition = self._wanted[key]
                planned = PlannedRun(self._design, condition, key[1], self._starting_rules(condition), self._folder)
                if planned.path.exists():
                    self._runs[key] = planned.read()
                else:
                    playable[key] = planned
        return playable

    def _is_ready(self, condition: Condition) -> bool:
        return all(key in self._runs for source in _sources(condition).values() for key in _keys(source))

    def _starting_rules(self, condition: Condition) -> dict[str, Any]:
        rules = {}
        for network, source in _sources(condition).items():
            best = max((self._runs[key] for key in _keys(source)), key=lambda run: sum(run.margins[-LATE:]))
            rules[network] = best.knowledge.as_json()[network]
        return rules


def _sources(condition: Condition) -> dict[str, KnowledgeSource]:
    sources = {"behaviour": condition.behaviour_from, "weapons": condition.weapons_from}
    return {network: source for network, source in sources.items() if source}


def _keys(source: KnowledgeSource) -> list[tuple[str, int]]:
    return [(source.condition.name, number + 1) for number in range(source.among)]
