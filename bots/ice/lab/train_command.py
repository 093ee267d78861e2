"""Runs `tourney ice train`."""

import itertools
import math
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table

from judging.standings import Share
from tourney.arena.maps.catalogue import ROTATION
from tourney.arena.warm_up import warm_up
from tourney.errors import InputError
from tourney.files.versioned_json import check_writable
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.plurals import count
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.progress_bar import Show, job_progress
from tourney.terminal.text import plain, say

from ..model import IceModel, read_model, write_model
from ..network import NeatNetwork
from ..weapons import WEAPONS
from .tactic_log import LoggedRound, TacticLog, read_log
from .training import Accuracy, Rows, VersusMajority, compare, split_rounds, train_hierarchy, versus_majority
from .training_settings import TrainingSettings
from .weapon_trials import WeaponReport, train_weapons

_DOUBTS = {
    VersusMajority.NO_BETTER: (
        "Its tactics are no better than guessing the majority class. Teach more, or train for longer."
    ),
    VersusMajority.TOO_FEW: "There are too few held-out choices to tell its tactics from guessing. Teach more rounds.",
}
_WEAPONS_DOUBT = "Its weapon network is no better than guessing. Give more --trial-minutes, or --keep-weapons."


def run_training(paths: Sequence[Path], out: Path, training: TrainingSettings) -> None:
    logs = _read_logs(paths)
    rounds, held_out = split_rounds([each for log in logs for each in log.rounds], training.seed)
    check_writable(out)
    console, rows = Console(), Rows.of(rounds)
    teachers = tuple(dict.fromkeys(log.teacher for log in logs))
    say(console, f"Learning from {_size(rounds)}, taught by {' and '.join(teachers)}.")
    with job_progress(console) as show:
        step = _stepper(show, "Evolving the tactics", 3 * training.generations)
        hierarchy = train_hierarchy(rows, training.seed, training.generations, training.population, step)
    if held_out:
        say(console, f"Agreement with the teacher on held-out rounds ({_size(held_out)}):", "bold")
        _print_accuracies(compare(hierarchy, rows, Rows.of(held_out)), console)
    else:
        say(console, "With one round, none can be held out, so the accuracy is unknown.", "yellow")
    doubts = [_DOUBTS.get(versus_majority(hierarchy, rows, Rows.of(held_out)) if held_out else VersusMajority.TOO_FEW)]
    if training.keep_weapons:
        weapons = read_model(None).weapons
    else:
        weapons, report = _evolve_weapons(training, console)
        doubts.append(_WEAPONS_DOUBT if report.error >= report.error_of_means else None)
    synthetic = any(log.synthetic for log in logs)
    write_model(out, IceModel(teachers, synthetic, training.seed, hierarchy, weapons))
    say(console, f"Seed {training.seed}. Wrote {out}{', a model of a synthetic teacher' * synthetic}.")
    for doubt in filter(None, doubts):
        say(console, doubt, "yellow")
    if not any(doubts):
        say(console, f"Play it:  tourney run --bots ice:model={out},hunter")


def _read_logs(paths: Sequence[Path]) -> list[TacticLog]:
    if not paths:
        raise InputError("name a tactic log to train on. `tourney ice teach` makes one")
    logs, found_in = [read_log(path) for path in paths], dict[bytes, Path]()
    for path, log in zip(paths, logs, strict=True):
        if not log.rounds:
            raise InputError(f"{path} is empty: it has no rows")
        for each in log.rounds:
            # A held-out round must not also be trained on.
            if (key := each.features.tobytes()) in found_in:
                raise InputError(f"{path} repeats a round of {found_in[key]}: give each round once")
            found_in[key] = path
    return logs


def _evolve_weapons(training: TrainingSettings, console: Console) -> tuple[NeatNetwork, WeaponReport]:
    warm_up(lambda note: say(console, note))
    generations, seconds = math.ceil(training.generations / 5), training.trial_minutes * 60 * GAME_SECONDS_PER_SECOND
    with job_progress(console) as show:
        on_map = _stepper(show, "Trying the weapons", len(ROTATION))
        on_generation = _stepper(show, "Evolving the weapon network", len(WEAPONS) * generations)
        show("Trying the weapons", 0, len(ROTATION))
        network, report = train_weapons(training.seed, seconds, generations, training.population, on_map, on_generation)
    say(console, f"Weapons: learned from {report.bursts:,} bursts, and tested on {report.held_out:,} on another map.")
    say(console, f"RMS error {report.error:.1f} damage, against {report.error_of_means:.1f} for each weapon's mean.")
    return network, report


def _stepper(show: Show, task: str, steps: int) -> Callable[[], None]:
    done = itertools.count(1)
    return lambda: show(task, next(done), steps)


def _size(rounds: Sequence[LoggedRound]) -> str:
    return f"{count(sum(len(each.tactics) for each in rounds), 'row')} in {count(len(rounds), 'round')}"


def _print_accuracies(accuracies: dict[str, Accuracy], console: Console) -> None:
    def cell(share: Share | None) -> str:
        return f"{share.value:6.1%}  {share.count}/{share.of}" if share else "     -"

    table = Table("Guess", "All rows", "Where the tactic changes", box=None, pad_edge=False)
    for name, accuracy in accuracies.items():
        table.add_row(*(plain(console, text) for text in (name, cell(accuracy.overall), cell(accuracy.at_changes))))
    print_table(console, table)
