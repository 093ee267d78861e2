"""Tests each claim of the FALCONBot paper against runs of `tourney falcon experiment`.

python -m benchmarks.studies.falcon_claims FOLDER [--play] [--jobs N] [--docs]

With --play it first plays the runs of PLAN that the folder lacks.
With --docs it rewrites the table and the figures of docs/results/falcon-replication.md.
"""

import argparse
import itertools
import re
import shutil
import tempfile
from pathlib import Path

import numpy as np
from rich.console import Console
from scipy import stats

from tests.support.paths import DOCS
from tourney.arena.maps.catalogue import load_map
from tourney.files.locks import sole_writer
from tourney.jobs.pools import PoolOptions
from tourney.terminal.progress_bar import job_progress
from tourney_bots.falcon.lab import conditions as c
from tourney_bots.falcon.lab.estimates import MeanEstimate, difference_of, mean_of
from tourney_bots.falcon.lab.figures import draw
from tourney_bots.falcon.lab.findings import FAR, NEAR, favourites
from tourney_bots.falcon.lab.runs import LATE, Design, read_run, run_path
from tourney_bots.falcon.lab.scheduler import RunScheduler
from tourney_bots.falcon.lab.studies import STUDIES

HOLDS, FAILS, UNDECIDED = "holds", "**does not hold**", "undecided"
LEVEL = 3  # frags in a trial to 25
SEED = 2027  # no reading was chosen on it
# How many runs each condition gets. Those whose claims a first look left undecided get the most.
PLAN = [
    (32, [c.DEFAULT, c.BIG_RATES]),
    (28, [c.FUZZY_9, c.FUZZY_5, c.MEDIUM_RATES]),
    (20, [c.FUZZY_7, c.VIGILANCE_7, c.LEARNED_WEAPONS, c.TRANSFER]),
    (12, [c.HUNTER_SPIRIT]),
    (10, [c.VIGILANCE_9]),
    (5, [c.EXPERT_WEAPONS, c.ADVANCED_SPIRIT]),
]
WITHOUT_A_CLAIM = 5, [c.HUNTER_IDOMA]


def above(bound):
    return lambda found: HOLDS if found.low > bound else FAILS if found.high < bound else UNDECIDED


def below(bound):
    return lambda found: HOLDS if found.high < bound else FAILS if found.low > bound else UNDECIDED


def beats(found):
    """It also fails if the two are level at best. Otherwise two equal conditions could never decide it."""
    return HOLDS if found.low > 0 else FAILS if found.high < LEVEL else UNDECIDED


def near(figure, within=LEVEL):
    def verdict(found):
        if figure - within <= found.low and found.high <= figure + within:
            return HOLDS
        return UNDECIDED if found.low <= figure <= found.high else FAILS

    return verdict


def first(runs):
    return [run.margins[0] for run in runs]


def late(runs):
    return [np.mean(run.margins[-LATE:]) for run in runs]


def throughout(runs):
    """The paper's section V-E compares all 30 trials, as its critical F of 4 shows."""
    return [np.mean(run.margins) for run in runs]


def best(runs):
    """At the trial where the mean curve is highest."""
    curves = np.array([run.margins for run in runs])
    return curves[:, curves.mean(axis=0).argmax()]


def rules(runs):
    return [run.knowledge.trials[-1].behaviour_rules for run in runs]


def from_rules(runs):
    return [100 * np.mean([trial.from_rules for trial in run.knowledge.trials[-LATE:]]) for run in runs]


