"""Prints text safely on any terminal, whatever names users and programs have chosen."""

from rich.console import Console
from rich.text import Text

from judging.names import JOINERS

_ASCII = str.maketrans("━─●·┊…–×", "=-o.:~-x") | {ord("±"): "+-"}


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() or c in JOINERS else "?" for c in text)


def encodable(text: str, encoding: str) -> str:
    if encoding.startswith("utf"):
        return text
    return text.translate(_ASCII).encode(encoding, errors="replace").decode(encoding)


def plain(console: Console, text: str, style: str = "") -> Text:
    """`text` with no markup, emoji codes or control characters taking effect."""
    return Text(encodable(printable(text), console.encoding), style)


def say(console: Console, text: str, style: str = "") -> None:
    console.print(plain(console, text, style), soft_wrap=True)
