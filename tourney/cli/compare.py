"""`tourney compare`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tourney.cli.shared.options import Jobs, Json, RandomSeed, Scheduler, Switch, require_within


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
    seed: RandomSeed = None,
    out: Annotated[Path | None, Parameter(show_default="a new one under runs/")] = None,
    keep_duels: Switch = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> int:
    """Duel two bots until it is clear that one is the stronger, or that they are level.

    Duels come in pairs: the second has the same seed as the first, with the bots' places swapped.

    Parameters
    ----------
    a
        A bot, as for `tourney run --bots`, or one of the game's own, as in native:skill=3.
    b
        The other.
    maps
        Names or files, with commas between. Each pair of duels draws one.
    minutes
        The length of a duel.
    margin
        They are level if each wins within this of half the duels: 0.05 means 45% to 55%.
    error_rate
        The highest chance of a wrong answer that you accept.
    most_pairs
        Stop undecided after this many pairs of duels.
    seed
        One seed gives one result, wherever it is played.
    out
        The file that keeps the duels' scores. Name it again to go on.
    keep_duels
        Also keep each duel as a tournament file, for `tourney replay`, in a folder beside --out.
    """
    from rich.console import Console

    from tourney.files.locks import sole_writer
    from tourney.files.run_names import fresh_name
    from tourney.jobs.comparison import MOST_PAIRS, BotComparison, duel_settings, read_comparison
    from tourney.jobs.packed_tournament import pack
    from tourney.jobs.pools import PoolOptions
    from tourney.jobs.sequential_test import SequentialTest
    from tourney.supervisor.settings import load_settings
    from tourney.terminal.progress_bar import job_progress
    from tourney.terminal.results.duels import print_comparison
    from tourney.terminal.stopping import until_stopped
    from tourney.terminal.text import say

    require_within("margin", margin, 0.01, 0.4)
    require_within("error-rate", error_rate, 1e-6, 0.25)
    require_within("most-pairs", most_pairs, 1, MOST_PAIRS)
    pool, path, console = PoolOptions(jobs, scheduler), out or fresh_name(".json"), Console(stderr=json)
    if (kept := read_comparison(path)) and seed is None:
        seed = kept.settings["seed"]
    duel, b_first = duel_settings(a, b)
    settings, folder = load_settings(None, duel | {"maps": maps, "minutes": minutes, "seed": seed})
    packed = pack(settings, folder, for_a_cluster=bool(scheduler))

    def work() -> None:
        with sole_writer(path):
            test = SequentialTest(margin, error_rate)
            comparison = BotComparison(packed, b_first, test, most_pairs, path, keep_duels)
            if not comparison.finished:
                with pool.open(lambda note: say(console, note)) as workers, job_progress(console) as show:
                    comparison.play(workers, show)
        asked = {"a": a, "b": b, "margin": margin, "error_rate": error_rate, "seed": settings.seed, "file": str(path)}
        print_comparison(comparison, asked, console, json)

    return until_stopped(work, console, f"To go on, repeat the command with --out {path}")
