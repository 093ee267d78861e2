"""Checks contrasts and their plans against synthetic judges, for docs/results/statistical-checks.md.

python -m benchmarks.studies.contrasts [coverage] [two-rounds] [power] [clips] [--trials 1000] [--seed 2026]

The constants in judging/stats/total_variance.py were chosen on seeds 1 and 2.
"""

from bisect import bisect_left
from zlib import crc32

import attrs
import numpy as np

from benchmarks.studies.coverage import heading, row, run
from judging.stats.agreement import agreement
from judging.stats.panel import assess
from judging.stats.results import Verdict
from judging.stats.study_planning import equivalence_power, half_width
from tests.support.contrast_studies import (
    WORLDS,
    Design,
    Population,
    apart,
    as_planned,
    coverage,
    found_power,
    piloted,
    planned_power,
)

DESIGNS = {
    "Play: 4 judges, 6 rounds, 3 bots": Design("play", 4, 3, 6),
    "Play: 16 judges, 10 rounds, 6 bots": Design("play", 16, 6, 10),
    "One clip: 20 people, 8 clips, 3 rounds, 2 bots": Design("single", 20, 2, 3, each=8, shared_by=4, humans=2),
    "One clip: 200 people, 16 clips, 8 rounds, 4 bots": Design("single", 200, 4, 8, each=16, shared_by=5),
    "Two clips: 24 people, 6 pairs, 4 rounds, 2 bots": Design("pair", 24, 2, 4, each=6, shared_by=4),
    "Two clips: 150 people, 10 pairs, 10 rounds, 5 bots": Design("pair", 150, 5, 10, each=10, shared_by=3),
}


def generator(seed: int, *case: str) -> np.random.Generator:
    return np.random.default_rng([seed, *(crc32(name.encode()) for name in case)])


def study_coverage(trials: int, seed: int, designs: dict[str, Design] = DESIGNS) -> None:
    """In half of the studies the bots are equal, and in the other half they range from about 20 to 60%."""
    heading("Design", "World", "All intervals held", "Each held", "Equal bots called different")
    for name, design in designs.items():
        found = []
        for world in WORLDS:
            rng = generator(seed, name, world)
            equal, unequal = (
                coverage(Population(WORLDS[world], design, signals, rng), trials // 2)
                for signals in (np.full(design.bots, -0.2), np.linspace(-0.9, 0.2, design.bots))
            )
            found.append([*np.mean([equal, unequal], axis=0), 1 - equal[0]])
            row(name, world, *(f"{share:.1%}" for share in found[-1]))
        row(name, "all", *(f"{share:.1%}" for share in np.mean(found, axis=0)))


def study_two_rounds(trials: int, seed: int) -> None:
    design = Design("single", 60, 2, 2, each=8, shared_by=4, humans=2)
    study_coverage(trials, seed, {"One clip: 60 people, 8 clips, 2 rounds, 2 bots": design})


def study_power(trials: int, seed: int) -> None:
    """Takes bots that differ by enough for a power near 80 or 50%, plans from a large pilot of them, and runs that."""
    heading("Design", "World", "Difference", "Planned", "Found")
    for name, design in DESIGNS.items():
        for world, aim in (("logistic", 0.8), ("rounds", 0.8), ("odd", 0.8), ("quirky", 0.5)):
            rng = generator(seed, name, world, "power")
            assumed = piloted(WORLDS[world], design, np.zeros(design.bots), rng)
            difference = bisect_left(range(700), aim, key=lambda d: planned_power(design, assumed, d / 1000)) / 1000
            bots = apart(WORLDS[world], design, difference, rng)
            assumed = piloted(WORLDS[world], design, bots.signals[: design.bots], rng)
            planned, found = planned_power(design, assumed, difference), found_power(bots, trials // 2)
            row(name, world, f"{difference * 100:.1f}", f"{planned:.1%}", f"{found:.1%}")


def study_clips(trials: int, seed: int) -> None:
    """The other figures of a study, for bots that are level with the humans."""
    heading("Design", "World", "Humanness held", "Alpha held", "Planned ±", "Median ±", "Equivalent, planned 80%")
    for name, design in DESIGNS.items():
        for world in ("logistic", "rounds", "odd") if design.task != "play" else ():
            rng = generator(seed, name, world, "clips")
            plan = as_planned(design), piloted(WORLDS[world], design, np.zeros(design.bots), rng), design.judges
            margin = bisect_left(range(1000), 0.8, key=lambda m: equivalence_power(*plan, m / 1000)) / 1000
            level = Population(attrs.evolve(WORLDS[world], lost=0), design, np.zeros(design.bots), rng, humans=[0.0])
            large = attrs.evolve(design, judges=20_000, rounds=1000)
            alpha = agreement(Population(WORLDS[world], large, np.zeros(design.bots), rng, humans=[0.0]).study()).alpha
            panels = [
                assess(level.study(), level.kinds, margin, viewers=True, paired=design.task == "pair")
                for _ in range(trials // 5)
            ]
            bots = [(bot, true) for panel in panels for bot, true in zip(panel.players, level.truth, strict=False)]
            row(
                name,
                world,
                f"{np.mean([bot.humanness.low <= true <= bot.humanness.high for bot, true in bots]):.1%}",
                f"{np.mean([panel.agreement.low <= alpha <= panel.agreement.high for panel in panels]):.1%}",
                f"{half_width(*plan) * 100:.1f}",
                f"{np.median([bot.humanness.high - bot.humanness.low for bot, _ in bots]) * 50:.1f}",
                f"{np.mean([bot.verdict is Verdict.EQUIVALENT for bot, _ in bots]):.0%}",
            )


STUDIES = {"coverage": study_coverage, "two-rounds": study_two_rounds, "power": study_power, "clips": study_clips}

if __name__ == "__main__":
    run(STUDIES, __doc__, trials=1000, seed=2026)
