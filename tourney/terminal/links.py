"""A link for people to open, with its QR code."""

import segno
from rich.console import Console
from rich.text import Text

from tourney.terminal.text import say

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(url: str) -> list[str]:
    """Two rows of modules to a line. The dark ones are drawn, so print it black on white."""
    rows = [list(row) for row in segno.make_qr(url, error="l", boost_error=False).matrix_iter(border=2)]
    rows.append([0] * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(_HALVES[halves] for halves in zip(upper, lower, strict=True)) for upper, lower in pairs]


def print_link(console: Console, title: str, url: str) -> None:
    say(console, f"{title}: {url}", "bold")
    if console.encoding.startswith("utf"):
        for line in qr_lines(url):
            console.print(Text(line, "#000000 on #ffffff"), soft_wrap=True)
