"""When two names are one player's."""

import unicodedata

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # invisible, yet part of the spelling of some names


def plain_name(name: str) -> str:
    """Two names are one person's if this makes them equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
