"""`tourney compare`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter


def compare(
    a: str,
    b: str,
    /,
    *,
    maps: str = "DM-Warren,DM-Hollow",
    minutes: float = 5.0,
    margin: float = 0.1,
    error_rate: float = 0.05,
    most_pairs: int = 1000,
    seed: int | None = None,
    out: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    json: Annotated[bool, Parameter(negative="")] = False,
) -> int:
    """Duel two bots, on paired seeds with the seats swapped, until one is the stronger or they are level.

    Parameters
    ----------
    a
        A bot, as for `tourney run --bots`.
    b
        The other.
    maps
        Names or files, with commas between. Each pair of duels draws one.
    minutes
        The length of a duel.
    margin
        They are level if each wins within this of half the duels. 0.1 is 40% to 60%.
    error_rate
        The most that the chance of a wrong verdict can be.
    most_pairs
        Stop undecided after this many pairs of duels.
    seed
        One seed gives one result, wherever it is played. Default: a random one.
    out
        The file that keeps the duels' scores. Name it again to go on. Default: a new one under runs/.
    jobs
        How many pairs to play at once. Default: one on each core.
    scheduler
        Play on the Dask cluster with this address.
    json
        Print the results as JSON, and nothing else on standard output.
    """
    from rich.console import Console

    from tourney.errors import InputError
    from tourney.files.locks import sole_writer
    from tourney.files.run_names import fresh_name
    from tourney.jobs.comparison import MOST_PAIRS, BotComparison, read_kept
    from tourney.jobs.packed_tournament import pack
    from tourney.jobs.pools import PoolOptions
    from tourney.jobs.sequential_test import SequentialTest
    from tourney.supervisor.settings import load_settings
    from tourney.terminal.progress_bar import job_progress, until_stopped
    from tourney.terminal.results.duels import print_comparison
    from tourney.terminal.text import say

    limits = {"margin": (margin, 0.01, 0.4), "error-rate": (error_rate, 1e-6, 0.25)}
    for flag, (value, low, high) in (limits | {"most-pairs": (most_pairs, 1, MOST_PAIRS)}).items():
        if not low <= value <= high:
            raise InputError(f"{flag} must be from {low:g} to {high:g}, not {value:g}")
    place, path, console = PoolOptions(jobs, scheduler), out or fresh_name(".json"), Console(stderr=json)
    if (kept := read_kept(path)) and seed is None:
        seed = kept.settings["seed"]
    duel = {"rules": "deathmatch", "rounds": 1, "stand_ins": 0, "natives": 0}
    settings, folder = load_settings(None, duel | {"bots": [a, b], "maps": maps, "minutes": minutes, "seed": seed})
    parcel = pack(settings, folder, for_a_cluster=bool(scheduler))

    def work() -> None:
        with sole_writer(path):
            comparison = BotComparison(parcel, SequentialTest(margin, error_rate), most_pairs, path)
            if not comparison.finished:
                with place.open(lambda note: say(console, note)) as workers, job_progress(console) as show:
                    comparison.play(workers, show)
        terms = {"a": a, "b": b, "margin": margin, "error_rate": error_rate, "seed": settings.seed, "file": str(path)}
        print_comparison(comparison, terms, console, json)

    return until_stopped(work, console, f"To go on, repeat the command with --out {path}")
