"""Lines of styled text, fitted to a width. Rich's own tables cost too much to lay out several times a second."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

# Pieces of printable text, each with its style.
Line = list[tuple[str, str]]

GUTTER = 2


def fit(text: str, width: int) -> str:
    """`text` padded or cut to exactly `width` cells."""
    if width < 1:
        return ""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def length(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def fit_line(line: Line, width: int) -> Line:
    fitted: Line = []
    for text, style in line:
        size = cell_len(text)
        if size > width:
            return [*fitted, (fit(text, width), style)]
        fitted.append((text, style))
        width -= size
    return [*fitted, (" " * width, "")]


def heading(title: str, columns: str, width: int) -> Line:
    """A title, ruled across to the column names."""
    rule = "─" * (width - len(title) - len(columns) - 1 - bool(columns))
    return [(title, "bold"), (f" {rule} {columns}" if columns else f" {rule}", "dim")]


def split(width: int, parts: int) -> list[int]:
    """The widths of equal panes side by side."""
    return [(width - GUTTER * (parts - 1) + i) // parts for i in range(parts)]


def side_by_side(panes: Sequence[list[Line]], widths: Sequence[int]) -> list[Line]:
    lines = []
    for parts in zip_longest(*panes):
        line: Line = []
        for part, width in zip(parts, widths, strict=True):
            line += [*fit_line(part or [], width), (" " * GUTTER, "")]
        lines.append(line[:-1])
    return lines
