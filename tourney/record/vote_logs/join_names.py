"""The names under which a tournament's players join the BotPrize mod, and so appear in its vote log."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

ALIAS_REPEATED = "'"  # added to an alias in a tournament file, if another player of the round has it too
_LONGEST = 16  # the game cuts a name at 20


def join_names(names: Iterable[str]) -> dict[str, str]:
    """By name, for the players in seat order. Each is the name itself, as far as a URL and the log can carry it."""
    joined: dict[str, str] = {}
    for name in names:
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        plain = re.sub(r"[^\w-]+", "_", letters).strip("_")[:_LONGEST] or "Judge"
        candidates = itertools.chain([plain], (f"{plain}{number}" for number in itertools.count(2)))
        taken = {each.lower() for each in joined.values()}
        joined[name] = next(each for each in candidates if each.lower() not in taken)
    return joined
