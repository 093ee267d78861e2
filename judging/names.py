"""When two names are one player's."""

import unicodedata


def plain_name(name: str) -> str:
    """Two names are one person's if this makes them equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
