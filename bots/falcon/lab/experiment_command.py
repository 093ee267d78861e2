"""`tourney falcon experiment`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from tourney.cli.shared.options import Jobs, Json, Scheduler, require_within
from tourney.errors import InputError, unknown
from tourney.files.validation import plain_key
from tourney.supervisor.settings import MAX_SEED

from .conditions import GOAL_SCORE
from .studies import STUDIES, Study


def experiment(
    *names: str,
    runs: int = 20,
    out: Path = Path("runs/falcon"),
    idoma: str = "DM-Warren",
    spirit: str = "DM-Hollow",
    seed: int = 1,
    trials: Annotated[int | None, Parameter(show_default="as many as in the paper")] = None,
    goal: int = GOAL_SCORE,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> int:
    """Redo studies of the paper's Table II, with its figures. The same command goes on with one that was stopped.

    Parameters
    ----------
    names
        operations, vigilance, learning-rates, weapons, opponents, transfer, or all.
    runs
        How many independent runs of each condition. Intervals and tests need 5.
    out
        The folder for finished runs and figures. Studies that use the same one share their runs.
    idoma
        The map, or map file, to play where the paper has Idoma.
    spirit
        The same for Spirit.
    seed
        One seed gives one result, wherever it is played.
    trials
        Trials (duels) in a run, for a quick look.
    goal
        The score that ends a trial.
    """
    studies = _named(names)
    require_within("runs", runs, 2, 999)
    require_within("trials", trials, 1, 10_000)
    require_within("goal", goal, 1, 1000)
    require_within("seed", seed, 0, MAX_SEED)

    from tourney.arena.maps.catalogue import load_map
    from tourney.jobs.pools import PoolOptions
    from tourney.terminal.stopping import until_stopped

    from .experiment import run_studies
    from .runs import Design

    pool, console = PoolOptions(jobs, scheduler), Console(stderr=json)
    design = Design({"idoma": load_map(idoma), "spirit": load_map(spirit)}, seed, goal, trials)
    return until_stopped(
        lambda: run_studies(studies, design, runs, out, pool, console, json), console, "To go on, repeat the command."
    )


def _named(names: tuple[str, ...]) -> list[Study]:
    if not names:
        raise InputError(f"name a study: {', '.join(STUDIES)}, or all")
    studies: dict[str, Study] = {}
    for typed in names:
        name = plain_key(typed).replace("_", "-")
        if name != "all" and name not in STUDIES:
            raise unknown("study", typed, [*STUDIES, "all"])
        studies |= STUDIES if name == "all" else {name: STUDIES[name]}
    return list(studies.values())
