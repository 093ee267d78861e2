"""Draws a study as the paper does, with 95% bands over runs, and writes the numbers behind it."""

import csv
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import attrs
import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..knowledge import TrialResult
from .estimates import mean_of
from .runs import Run
from .studies import Study

Measure = Callable[[TrialResult], float]

_MEASURES: dict[str, tuple[str, Measure]] = {
    "difference": ("Score difference", lambda trial: trial.score - trial.opponent_score),
    "from_rules": ("Decisions from rules (%)", lambda trial: 100 * trial.from_rules),
    "behaviour_rules": ("Behaviour rules", lambda trial: trial.behaviour_rules),
    "weapon_rules": ("Weapon rules", lambda trial: trial.weapon_rules),
}
# Okabe and Ito's colours. The dashes tell them apart in print.
_STYLES = (("#0072B2", "-"), ("#D55E00", "--"), ("#009E73", "-."), ("#CC79A7", ":"))


def draw(study: Study, runs: Mapping[str, Sequence[Run]], caption: str, stem: Path) -> None:
    by_arm = study.panels == ("scores",)
    count = len(runs) if by_arm else len(study.panels)
    figure = Figure(figsize=(10, 3.9), dpi=110, layout="constrained")
    panels = figure.subplots(1, count, sharey=by_arm)
    for index, axes in enumerate(panels):
        if by_arm:
            title, arm = list(runs.items())[index]
            lines = {"falcon's score": lambda t: t.score, "the opponent's": lambda t: t.opponent_score}
            for style, (label, measure) in enumerate((*lines.items(), ("difference", _MEASURES["difference"][1]))):
                _curve(axes, arm, measure, label, style)
        else:
            title, measure = _MEASURES[study.panels[index]]
            for style, (label, arm) in enumerate(runs.items()):
                _curve(axes, arm, measure, label, style)
        if by_arm or study.panels[index] == "difference":
            axes.axhline(0, color="grey", linewidth=0.7)
        axes.set_title(f"({'abc'[index]}) {title}", loc="left", fontsize="medium")
        axes.set_xlabel("Trial")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"Figure {study.figure}. {study.title}\n{caption}", fontsize="medium", parse_math=False)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(stem.with_suffix(".png"))
    with matplotlib.rc_context({"svg.hashsalt": "tourney"}):
        figure.savefig(stem.with_suffix(".svg"), metadata={"Date": None})


def _curve(axes: Axes, runs: Sequence[Run], measure: Measure, label: str, style: int) -> None:
    columns = zip(*(run.knowledge.trials for run in runs), strict=True)
    points = [mean_of([measure(trial) for trial in column]) for column in columns]
    numbers, (colour, dashes) = range(1, len(points) + 1), _STYLES[style]
    axes.plot(numbers, [point.mean for point in points], label=label, color=colour, linestyle=dashes)
    lows, highs = np.array([(point.low, point.high) for point in points], float).T  # no interval leaves a gap
    axes.fill_between(numbers, lows, highs, color=colour, alpha=0.17, linewidth=0)


def write_trials(runs: Mapping[str, Sequence[Run]], path: Path) -> None:
    """Writes a CSV row for each duel. The map's name is left out, so that no cell holds the user's text."""
    fields = [name for name in attrs.fields_dict(TrialResult) if name != "map"]
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["condition", "run", "trial", *fields])
        for label, arm in runs.items():
            for number, run in enumerate(arm, 1):
                for index, trial in enumerate(run.knowledge.trials, 1):
                    table.writerow([label, number, index, *(getattr(trial, name) for name in fields)])
