"""The work of `tourney falcon experiment`: plays the studies, and prints and draws what they show."""

import json
from collections.abc import Sequence
from pathlib import Path

import attrs
from rich import box
from rich.console import Console
from rich.table import Table

from tourney.errors import InputError
from tourney.files.locks import sole_writer
from tourney.jobs.pools import PoolOptions
from tourney.jobs.saved_results import other_code_note
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.progress_bar import job_progress
from tourney.terminal.text import say

from .conditions import GOAL_SCORE
from .estimates import FEWEST_RUNS
from .figures import draw, write_trials
from .findings import FAR, NEAR, Findings, summarise
from .runs import Design
from .scheduler import RunScheduler
from .studies import Study


def run_studies(
    studies: Sequence[Study],
    design: Design,
    runs: int,
    folder: Path,
    pool_options: PoolOptions,
    console: Console,
    as_json: bool,
) -> None:
    """Plays the runs that `folder` lacks, and then reports each study."""
    with sole_writer(folder, is_folder=True):
        scheduler = RunScheduler(design, (arm for study in studies for arm in study.arms.values()), runs, folder)
        if not scheduler.finished:
            with pool_options.open(lambda note: say(console, note)) as workers, job_progress(console) as show:
                scheduler.play(workers, show)
        found = [_report(study, scheduler, design, folder, None if as_json else console) for study in studies]
    for note in other_code_note(scheduler.codes, "runs"):
        say(console, note, "yellow")
    if as_json:
        whole = {"seed": design.seed, "goal": design.goal, "studies": [attrs.asdict(each) for each in found]}
        print(json.dumps(whole, indent=2, allow_nan=False))


def _report(study: Study, scheduler: RunScheduler, design: Design, folder: Path, console: Console | None) -> Findings:
    runs = {label: scheduler.runs_of(condition) for label, condition in study.arms.items()}
    findings = summarise(study, runs, design.goal)
    maps = dict.fromkeys(f"{design.maps[arm.map].name} for {arm.map.title()}" for arm in study.arms.values())
    intervals = "with 95% intervals" if findings.runs >= FEWEST_RUNS else "too few for intervals"
    caption = f"{findings.runs} runs, {intervals}. tourney's arena, {' and '.join(maps)}."
    if design.trials or design.goal != GOAL_SCORE:
        caption += " Not the paper's trials."
    # The name includes the number of runs, so that a figure replaces only an identical one.
    stem = folder / f"figure-{study.figure}-{study.name}-{findings.runs}-runs"
    try:
        draw(study, runs, caption, stem)
        write_trials(runs, stem.with_suffix(".csv"))
    except OSError as error:
        raise InputError(f"cannot write {error.filename or stem}: {error.strerror}") from error
    if console:
        console.line()
        say(console, study.title, "bold")
        say(console, caption)
        _print(findings, console)
        say(console, f"Figure {study.figure}: {stem}.png, .svg and .csv")
    return findings


def _print(findings: Findings, console: Console) -> None:
    table = _table("Score difference", "First trial", "Last five", "Best")
    networks = _table("At the end", "Decisions from rules", "Behaviour rules", "Weapon rules")
    for arm in findings.arms:
        table.add_row(arm.label, arm.first_trial.written(), arm.last_five.written(), f"{arm.best_trial:+.1f}")
        rules = (f"{each.mean:.0f}" for each in (arm.behaviour_rules, arm.weapon_rules))
        networks.add_row(arm.label, f"{arm.from_rules.mean:.2%}", *rules)
    print_table(console, table)
    print_table(console, networks)
    table = _table("Welch's test", "Over", "Difference", "p (Holm)")
    for test in findings.tests:
        p = "too few" if test.p_holm is None else f"{test.p_holm:.2g}"
        table.add_row(f"{test.one} - {test.other}", test.span.removesuffix(" trials"), test.difference.written(), p)
    print_table(console, table)
    for arm in findings.arms:
        for distance, weapons in ((NEAR, arm.near_weapons), (FAR, arm.far_weapons)):
            if weapons and findings.study == "weapons":
                counts = ", ".join(f"{name} {count}" for name, count in weapons.items())
                say(console, f"Runs that choose each weapon at a distance of {distance}: {counts}")
        if arm.timed_out:
            say(console, f"{arm.label}: {arm.timed_out} trials ended at the time limit, and count as they stood")


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in others:
        table.add_column(heading, justify="right")
    return table
