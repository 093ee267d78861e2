"""The work of `tourney run --repeat`."""

from json import dumps
from pathlib import Path

import attrs
from rich.console import Console

from tourney.cli.shared.options import Flags, require_within
from tourney.errors import InputError
from tourney.files.locks import sole_writer
from tourney.files.run_names import fresh_name
from tourney.files.validation import plain_key, read_toml
from tourney.jobs.packed_tournament import pack
from tourney.jobs.pools import PoolOptions
from tourney.jobs.saved_results import other_code_note
from tourney.jobs.series import Series, read_index
from tourney.plurals import count
from tourney.record.analysis.analyse import analyse
from tourney.supervisor.entrants.bot_folders import with_folders_listed
from tourney.supervisor.settings import Settings, load_settings
from tourney.terminal.progress_bar import job_progress
from tourney.terminal.results.statistics import print_analysis
from tourney.terminal.stopping import until_stopped
from tourney.terminal.text import say

MOST_REPEATS = 10_000


def play_series(file: Path | None, flags: Flags, repeats: int | None, pool: PoolOptions, json: bool) -> int:
    if repeats is None:
        raise InputError("scheduler does nothing without repeat")
    require_within("repeat", repeats, 1, MOST_REPEATS)
    settings, folder = load_settings(file, flags)
    settings = with_folders_listed(settings, folder)
    _require_repeatable(settings)
    out, console = settings.out or fresh_name(""), Console(stderr=json)
    has_seed = "seed" in flags or (file and "seed" in map(plain_key, read_toml(file)))
    if (index := read_index(out)) and not has_seed:
        settings = attrs.evolve(settings, seed=index.settings["seed"])
    packed = pack(settings, folder, for_a_cluster=bool(pool.scheduler))

    def work() -> None:
        with sole_writer(out, is_folder=True):
            series = Series(packed, repeats, out)
            if series.missing:
                with pool.open(lambda note: say(console, note)) as workers, job_progress(console) as show:
                    series.play(workers, show)
        analysis = analyse(series.files)
        for note in (*other_code_note(series.index.codes, "tournaments"), *analysis.notes):
            say(console, note)
        if json:
            print(dumps(analysis.results.as_json(), indent=2, allow_nan=False))
        else:
            print_analysis(analysis, console)
        say(
            console,
            f"Seed {settings.seed}. {count(repeats, 'tournament is', 'tournaments are')} pooled, and recorded in {out}",
        )

    return until_stopped(work, console, f"To go on, repeat the command with --out {out}")


def _require_repeatable(settings: Settings) -> None:
    if settings.humans:
        raise InputError("repeat is for bots alone: with people, give more rounds, or score several files together")
    if settings.on_ut2004:
        raise InputError("repeat needs our own arena: a UT2004 server plays one game at a time, and takes no seed")
    if settings.out and settings.out.suffix.lower() == ".db":
        raise InputError(f"with repeat, out is a folder for all the tournament files, not {settings.out}")
