"""Checks the statistics against synthetic judges whose truth is known, for docs/results/statistical-checks.md.

python -m benchmarks.studies.coverage [intervals] [verdicts] [plan] [skill] [--trials 500] [--seed 2014]

The priors were chosen on seeds 1 and 2. The rule for equivalence was chosen after seed 2014, so check it on another.
"""

import argparse
from collections import Counter
from collections.abc import Callable

import numpy as np

from judging.stats.panel import assess
from judging.stats.planning import Habits, habits, half_width, provable_margin
from judging.stats.results import Verdict
from judging.stats.skill import skills
from judging.votes import Kind
from tests.support.panels import WORLDS, coverage, simulate, verdicts

SIZES = ((4, 25), (4, 150), (12, 25), (12, 150))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def study_intervals(trials: int, seed: int) -> None:
    found = {
        name: [coverage(world, judges, votes, trials, [seed, number, judges, votes]) for judges, votes in SIZES]
        for number, (name, world) in enumerate(WORLDS.items())
    }
    sizes = [f"{judges} judges, {votes} votes" for judges, votes in SIZES]
    for figure in ("raw", "adjusted", "gap", "wilson"):
        heading(figure, *sizes)
        for name, results in found.items():
            row(name, *(f"{result[figure].covered:.1%} ({result[figure].width:.2f})" for result in results))
    heading("error in points, raw → adjusted", *sizes)
    for name, results in found.items():
        row(name, *(f"{r['raw'].error * 100:.1f} → {r['adjusted'].error * 100:.1f}" for r in results))


def study_one_round(trials: int, seed: int) -> None:
    heading("One round", *(f"{judges} judges" for judges in (4, 12, 32)))
    for number, name in enumerate(("mixed", "quirky", "alike")):
        found = (coverage(WORLDS[name], n, 0.75 * n, trials, [seed, number, n]) for n in (4, 12, 32))
        row(name, *(f"{result['raw'].covered:.1%}" for result in found))


def study_verdicts(trials: int, seed: int) -> None:
    heading("World", "Judges", "Votes", "Margin", "Falsely equivalent", "Falsely distinguishable", "Rightly equivalent")
    for number, name in enumerate(("biased", "mixed", "quirky", "uneven")):
        for judges, votes, margin in ((4, 25, 0.3), (4, 400, 0.2), (12, 150, 0.2), (12, 1000, 0.1)):
            below, above, level = (
                verdicts(WORLDS[name], judges, votes, trials // 2, [seed, number, votes, side], gap, margin)
                for side, gap in enumerate((margin, -margin, 0))
            )
            falsely = f"{below[Verdict.EQUIVALENT]:.1%} / {above[Verdict.EQUIVALENT]:.1%}"
            row(
                name,
                judges,
                votes,
                margin,
                falsely,
                f"{level[Verdict.DISTINGUISHABLE]:.1%}",
                f"{level[Verdict.EQUIVALENT]:.0%}",
            )


def study_plan(trials: int, seed: int) -> None:
    """Plans from one large pilot, then plays what was planned."""
    rng, world = np.random.default_rng(seed), WORLDS["mixed"]
    pilot = habits(*simulate(world, 100, 1500, rng, gap=0)[:2])
    heading("Judges", "Rounds", "Planned precision", "Median reached", "Planned margin", "Found equivalent")
    for judges, rounds in ((4, 6), (4, 30), (12, 6), (24, 12)):
        assumed = Habits(0.75, 0.75 * (judges - 1), 6, pilot.leaning, pilot.sensitivity, pilot.quirk, pilot.showing)
        margin = provable_margin(assumed, judges, rounds)
        tables = (simulate(world, judges, 0.75 * judges * rounds, rng, gap=0)[:2] for _ in range(trials))
        bots = [player for table in tables for player in assess(*table, margin).players if player.gap]
        reached = np.median([(bot.humanness.high - bot.humanness.low) / 2 for bot in bots])
        equivalent = np.mean([bot.verdict is Verdict.EQUIVALENT for bot in bots])
        points = (f"±{half * 100:.1f}" for half in (half_width(assumed, judges, rounds), reached, margin))
        row(judges, rounds, *points, f"{equivalent:.0%}")


def study_skill(trials: int, seed: int) -> None:
    rng, kinds = np.random.default_rng(seed), dict.fromkeys(map(str, range(10)), Kind.BOT)
    heading("Rounds", "Form, in points", "Covered")
    for rounds, form in ((1, 0), (6, 0), (6, 60)):
        covered = []
        for _ in range(trials):
            truth, played = rng.normal(0, 100, 10), []
            for today in truth + rng.normal(0, form, (rounds, 10)):
                a, b = rng.integers(10, size=(2, 400))
                wins = rng.random(400) < 1 / (1 + 10 ** ((today[b] - today[a]) / 400))
                pairs = zip(np.where(wins, a, b)[a != b], np.where(wins, b, a)[a != b], strict=True)
                played.append(Counter((str(killer), str(victim)) for killer, victim in pairs))
            aims = zip(skills(played, kinds), 1500 + truth - truth.mean(), strict=True)
            covered += [player.rating.low <= aim <= player.rating.high for player, aim in aims]
        row(rounds, form, f"{np.mean(covered):.1%}")


STUDIES = {
    "intervals": study_intervals,
    "one-round": study_one_round,
    "verdicts": study_verdicts,
    "plan": study_plan,
    "skill": study_skill,
}


def run(studies: dict[str, Callable[[int, int], None]], description: str, trials: int, seed: int) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("studies", nargs="*", default=list(studies))
    parser.add_argument("--trials", type=int, default=trials)
    parser.add_argument("--seed", type=int, default=seed)
    options = parser.parse_args()
    for study in options.studies:
        studies[study](options.trials, options.seed)


if __name__ == "__main__":
    run(STUDIES, __doc__, trials=500, seed=2014)
