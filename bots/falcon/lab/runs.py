"""One run of a condition: its settings, the job that plays it, and the file in which it is saved."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import attrs

from tourney.arena.maps.file import map_text, parse_map
from tourney.arena.maps.model import Map
from tourney.digests import digest
from tourney.files.validation import structure
from tourney.files.versioned_json import Format
from tourney.jobs.job import Job
from tourney.jobs.saved_results import check_same, code_digest, validate_settings
from tourney.seeds import derive
from tourney.supervisor.entrants.seats import bot_seat

from ..knowledge import Knowledge
from .conditions import Condition
from .training import train

FORMAT = Format("falcon-run", version=2, max_bytes=20_000_000)
LATE = 5  # the last trials, which the paper takes as converged


@attrs.frozen
class Design:
    """What all the runs of a study have in common."""

    maps: dict[str, Map]  # for idoma and spirit
    seed: int
    goal: int
    trials: int | None = None  # in place of each condition's own number

    def trials_of(self, condition: Condition) -> int:
        return self.trials or condition.trials


@attrs.frozen
class Run:
    """A finished run, as read from its file."""

    knowledge: Knowledge  # at the end, with every trial
    code: str  # a digest of the source that played it

    @property
    def margins(self) -> list[int]:
        return [trial.score - trial.opponent_score for trial in self.knowledge.trials]


@attrs.frozen
class _StoredRun:
    settings: Any = attrs.field(validator=validate_settings)
    code: str
    knowledge: Any


class PlannedRun:
    """A run that a study needs, whether or not it has been played. Its networks start with `rules`."""

    def __init__(self, design: Design, condition: Condition, number: int, rules: dict[str, Any], folder: Path) -> None:
        self.name, self.trials = f"{condition.name} run {number}", design.trials_of(condition)
        self.path = run_path(folder, condition, number)
        level = design.maps[condition.map]
        self._level, self._rules, self._seed = level, rules, derive(design.seed, condition.name, number)
        options, opponent = condition.options, condition.opponent
        self._play = {"options": options, "opponent": opponent, "trials": self.trials, "goal": design.goal}
        self._settings = self._play | {
            "condition": condition.name,
            "run": number,
            "seed": design.seed,
            "map": f"{level.name} {digest(map_text(level))}",
            "starting_rules": digest(rules) if rules else None,
            "tourney": version("tourney"),
        }

    def job(self) -> Job:
        arguments = self._play | {"level": map_text(self._level), "rules": self._rules, "seed": self._seed}
        return Job(self.name, f"{__name__}:play", arguments)

    def save(self, result: dict[str, Any]) -> None:
        FORMAT.write(self.path, {"settings": self._settings} | result)

    def read(self) -> Run:
        settings, run = read_run(self.path)
        check_same(self.path, settings, self._settings)
        return run


def run_path(folder: Path, condition: Condition, number: int) -> Path:
    return folder / condition.name / f"{number:03}.json"


def read_run(path: Path) -> tuple[dict[str, Any], Run]:
    """The settings under which a saved run was played, and the run."""

    def parse(data: dict[str, Any]) -> tuple[dict[str, Any], Run]:
        content = structure(data, _StoredRun)
        if not isinstance(content.knowledge, dict):
            raise ValueError("its knowledge must be a table")
        knowledge = Knowledge.from_json(content.knowledge)
        if len(knowledge.trials) != content.settings.get("trials"):
            raise ValueError(f"it has {len(knowledge.trials)} trials, and its settings say otherwise")
        return content.settings, Run(knowledge, content.code)

    return FORMAT.read(path, parse)


def play(
    options: dict[str, Any], opponent: str, trials: int, goal: int, level: str, rules: dict[str, Any], seed: int
) -> dict[str, Any]:
    """Plays one run, in a worker."""
    code, falcon = code_digest(), bot_seat({"program": "falcon", "fresh": True, **options})
    falcon = attrs.evolve(falcon, knowledge=falcon.knowledge | rules)
    *_, knowledge = train(falcon, bot_seat(opponent), parse_map(level, "the map"), trials, seed, goal=goal)
    return {"code": code, "knowledge": knowledge.as_json()}
