"""Interval plots: a row for each player, and a panel for each figure."""

import textwrap
from collections.abc import Mapping, Sequence

import attrs
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len

from judging.stats.results import NOT_ENOUGH, Estimate
from judging.votes import Kind
from tourney.report.figures import (
    COLOURS,
    FAINT,
    INK,
    MOST_PLAYERS,
    MUTED,
    PHONE_WIDTH,
    SHAPES,
    WIDTH,
    Sheet,
    drawn,
    label,
)
from tourney.report.wording import KINDS, heading

_ROW, _LINE, _LETTER = 0.175, 0.14, 0.068  # inches


@attrs.frozen
class Scale:
    """One panel of a plot. Values are drawn `times` as large. `lines` are references by name, and `band` is shaded."""

    title: str
    values: Mapping[str, Estimate | None]
    times: float = 1.0
    limits: tuple[float, float] | None = None
    lines: Mapping[str, float] = attrs.Factory(dict)
    band: tuple[float, float] | None = None


def shortened(names: Sequence[str]) -> str:
    """What a caption must add if a plot of `names` cannot hold them all."""
    return f" The first {MOST_PLAYERS} of {len(names):,} are drawn." if len(names) > MOST_PLAYERS else ""


def interval_plots(
    mark: str, names: Sequence[str], kinds: Mapping[str, Kind], scales: Sequence[Scale],
    order: Sequence[Kind] = tuple(KINDS),
) -> tuple[str, str]:  # fmt: skip
    """The SVG for a page, and that for a phone."""
    rows: list[tuple[Kind, str | None]] = []
    shown = sorted(names, key=lambda name: order.index(kinds[name]))[:MOST_PLAYERS]
    for kind in order:
        if group := [name for name in shown if kinds[name] is kind]:
            rows += [(kind, None), *((kind, name) for name in group)]
    return _plot(mark, rows, scales, phone=False), _plot(mark, rows, scales, phone=True)


@drawn
def _plot(rows: Sequence[tuple[Kind, str | None]], scales: Sequence[Scale], *, phone: bool) -> Figure:
    """A row with no name is a heading. On a phone the panels stand one above another."""
    width, columns, longest = (PHONE_WIDTH, 1, 18) if phone else (WIDTH, len(scales), 26)
    texts = [heading(kind) if name is None else label(name, longest) for kind, name in rows]
    left = 0.25 + _LETTER * max(map(cell_len, texts))
    titles = [textwrap.wrap(scale.title, int((width - left) / _LETTER) if phone else 999) for scale in scales]
    below = 0.31 + _LINE * max(map(len, titles))
    sheet = Sheet(len(scales), columns, _ROW * (len(rows) + 0.3), left=left, bottom=below, gap=(0.25, below + 0.25),
                  right=0.2, width=width)  # fmt: skip
    for axes, scale, title in zip(sheet.panels, scales, titles, strict=True):
        axes.set(ylim=(len(rows) - 0.2, -0.5), yticks=[], xlabel="\n".join(title), axisbelow=True)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        axes.xaxis.set_major_locator(MaxNLocator(10 if sheet.panel_width > 4 else 5, steps=[1, 2, 2.5, 5, 10]))
        _draw_references(axes, scale, phone)
        for y, (kind, name) in enumerate(rows):
            if name is not None:
                _draw_estimate(axes, y, kind, scale.values.get(name), scale.times)
        if scale.limits:
            axes.set_xlim(scale.limits)
    edge = -(left - 0.05) / sheet.panel_width
    for first in sheet.panels[::columns]:
        for y, ((kind, name), text) in enumerate(zip(rows, texts, strict=True)):
            colour, weight, x = (COLOURS[kind], "bold", edge) if name is None else (INK, "normal", edge * 0.93)
            first.text(x, y, text, transform=first.get_yaxis_transform(), va="center", color=colour, weight=weight)
    return sheet.figure


def _draw_references(axes: Axes, scale: Scale, phone: bool) -> None:
    if scale.band:
        axes.axvspan(scale.band[0] * scale.times, scale.band[1] * scale.times, color=FAINT, linewidth=0, zorder=0)
    lines = sorted(scale.lines.items(), key=lambda line: line[1])
    for index, (name, value) in enumerate(lines):
        style = "-" if name == next(iter(scale.lines)) else "--"
        axes.axvline(value * scale.times, color=MUTED, linewidth=0.8, linestyle=style)
        # Two labels lean away from each other, since their lines may be close.
        side, nudge = ("center", 0) if len(lines) == 1 else ("left", 2) if index else ("right", -2)
        text = name.split(" of ")[0] if phone else name  # the caption has it in full
        axes.annotate(text, (value * scale.times, 1), (nudge, 3), axes.get_xaxis_transform(), "offset points",
                      ha=side, color=MUTED, size=7.5)  # fmt: skip


def _draw_estimate(axes: Axes, y: int, kind: Kind, estimate: Estimate | None, times: float) -> None:
    if estimate is None:
        place = axes.get_yaxis_transform()
        axes.text(0.01, y, NOT_ENOUGH, transform=place, va="center", color=MUTED, size=7.5, style="italic")
        return
    ends = estimate.low * times, estimate.high * times
    axes.plot(ends, (y, y), color=COLOURS[kind], linewidth=1.3, solid_capstyle="butt")
    axes.plot(estimate.value * times, y, SHAPES[kind], color=COLOURS[kind], ms=5.5, mec="w", mew=0.5, clip_on=False)
