"""The plot of the fight test: every AUC, then for each player what gave it away, and its aim beside a person's."""

import textwrap
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from judging.fights.comparison import FightResult, FightResults
from judging.fights.features import FEATURES
from judging.fights.fighters import MeasuredFights
from judging.fights.view import RATE
from judging.movement.comparison import Comparison
from judging.movement.feature_differences import FeatureDifference, weighted_windows
from judging.movement.recording import Floats
from judging.votes import Kind
from tourney.errors import InputError
from tourney.report.figures import COLOURS, MOST_PLAYERS, MUTED, label, our_style

MOST_ROWS = 12  # players whose differences are drawn
_SHOWN = 3  # features of each
_PLAYER, _PEOPLE = COLOURS[Kind.BOT], COLOURS[Kind.HUMAN]
_WIDTH, _LINE, _ROW = 11.0, 0.22, 2.3  # inches


def write_fight_plot(results: FightResults, path: Path) -> None:
    content = BytesIO()
    with our_style():
        _figure(results).savefig(content, format=path.suffix.lower()[1:], dpi=130)
    try:
        with path.open("xb") as file:
            file.write(content.getvalue())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _figure(results: FightResults) -> Figure:
    listed, detailed = results.tested[-MOST_PLAYERS:], results.tested[-MOST_ROWS:]
    heights = [1.0 + _LINE * (len(listed) + 1), *[_ROW] * len(detailed)]
    figure = Figure((_WIDTH, sum(heights)), layout="constrained")
    top, *rows = np.ravel(np.array(figure.subfigures(len(heights), height_ratios=heights), object))
    _draw_aucs(top.subplots(), listed, results.yardstick)
    if len(detailed) < len(results.tested):
        top.suptitle(f"Of {len(results.tested)} results, the last {len(listed)} are listed and {MOST_ROWS} drawn.")
    for row, (result, comparison) in zip(rows, detailed, strict=True):
        _draw_player(row, result, comparison, results.people)
    return figure


def _name(result: FightResult) -> str:
    return label(result.name) + (" (synthetic)" if result.kind is Kind.STAND_IN else "")


def _draw_aucs(axes: Axes, tested: Sequence[tuple[FightResult, Comparison]], floor: Comparison | None) -> None:
    rows = [(_name(result), comparison.auc, _PLAYER) for result, comparison in tested]
    rows += [("people against people", floor.auc, _PEOPLE)] if floor else []
    for y, (_, auc, colour) in enumerate(rows):
        axes.plot((auc.low, auc.high), (y, y), color=colour)
        axes.plot(auc.value, y, "o", color=colour, clip_on=False)
    axes.axvline(0.5, color=MUTED, linewidth=0.8, linestyle="--")
    axes.set_yticks(range(len(rows)), [f"{name}   {auc.value:.2f}" for name, auc, _ in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlim=(min(0.4, *(auc.low for _, auc, _ in rows)), 1))
    axes.set_xlabel("AUC against people's aim, with its 95% interval. At 0.5 the two cannot be told apart.")


def _draw_player(row: SubFigure, result: FightResult, comparison: Comparison, people: Sequence[MeasuredFights]) -> None:
    row.suptitle(_name(result), x=0.005, ha="left", weight="bold")
    *panels, own, theirs = row.subplots(1, _SHOWN + 2)
    shown = list(dict.fromkeys((*comparison.giveaways, *comparison.differences)))[:_SHOWN]
    sides = [weighted_windows(side, np.array([each.weight for each in side])) for side in (result.tested, people)]
    for axes, difference in zip(panels, shown, strict=True):
        column = FEATURES.index(difference.feature)
        _draw_feature(axes, difference, [(rows[:, column], weights) for rows, _, weights in sides])
    panels[0].legend(["this player", "people"], fontsize="small")
    panels[0].set_ylabel("share of windows")
    columns = [FEATURES.index(each.feature) for each in shown]
    theirs.sharey(own)
    _draw_aim(own, "a typical fight of this player's", _typical_window(result.tested, columns), _PLAYER)
    _draw_aim(theirs, "a typical fight of a person's", _typical_window(people, columns), _PEOPLE)
    own.set_ylabel("yaw, °")
    own.legend(["target", "crosshair"], fontsize="small")


def _draw_feature(axes: Axes, difference: FeatureDifference, sides: Sequence[tuple[Floats, Floats]]) -> None:
    ends = np.array([np.quantile(values, (0.01, 0.97)) for values, _ in sides])
    low, high = ends.min(), ends.max()
    # Whole degrees make some features come in steps, so a bin is a whole number of those.
    distinct = np.unique(np.concatenate([values for values, _ in sides]).round(6))
    step = float(np.diff(distinct).min()) if len(distinct) > 1 else 1.0
    width = step * max(1, np.ceil((high - low) / 20 / step))
    edges = np.arange(low - step / 2, high + width, width)
    for (values, weights), colour in zip(sides, (_PLAYER, _PEOPLE), strict=True):
        shares = np.histogram(values, edges, weights=weights / weights.sum())[0]
        axes.stairs(shares, edges, fill=True, color=colour, alpha=0.5)
    axes.set_title(textwrap.fill(f"{difference.feature.words} (AUC\N{NO-BREAK SPACE}{difference.auc:.2f})", 36))
    axes.set_xlabel(difference.feature.unit)


def _typical_window(side: Sequence[MeasuredFights], columns: Sequence[int]) -> Floats:
    """The angles of the window that is nearest to the median in these features."""
    rows = np.concatenate([each.rows[:, columns] for each in side])
    distances = (abs(rows - np.median(rows, axis=0)) / (rows.std(axis=0) + 1e-9)).sum(axis=1)
    return np.concatenate([each.windows.angles for each in side])[distances.argmin()]


def _draw_aim(axes: Axes, title: str, angles: Floats, colour: str) -> None:
    t, view, target = np.arange(len(angles)) / RATE, angles[:, 0], angles[:, 2]
    target = target + 360 * np.round(np.median(view - target) / 360)
    axes.plot(t, target - target.mean(), color=MUTED, linestyle="--", linewidth=1)
    axes.plot(t, view - target.mean(), color=colour)
    axes.set(title=title, xlabel="seconds")
