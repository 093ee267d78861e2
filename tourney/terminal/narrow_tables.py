"""Prints a table whole on a terminal that is too narrow for it."""

from itertools import pairwise

from rich.console import Console, RenderableType
from rich.measure import Measurement
from rich.table import Column, Table

_GAP = 3  # between columns, at most
_UNLIMITED = 10_000


def print_table(console: Console, table: Table, keys: int = 1) -> None:
    """Spreads the columns over several tables if need be. Each repeats the first `keys`, which name the row.

    Left to itself, rich would squeeze names to nothing and cut digits off numbers.
    """
    if _measure(console, table).maximum <= console.width:
        console.print(table)
        return
    widths = [_least_width(console, column, is_key=index < keys) for index, column in enumerate(table.columns)]
    room = console.width - sum(widths[:keys]) - _GAP * (keys - 1)
    for number, part in enumerate(_parts(table, keys, widths, room)):
        console.line(min(number, 1))
        console.print(_with_only(table, [*range(keys), *part], widths))


def _parts(table: Table, keys: int, widths: list[int], room: int) -> list[list[int]]:
    """A figure stays with its interval if the two fit."""
    starts = [i for i in range(keys, len(widths)) if i == keys or "interval" not in str(table.columns[i].header)]
    parts: list[list[int]] = []

    def fits(columns: list[int]) -> bool:
        return sum(widths[column] + _GAP for column in columns) <= room

    for start, end in pairwise([*starts, len(widths)]):
        group = list(range(start, end))
        for piece in [group] if fits(group) else [[column] for column in group]:
            if parts and fits(parts[-1] + piece):
                parts[-1] += piece
            else:
                parts.append(piece)
    return parts


def _least_width(console: Console, column: Column, is_key: bool) -> int:
    """Figures keep to one line, and prose wraps between words. Only a very long name or word is folded."""
    cells = [_measure(console, cell) for cell in column.cells]
    is_figure = column.no_wrap or column.justify == "right"
    widest = max((cell.maximum if is_figure or is_key else cell.minimum for cell in cells), default=1)
    widest = max(widest, _measure(console, column.header).minimum)
    return widest if is_figure else min(widest, console.width // 2)


def _with_only(table: Table, places: list[int], widths: list[int]) -> Table:
    part = Table(
        box=table.box,
        show_edge=table.show_edge,
        pad_edge=table.pad_edge,
        collapse_padding=table.collapse_padding,
        border_style=table.border_style,
    )
    columns = [table.columns[place] for place in places]
    for place, column in zip(places, columns, strict=True):
        is_prose = place == places[-1] and not column.no_wrap and column.justify != "right"
        width = None if is_prose else widths[place]
        part.add_column(column.header, justify=column.justify, style=column.style, overflow="fold", width=width)
    for row, *cells in zip(table.rows, *(column.cells for column in columns), strict=True):
        part.add_row(*cells, style=row.style, end_section=row.end_section)
    return part


def _measure(console: Console, renderable: RenderableType) -> Measurement:
    return console.measure(renderable, options=console.options.update_width(_UNLIMITED))
