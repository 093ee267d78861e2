"""Compares the conduct judge with the neural gas on fresh rehearsals. These are synthetic stand-ins, not people.

    python -m benchmarks.studies.conduct_judging FOLDER [held-out | shipped | cues | gas | newcomers | refit | cost]...

It plays the tournaments that FOLDER does not hold yet. No setting was chosen on their seeds.
"""

import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import attrs
import numpy as np
from rich.console import Console

from judging.conduct.comparison import Forecasts, JudgeComparison, PairedForecasts
from judging.conduct.cues import FAMILIES, marks
from judging.conduct.fitting import IGNORED, Fitter
from judging.conduct.model import CONFIDENCE, ConductModel, verdicts_at
from judging.neural_gas.evaluation import HeldOutTrial
from judging.neural_gas.gas import GasUpdate, train_gas
from judging.neural_gas.library import LONGEST_LOG, UPDATE, Library
from judging.neural_gas.nearest import K, KnownGases, Search, vote_share
from judging.votes import Kind
from tourney.arena.maps.catalogue import ROTATION
from tourney.record.judges import read_judge
from tourney.record.known_players import ENCODING, add_logs, logs_of_tournament, read_library
from tourney.terminal.results.judges import print_contests

SIZES = 10, 25, 50, 100
LINEUPS = {
    "default": (range(5001, 5016), "ice:library={empty},falcon,hunter,advanced"),
    "newcomers": (range(6001, 6007), "mirror,mirror,understudy,understudy"),
}


@cache
def rehearsals(folder, lineup):
    """Their library is FOLDER/lineup, which `tourney judge eval` can read."""
    seeds, bots = LINEUPS[lineup]
    (folder / "empty").mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        if not (path := folder / f"{seed}.db").exists():
            maps = ",".join(ROTATION[(2 * seed + number) % len(ROTATION)] for number in range(2))
            flags = "--bots", bots.format(empty=folder / "empty"), "--rounds", 2, "--minutes", 5, "--maps", maps
            command = sys.executable, "-m", "tourney", "run", *flags, "--seed", seed, "--out", path
            subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
            add_logs(folder / lineup, logs_of_tournament(path), path.name)
    return read_library(folder / lineup, starter=False)


def names(library):
    return {log.identity: "stand-ins" if log.kind is Kind.STAND_IN else log.player for log in library.logs}


def error(forecasts):
    return f"{1 - forecasts.verdicts(0).balanced_accuracy():6.1%}"


def tally(probabilities, confidence):
    return "/".join(map(str, np.bincount(verdicts_at(probabilities, confidence) + 1, minlength=3)))


def as_shipped(folder, library, size):
    """The shipped model, and the gas with every shipped log, on the first `size` samples or all that there are."""
    model, known = ConductModel.from_json(read_judge()), KnownGases.of(read_library(folder / "empty", conduct=True))
    logs = [log for log in library.logs if len(log.readings) >= size or size == LONGEST_LOG]
    near = [Search(known, library.gas(log, UPDATE, size), K).advance().nearest() for log in logs]
    gas = [vote_share(known.human[each], known.human) for each in near]
    conduct = [model.probability(marks(log.sightings)[:size]) for log in logs]
    truth = [log.identity for log in logs], np.array([log.kind is Kind.STAND_IN for log in logs])
    return PairedForecasts(Forecasts(*truth, np.array(gas)), Forecasts(*truth, np.array(conduct)))


def held_out(folder):
    """Each judge learns from the fresh rehearsals' other players, as in `tourney judge eval`"""
    library = rehearsals(folder, "default")
    comparison = JudgeComparison(library)
    print_contests({size: comparison.at(size) for size in SIZES}, names(library), Console())


def shipped(folder):
    """The shipped judges, which know these programs but not these stand-ins"""
    library = rehearsals(folder, "default")
    print_contests({size: as_shipped(folder, library, size) for size in SIZES}, names(library), Console())


