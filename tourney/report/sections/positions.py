"""Where each player spent its time, over the plan of each map."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from judging.votes import Kind
from tourney.arena.maps.file import parse_map
from tourney.errors import InputError
from tourney.plurals import count
from tourney.report.document import Document
from tourney.report.figures import COLOURS, INK, MOST_PLAYERS, WIDTH, Sheet, drawn, label
from tourney.report.floor_plan import Floats, Grid, floor_plan
from tourney.report.play_totals import CELL, MapPlay, Visits
from tourney.report.wording import KINDS, both, heading, in_order, marked

_SQUARES = 380  # along a panel's longer side
_BLUR = 64.0  # units
_LEDGE = 48.0
_GAP, _TITLE = 0.1, 0.26  # inches
_BANDS = (1, 2, 4, 8)  # times an even spread
_HEAT = colormaps["magma_r"]([0.1, 0.32, 0.56, 0.84])[:, :3]
_FLOOR = (0.9, 0.91, 0.92)
# Rock, floor and the bands of heat; then the same, darkened for a line.
_PALETTE = np.multiply.outer([255, 115], np.vstack([(1, 1, 1), _FLOOR, _HEAT])).astype(np.uint8)
_MOST_MAPS = 16

HeatMap = tuple[str, Kind, Sequence[Visits]]


def add_positions(document: Document, maps: Sequence[MapPlay], kinds: Mapping[str, Kind]) -> None:
    maps = [level for level in maps if any(visits.counts.size for visits in level.visits.values())]
    labels = []
    for index, level in enumerate(maps[:_MOST_MAPS], 1):
        caption = f"Where the players were on {level.name}, over {count(level.rounds, 'round')}."
        if (plan := _plan(level)) is None:
            caption += " The file has no readable plan of this map, so grey marks wherever anyone was recorded."
        if len(level.visits) > MOST_PLAYERS:
            caption += f" The first {MOST_PLAYERS} players have panels of their own."
        key = f"positions-{index}-{re.sub('[^a-z0-9]+', '-', level.name.lower())[:40]}".rstrip("-")
        labels.append(
            document.figure(
                key,
                caption,
                _heat_maps(document.mark, *(plan or _floor_from_visits(level)), _panels(level, kinds)),
            )
        )
    if labels:
        document.say(
            f"{labels[0]} shows"
            if len(labels) == 1
            else f"{both(labels[0], labels[-1], 'to' if labels[2:] else 'and')} show",
            "each player’s recorded positions from above, with all storeys laid over one another and smoothed over",
            f"{_BLUR:.0f} units. Colour is the time spent at a place, as a multiple of what an even spread over the",
            "floor would give, so that panels can be compared. Lines are walls and the ledges of the highest floor.",
            f"Of {len(maps)} maps, the first {_MOST_MAPS} are shown." if len(maps) > _MOST_MAPS else "",
        )


def _panels(level: MapPlay, kinds: Mapping[str, Kind]) -> list[HeatMap]:
    """The bots together and the humans together, and then each player."""
    names = in_order([name for name in kinds if name in level.visits], kinds)
    groups = {kind: [level.visits[name] for name in names if kinds[name] is kind] for kind in KINDS}
    return [
        *(
            (f"All {heading(k).lower()}", k, group)
            for k, group in groups.items()
            if len(group) > 1 and k is not Kind.NATIVE
        ),
        *((marked(label(name, 16), kinds[name]), kinds[name], [level.visits[name]]) for name in names[:MOST_PLAYERS]),
    ]


@drawn
def _heat_maps(grid: Grid, heights: Floats, panels: Sequence[HeatMap]) -> Figure:
    floor = np.isfinite(heights)
    padded = np.nan_to_num(heights, nan=-1e9)
    edges = np.logical_or(*(abs(np.diff(padded, axis=a, prepend=-1e9)) > _LEDGE + grid.step for a in (0, 1)))
    columns = 3 if len(panels) <= 6 else 4 if len(panels) <= 16 else 5
    pitch = (WIDTH / columns - _GAP) * np.array([1, min(grid.rows / grid.columns, 1.1)]) + (_GAP, _TITLE)
    square = min((pitch[0] - _GAP) / grid.columns, (pitch[1] - _TITLE) / grid.rows)  # inches
    # The panels share one axes, in inches, since each new axes costs more than its picture.
    depth = pitch[1] * math.ceil(len(panels) / columns)
    sheet = Sheet(1, 1, depth, left=0, right=0, top=0, bottom=0.4, gap=(0, 0))
    (axes,) = sheet.panels
    spreads = densities([visits for _, _, visits in panels], grid, floor)
    for index, ((title, kind, visits), density) in enumerate(zip(panels, spreads, strict=True)):
        x, y = pitch * (index % columns + 0.5, index // columns) + (0, _TITLE)
        extent = (x - grid.columns * square / 2, x + grid.columns * square / 2, y + grid.rows * square, y)
        shade = np.where(floor, 1 + np.digitize(density, _BANDS), 0)
        axes.imshow(_PALETTE[edges.astype(int), shade], interpolation="none", extent=extent)
        axes.text(x, y - 0.05, title, ha="center", color=COLOURS[kind], weight="bold" if visits[1:] else "normal")
    axes.set(xlim=(0, WIDTH), ylim=(depth, 0))
    axes.set_axis_off()
    _draw_key(sheet, grid.step / square)
    return sheet.figure


def _plan(level: MapPlay) -> tuple[Grid, Floats] | None:
    """Cropped to the floor."""
    try:
        grid, heights = floor_plan(parse_map(level.text, level.name), _SQUARES)
    except InputError:
        return None
    rows, columns = np.nonzero(np.isfinite(heights))
    if not rows.size:
        return None
    heights = heights[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    heights = np.pad(heights, 1, constant_values=np.nan)
    left, top = grid.left + (columns.min() - 1) * grid.step, grid.top + (rows.min() - 1) * grid.step
    return Grid(left, top, grid.step, *heights.shape), heights


def _floor_from_visits(level: MapPlay) -> tuple[Grid, Floats]:
    """A level floor wherever anyone went."""
    places = np.vstack([visits.places for visits in level.visits.values()])
    grid = Grid.around(places, _SQUARES, margin=4 * CELL)
    seen = np.zeros((grid.rows, grid.columns))
    seen[grid.square_of(places)] = 1
    spread = gaussian_filter(seen, max(_BLUR / grid.step, 1))
    return grid, np.where(spread >= spread[seen > 0].min() / 2, 0.0, np.nan)


def densities(groups: Sequence[Sequence[Visits]], grid: Grid, floor: NDArray[np.bool_]) -> Iterator[Floats]:
    """The time that each group spent at each square, where 1 is an even spread over the floor."""
    blur = max(_BLUR / grid.step, 1)
    # This gives back what the blur spills into the walls.
    gain = floor / np.maximum(gaussian_filter(floor.astype(float), blur, mode="constant"), 1e-9)
    for group in groups:
        counts = np.zeros(floor.shape)
        for visits in group:
            rows, columns = grid.square_of(visits.places)
            inside = (rows >= 0) & (rows < grid.rows) & (columns >= 0) & (columns < grid.columns)
            np.add.at(counts, (rows[inside], columns[inside]), visits.counts[inside])
        spread = gaussian_filter(counts, blur, mode="constant") * gain
        yield spread * floor.sum() / max(spread.sum(), 1e-9)


def _draw_key(sheet: Sheet, units_an_inch: float) -> None:
    names = ["under 1", *(f"{band} to {2 * band}" for band in _BANDS[:-1]), f"over {_BANDS[-1]} times an even spread"]
    patches = [
        Patch(color=(red, green, blue), label=name)
        for (red, green, blue), name in zip((_FLOOR, *_HEAT), names, strict=True)
    ]
    sheet.figure.legend(handles=patches, loc="lower left", ncols=5, handlelength=1, columnspacing=1.2, fontsize=8)
    length = max(n * 10**power for n in (1, 2, 5) for power in range(7) if n * 10**power <= units_an_inch * 0.7)
    left, right, inches = WIDTH - 0.1 - length / units_an_inch, WIDTH - 0.1, sheet.figure.dpi_scale_trans
    sheet.figure.add_artist(Line2D((left, right), (0.16, 0.16), transform=inches, color=INK, solid_capstyle="butt"))
    sheet.figure.text(left - 0.06, 0.16, f"{length:,} units", transform=inches, ha="right", va="center", size=8)
