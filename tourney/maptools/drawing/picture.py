"""A picture of a map: a cutaway view, and a plan of each storey with its graph."""

import math
import textwrap
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tourney.arena.maps.model import Map, Passage, Solid
from tourney.arena.maps.polygons import Outline, Point, flat, height, middle, minus, where_positive
from tourney.errors import InputError
from tourney.gamedata.geometry import ahead
from tourney.maptools.drawing.cutaway import CornerView, bare_floors, project, shortened_pillars
from tourney.maptools.drawing.legend import Marker, Storey, markers, storeys, summary
from tourney.maptools.navigation.floor_samples import playing_floor

_PAPER, _INK, _BELOW = "#14181f", "#dde3ea", "#262d38"
_HEIGHTS = LinearSegmentedColormap.from_list("heights", ["#3d6494", "#3f9691", "#7db069", "#d6c070"])
_LINKS = {
    Passage.WALK: "#10141a",
    Passage.DROP: "#ff8f6b",
    Passage.JUMP: "#ffffff",
    Passage.DOUBLE_JUMP: "#ff7ae0",
    Passage.PAD: "#5ff0f0",
    Passage.LIFT: "#b6f56b",
}
_BAND = 16  # ramps are shaded in bands this high
_WIDTH = 15.0  # inches


def draw_picture(level: Map, file_type: str) -> bytes:
    """The content of a `png` or `svg` file."""
    tester, cells = playing_floor(level)
    floors = bare_floors(level, cells)
    if not floors:
        raise InputError(f"{level.name} has no floor under its starts, so there is nothing to draw")
    heights = [cell[2] for cell in cells]
    levels, shade = storeys(heights), Normalize(min(heights) - 1, max(heights) + 1)

    columns, rows = np.ptp([cell[:2] for cell in cells], axis=0) + 1
    plan_height = np.clip(_WIDTH / len(levels) * rows / columns, 2.0, 6.0)
    figure = Figure((_WIDTH, 7.5 + plan_height), facecolor=_PAPER, layout="constrained")
    halves = figure.add_gridspec(2, 1, height_ratios=(7, plan_height))
    view_slots = halves[0].subgridspec(1, 2, width_ratios=(7, 1))
    plan_slots = halves[1].subgridspec(1, len(levels))
    figure.suptitle(
        f"{level.name}\n{textwrap.fill(level.description, 140)}\n{summary(level)}", color=_INK, parse_math=False
    )
    _draw_view(
        figure.add_subplot(view_slots[0]),
        level,
        CornerView(floors + shortened_pillars(level), tester.terrain, 1500),
        shade,
    )
    _draw_legend(figure.add_subplot(view_slots[1]), level)
    for index, storey in enumerate(levels):
        axes = figure.add_subplot(plan_slots[index])
        _draw_floors(axes, floors, storey, shade)
        _draw_graph(axes, level, storey)
    content = BytesIO()
    figure.savefig(content, format=file_type, dpi=110)
    return content.getvalue()


def _draw_view(axes: Axes, level: Map, view: CornerView, shade: Normalize) -> None:
    image = _HEIGHTS(shade(np.nan_to_num(view.heights)))
    image[..., :3] *= view.light[..., None]
    image[..., 3] = view.light > 0
    axes.imshow(image, extent=view.extent)
    axes.set_axis_off()
    for marker, place in markers(level):
        if view.shows(place):
            right, down, _ = project([place])[0]
            _draw_marker(axes, marker, (right, down), 1.15)


def _draw_marker(axes: Axes, marker: Marker, point: Point, scale: float) -> None:
    lettered = marker.rank < 6
    axes.plot(
        *point, "o", markersize=(10 if lettered else 4) * scale, color=marker.colour, mec=_PAPER, mew=0.6, zorder=4
    )
    if lettered:
        axes.text(*point, marker.letter, size=6.5 * scale, weight="bold", ha="center", va="center_baseline", zorder=5)


def _draw_legend(axes: Axes, level: Map) -> None:
    entries = [
        Line2D([], [], ls="", marker="o", ms=9 if marker.rank < 6 else 4, color=marker.colour, label=_caption(marker))
        for marker in sorted({marker for marker, _ in markers(level)})
    ]
    passages = {link.passage for link in level.links} - {Passage.WALK}
    entries += [Line2D([], [], color=colour, label=f"{way} link") for way, colour in _LINKS.items() if way in passages]
    axes.legend(handles=entries, loc="center", frameon=False, labelcolor=_INK)
    axes.set_axis_off()


def _caption(marker: Marker) -> str:
    return f"{marker.letter}  {marker.label}" if marker.rank < 6 else marker.label


def _draw_floors(axes: Axes, floors: list[Solid], storey: Storey, shade: Normalize) -> None:
    axes.add_collection(PolyCollection([floor.outline for floor in floors], color=_BELOW, linewidths=0.3))
    bands = sorted(band for floor in floors for band in _bands(floor) if storey.low < band[0] <= storey.high)
    colours = _HEIGHTS(shade([z for z, _ in bands]))
    axes.add_collection(PolyCollection([outline for _, outline in bands], color=colours, linewidths=0.3))
    axes.set(aspect="equal", facecolor=_PAPER)
    axes.set_title(f"around height {storey.main:,}", color=_INK, size=10)
    axes.tick_params(colors="#77808c", labelsize=7)
    axes.spines[:].set_visible(False)
    axes.margins(0.02)
    axes.autoscale_view()
    axes.invert_yaxis()  # the game's axes are left-handed, so this is how a player would see it from above


def _bands(floor: Solid) -> list[tuple[float, Outline]]:
    heights = [height(floor.top, corner) for corner in floor.outline]
    if max(heights) - min(heights) < 1:
        return [(heights[0], floor.outline)]
    feet = range(math.floor(min(heights) / _BAND) * _BAND, math.ceil(max(heights)), _BAND)
    parts = [where_positive(floor.outline, minus(floor.top, flat(z)), minus(flat(z + _BAND), floor.top)) for z in feet]
    return [(height(floor.top, middle(part)), part) for part in parts if part]


def _draw_graph(axes: Axes, level: Map, storey: Storey) -> None:
    places = [node.place for node in level.nodes]
    here = [storey.low < z <= storey.high for _, _, z in places]
    for passage, colour in _LINKS.items():
        links = [link for link in level.links if link.passage is passage and here[link.start]]
        lines = [(places[link.start][:2], places[link.end][:2]) for link in links]
        axes.add_collection(LineCollection(lines, colors=colour, linewidths=0.4 if passage is Passage.WALK else 0.8))
    stops = [lift.outline for lift in level.lifts for z in (lift.low, lift.high) if storey.low < z <= storey.high]
    axes.add_collection(PolyCollection(stops, facecolors="none", edgecolors=_LINKS[Passage.LIFT]))
    points = np.array(places)[here]
    axes.plot(points[:, 0], points[:, 1], "o", markersize=2, color=_LINKS[Passage.WALK])
    for start in level.starts:
        if storey.low < start.place[2] <= storey.high:
            x, y, _ = ahead(start.place, start.yaw, 160)
            axes.plot((start.place[0], x), (start.place[1], y), color="white", linewidth=2)
    for marker, (x, y, z) in markers(level):
        if storey.low < z <= storey.high:
            _draw_marker(axes, marker, (x, y), 0.9)