def cues(folder):
    """Conduct's held-out error with no abstention, on 10 and on 25 samples, by the cues that it may use"""
    library = rehearsals(folder, "default")
    trials = {"as shipped": IGNORED, "with the weapon": (), "without aim and strafing": {*IGNORED, "aim", "strafing"}}
    trials |= {f"{family} alone": set(FAMILIES) - {family} for family in FAMILIES}
    for name, ignored in trials.items():
        fitter = Fitter.of(library, ignored)
        models = {fold: fitter.model(without=fold) for fold in set(fitter.folds)}
        logs = list(zip(fitter.marks, fitter.folds, strict=True))
        said = [np.array([models[fold].probability(log[:size]) for log, fold in logs]) for size in SIZES[:2]]
        print(f"  {name:26}", *(error(Forecasts(library.players(), np.array(library.labels()), p)) for p in said))


def gas(folder):
    """The gas's held-out error on 10, 25 and 50 samples, if its known logs are cut to the same size"""
    library = rehearsals(folder, "default")
    truth = library.players(), np.array(library.labels())
    for update in (GasUpdate.COTTRELL, GasUpdate.NORMALISED):
        errors = []
        for size in SIZES[:3]:
            cut = [attrs.evolve(log, readings=log.readings[:size]) for log in library.logs]
            cut = [attrs.evolve(log, gas=train_gas(ENCODING.points(log.readings), update)) for log in cut]
            shares = HeldOutTrial(Library(cut, ENCODING)).vote_shares(range(len(cut)), size)
            errors.append(error(Forecasts(*truth, shares)))
        print(f"  {update:12}", *errors)


def newcomers(folder):
    """Programs that the shipped judges have never seen: how often each judge said bot / abstained / said human"""
    library = rehearsals(folder, "newcomers")
    shown = names(library)
    for size in (25, LONGEST_LOG):
        contest = as_shipped(folder, library, size)
        owners = np.array([shown[player] for player in contest.gas.players])
        print(f"  On {size} samples at most. Brier {contest.conduct.brier():.3f}, the gas's {contest.gas.brier():.3f}")
        for name in sorted(set(owners)):
            by_gas, by_conduct = (each.probabilities[owners == name] for each in (contest.gas, contest.conduct))
            told = tally(by_gas, 0.5), tally(by_conduct, CONFIDENCE)
            print(f"    {name:42} gas {told[0]:9} conduct {told[1]:9} mean probability {by_conduct.mean():.2f}")
    print("  Held out whole, when the judges know the other newcomer and the default lineup")
    both = Library([*rehearsals(folder, "default").logs, *library.logs], ENCODING)
    print_contests({25: JudgeComparison(both).at(25)}, names(both), Console())


def refit(folder):
    """Fitted again with half of the newcomers' rehearsals: said bot / abstained / said human in the other half"""
    rehearsals(folder, "newcomers")
    files = [logs_of_tournament(folder / f"{seed}.db") for seed in LINEUPS["newcomers"][0]]
    learned, asked = ([log for logs in half for log in logs] for half in (files[:3], files[3:]))
    model = Fitter.of(Library([*read_library(folder / "empty", conduct=True).logs, *learned], ENCODING)).model()
    shown = names(Library(asked, ENCODING))
    for name in sorted(set(shown.values())):
        said = np.array([model.probability(marks(log.sightings)) for log in asked if shown[log.identity] == name])
        print(f"  {name:42} {tally(said, CONFIDENCE)}")


def cost(folder):
    """Processor time for a new opinion on a log of the greatest length"""
    model = ConductModel.from_json(read_judge())
    longest = max(rehearsals(folder, "default").logs, key=lambda log: len(log.readings))
    start = time.process_time()
    for _ in range(500):
        model.probability(marks(longest.sightings))
    print(f"  {(time.process_time() - start) / 500 * 1000:.2f} ms for {len(longest.readings)} samples")


PARTS = {part.__name__.replace("_", "-"): part for part in (held_out, shipped, cues, gas, newcomers, refit, cost)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - PARTS.keys():
        sys.exit(__doc__)
    for part in sys.argv[2:] or PARTS:
        print(f"\n{PARTS[part].__doc__}")
        PARTS[part](Path(sys.argv[1]).resolve())