# The claim; what is measured; of which condition, or of which less which; and the rule for the verdict.
CLAIMS = [
    ("Combinatorial operations reach +6.9 at their best", best, [c.DEFAULT], near(6.9)),
    ("Fuzzy ART at ρ¹ 0.9 reaches +1.05 at its best", best, [c.FUZZY_9], near(1.05)),
    ("Fuzzy ART at ρ¹ 0.7 reaches 0 at its best", best, [c.FUZZY_7], near(0)),
    ("Fuzzy ART at ρ¹ 0.5 fails: it ends below 0", late, [c.FUZZY_5], below(0)),
    ("Combinatorial beats fuzzy ART at 0.9", late, [c.DEFAULT, c.FUZZY_9], beats),
    ("Combinatorial beats fuzzy ART at 0.7", late, [c.DEFAULT, c.FUZZY_7], beats),
    ("Combinatorial beats fuzzy ART at 0.5", late, [c.DEFAULT, c.FUZZY_5], beats),
    ("Nearly 100% of the last decisions come from rules (over 99%)", from_rules, [c.DEFAULT], above(99)),
    ("A good run has 133 rules (within a fifth)", rules, [c.DEFAULT], near(133, 27)),
    ("Under 106 rules at ρ¹ 0.7", rules, [c.VIGILANCE_7], below(106)),
    ("Over 200 rules at ρ¹ 0.9", rules, [c.VIGILANCE_9], above(200)),
    ("Vigilance 0.8 beats 0.7", late, [c.DEFAULT, c.VIGILANCE_7], beats),
    ("Vigilance 0.8 beats 0.9", late, [c.DEFAULT, c.VIGILANCE_9], beats),
    ("Small learning rates are level with medium", late, [c.DEFAULT, c.MEDIUM_RATES], near(0)),
    ("Small learning rates beat big", late, [c.DEFAULT, c.BIG_RATES], beats),
    ("Medium learning rates beat big", late, [c.MEDIUM_RATES, c.BIG_RATES], beats),
    ("The expert's weapons give +8.5", throughout, [c.EXPERT_WEAPONS], near(8.5)),
    ("Learned weapon choice is level with the expert's", throughout, [c.LEARNED_WEAPONS, c.EXPERT_WEAPONS], near(0)),
    ("Most runs choose the flak cannon near", (NEAR, "flak cannon"), [c.LEARNED_WEAPONS], above(50)),
    ("Most runs choose the lightning gun far", (FAR, "lightning gun"), [c.LEARNED_WEAPONS], above(50)),
    ("On Spirit it does better against hunter than advanced", late, [c.HUNTER_SPIRIT, c.ADVANCED_SPIRIT], beats),
    ("With transfer, the first trial is above +7", first, [c.TRANSFER], above(7)),
    ("From nothing, the first trial is below 0", first, [c.HUNTER_SPIRIT], below(0)),
    ("Transfer raises the first trial", first, [c.TRANSFER, c.HUNTER_SPIRIT], beats),
    ("15 trials with transfer are level with 45 without", late, [c.TRANSFER, c.HUNTER_SPIRIT], near(0)),
]

# Shown beside a claim that fails.
MORE_INPUTS = "Our [two nearby inputs](#what-the-inputs-mean) double the rules."
LITTLE_WEAR = "Our rewards [wear down little](#why-fuzzy-art-does-not-fail)."
MISSES_IGNORED = "A miss makes a new rule, so most weapons have a best rule above 0.9."
LIKELY_CAUSES = {
    "Fuzzy ART at ρ¹ 0.9 reaches +1.05 at its best": LITTLE_WEAR,
    "Fuzzy ART at ρ¹ 0.7 reaches 0 at its best": LITTLE_WEAR,
    "A good run has 133 rules (within a fifth)": MORE_INPUTS,
    "Under 106 rules at ρ¹ 0.7": MORE_INPUTS,
    "Vigilance 0.8 beats 0.9": "A trial has thousands of decisions, which is enough to train the extra rules.",
    "The expert's weapons give +8.5": "It rests on one set of behaviour rules, and ours are stronger.",
    "Most runs choose the flak cannon near": MISSES_IGNORED,
    "Most runs choose the lightning gun far": MISSES_IGNORED,
    "With transfer, the first trial is above +7": "Our `hunter` [may aim better](#transfer-and-hunters-skill).",
}


