"""Checks and compares the names that judges and viewers type."""

import re
import unicodedata

from judging.names import JOINERS, plain_name

LONGEST_NAME = 40
NAME_RULE = f"A name has 1 to {LONGEST_NAME} printable characters."
# Persian and the scripts of India spell with these, and emoji are built with them. Alone they would be a blank name.
_JOINERS = re.compile(f"[{JOINERS}]")


def tidy_name(typed: str) -> str | None:
    """The name with its spacing and Unicode form normalised, or None if it breaks `NAME_RULE`."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    visible = _JOINERS.sub("", name)
    return name if visible.strip() and visible.isprintable() and len(name) <= LONGEST_NAME else None


def name_key(name: str) -> str:
    """Equal for names that look alike."""
    return plain_name(_JOINERS.sub("", name))
