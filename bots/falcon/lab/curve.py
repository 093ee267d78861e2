"""Draws learning curves, in the terminal and as a picture."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..knowledge import TrialResult

_REACH, _ROW = 25, 5  # score difference at the top, and for each row


def text_curve(trials: Sequence[TrialResult], width: int) -> list[str]:
    """Bars of the score difference. Where there are more trials than columns, a bar is the mean of several."""
    room = max(1, width - 6)
    margins = np.array([trial.score - trial.opponent_score for trial in trials])
    bars = [part.mean() for part in np.array_split(margins, min(len(margins), room))]
    spacing = 2 if 2 * len(bars) <= room else 1
    lines = []
    for level in range(_REACH, -_REACH - 1, -_ROW):
        marks = ("-" if level == 0 else "#" if bar / level >= 1 - _ROW / 2 / abs(level) else " " for bar in bars)
        lines.append(
            f"{level:+4} |" + "".join(mark.ljust(spacing, "-" if level == 0 else " ") for mark in marks).rstrip()
        )
    return [*lines, f"      trials 1 to {len(trials)}: own score less the opponent's"]


def plot_curve(trials: Sequence[TrialResult], path: Path) -> None:
    """The panels of the paper's Figure 5, for one run."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    panels = {
        "Score difference": [trial.score - trial.opponent_score for trial in trials],
        "Decisions from rules (%)": [100 * trial.from_rules for trial in trials],
        "Behaviour rules": [trial.behaviour_rules for trial in trials],
    }
    figure = Figure(figsize=(10, 3), dpi=110, layout="constrained")
    for axes, (title, values) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        axes.plot(range(1, len(trials) + 1), values, marker=".")
        axes.set(title=title, xlabel="Trial")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].axhline(0, color="grey", linewidth=0.7)
    figure.savefig(path)