def play(folder, jobs):
    """A few runs of every condition come first, so that a study that is stopped has something for each claim."""
    design = Design({"idoma": load_map("DM-Warren"), "spirit": load_map("DM-Hollow")}, SEED, c.GOAL_SCORE)
    stages = [(min(runs, most), conditions) for most in (5, 12, 16, 20, 24, 28, 32) for runs, conditions in PLAN]
    with (
        sole_writer(folder, is_folder=True),
        PoolOptions(jobs, None).open(print) as workers,
        job_progress(Console(stderr=True)) as show,
    ):
        for runs, conditions in [*stages, WITHOUT_A_CLAIM]:
            RunScheduler(design, conditions, runs, folder).play(workers, show)


def kept(folder, condition):
    """Its runs from the first on, up to any gap."""
    paths = itertools.takewhile(Path.exists, (run_path(folder, condition, number) for number in itertools.count(1)))
    found = [read_run(path) for path in paths]
    if any((settings["goal"], settings["trials"]) != (25, condition.trials) for settings, _ in found):
        raise SystemExit(f"the runs of {condition.name} do not have the paper's trials")
    return [run for _, run in found]


def measured(measure, arms):
    """The estimate, and how it is written."""
    if isinstance(measure, tuple):
        (distance, weapon), (runs,) = measure, arms
        counts = favourites(runs, distance)
        low, high = stats.binomtest(counts.get(weapon, 0), len(runs)).proportion_ci()
        text = f"at {distance}: " + ", ".join(f"{name} {count}" for name, count in counts.items())
        return MeanEstimate(100 * counts.get(weapon, 0) / len(runs), 100 * low, 100 * high), text
    found = mean_of(measure(arms[0])) if len(arms) == 1 else difference_of(*map(measure, arms))[0]
    return found, found.written({rules: ".0f", from_rules: ".2f"}.get(measure, "+.1f")).replace("-", "−")


def table(folder):
    yield "| The paper's claim | Here | Runs | Conclusion, and the likely cause of a failure |"
    yield "|---|---|---|---|"
    for claim, measure, conditions, judge in CLAIMS:
        arms = [kept(folder, condition) for condition in conditions]
        found, text = measured(measure, arms) if min(map(len, arms)) > 1 else (None, "not measured yet")
        counts = " and ".join(str(len(runs)) for runs in arms)
        verdict = UNDECIDED if found is None or found.low is None else judge(found)
        cause = f". {LIKELY_CAUSES[claim]}" if verdict == FAILS and claim in LIKELY_CAUSES else ""
        yield f"| {claim} | {text} | {counts} | {verdict}{cause} |"


def rewrite_docs(folder, rows):
    blocks = [rows]
    for study in STUDIES.values():
        runs = {label: kept(folder, condition) for label, condition in study.arms.items()}
        if (fewest := min(map(len, runs.values()))) > 1:
            most, maps = max(map(len, runs.values())), (each[0].knowledge.trials[0].map for each in runs.values())
            count = f"{fewest} to {most}" if fewest < most else most
            caption = f"{count} runs, with 95% intervals. tourney's arena, {' and '.join(dict.fromkeys(maps))}."
            with tempfile.TemporaryDirectory() as scratch:
                draw(study, runs, caption, Path(scratch, "figure"))
                shutil.copy(Path(scratch, "figure.png"), DOCS / "images" / f"falcon-{study.name}.png")
            blocks.append(f"![{study.title} (the paper's Figure {study.figure})](../images/falcon-{study.name}.png)")
    page = DOCS / "results" / "falcon-replication.md"
    earlier = r"\| The paper's claim .*?\n\n(!\[[^\n]*\n\n)*"
    page.write_text(re.sub(earlier, "\n\n".join([*blocks, ""]), page.read_text("utf-8"), flags=re.S), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--docs", action="store_true")
    parser.add_argument("--play", action="store_true")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    if given.play:
        play(given.folder, given.jobs)
    print(rows := "\n".join(table(given.folder)))
    if given.docs:
        rewrite_docs(given.folder, rows)
