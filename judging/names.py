"""The one rule for when two names are one person's, and what else is special about names.

Compare `plain_name`s wherever a name comes from a user or from another file. Within one tournament file a name is a
key, and is compared exactly.
"""

import unicodedata

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # invisible, yet part of the spelling of some names


def plain_name(name: str) -> str:
    """Two names are one person's if this makes them equal. It ignores letter case, Unicode form and extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
