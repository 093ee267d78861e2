"""Keeps users' text as text in a spreadsheet."""

from functools import lru_cache

from judging.names import JOINERS


@lru_cache(maxsize=1024)
def inert(text: str | None) -> str:
    """`text` in a form that a spreadsheet will not run as a formula."""
    text = "".join(c if c.isprintable() or c in JOINERS else "?" for c in text or "")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
