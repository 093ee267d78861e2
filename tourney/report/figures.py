"""What all of a report's figures share: their look, and how they become SVG."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

import matplotlib.style
from matplotlib.figure import Figure
from rich.cells import cell_len, set_cell_size

from judging.votes import Kind
from tourney.report.wording import printable

Arguments = ParamSpec("Arguments")

WIDTH = 7.0  # inches: a journal's two columns
PHONE_WIDTH = 3.5
INK, MUTED, FAINT = "#1b1e23", "#555c66", "#e3e5e9"
# Okabe and Ito's colours, with a shape each for print in grey.
COLOURS = {Kind.BOT: "#0072b2", Kind.NATIVE: "#009e73", Kind.HUMAN: "#d55e00", Kind.STAND_IN: "#b8548c"}
SHAPES = {Kind.BOT: "o", Kind.NATIVE: "^", Kind.HUMAN: "s", Kind.STAND_IN: "D"}
MOST_PLAYERS = 64

_STAMP = 0.2  # inches
_STYLE = {
    "font.size": 8.5,
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "axes.titlesize": 8.5,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "grid.color": FAINT,
    "path.simplify": False,
    "legend.frameon": False,
    "text.color": INK,
    "text.parse_math": False,
    "svg.fonttype": "none",  # text stays text, and the viewer finds a font for any script
    "svg.hashsalt": "tourney",  # the same input gives the same bytes
}


@contextmanager
def our_style() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def drawn(draw: Callable[Arguments, Figure]) -> Callable[Concatenate[str, Arguments], str]:
    """Makes a function that draws a figure return SVG instead, and take first the document's mark."""

    @wraps(draw)
    def as_svg(mark: str, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> str:
        with our_style():
            figure = draw(*arguments, **keywords)
            if mark:
                figure.text(0.995, 1 - 0.03 / figure.get_figheight(), mark, ha="right", va="top", size=7.5,
                            color="#8a3b00", weight="bold")  # fmt: skip
            svg = io.StringIO()
            figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        # Left to themselves, browsers would drop the thin lines of a plan when they shrink it.
        return svg.getvalue().replace(' style="image-rendering:crisp-edges;image-rendering:pixelated"', "")

    return as_svg


class Sheet:
    """A figure of equal panels, laid out in inches: matplotlib's own layout would take longer than the drawing."""

    def __init__(
        self, panels: int, columns: int, height: float, *, left: float, bottom: float, gap: tuple[float, float],
        top: float = 0.2, right: float = 0.12, width: float = WIDTH,
    ) -> None:  # fmt: skip
        rows = -(-panels // columns)
        self.panel_width = across = (width - left - right - (columns - 1) * gap[0]) / columns
        self.height = _STAMP + top + rows * height + (rows - 1) * gap[1] + bottom
        self.figure = Figure((width, self.height))
        corners = (
            (left + column * (across + gap[0]), bottom + (rows - 1 - row) * (height + gap[1]))
            for row, column in (divmod(index, columns) for index in range(panels))
        )
        boxes = ((x / width, y / self.height, across / width, height / self.height) for x, y in corners)
        self.panels = [self.figure.add_axes(box) for box in boxes]


def label(name: str, cells: int = 26) -> str:
    """A name short enough for a figure. Its end stays, since that is where like names differ."""
    name = printable(name)
    return name if cell_len(name) <= cells else f"{set_cell_size(name, cells - 7).rstrip()}…{name[-4:]}"
