"""What is left of the states that a reader was too slow for. This module does not need numba."""

import json

from tourney.arena.browser.constants import STALE

_LASTING = ("frag", "died", "took")  # news that no later state repeats
_MOST_CARRIED = 16


def superseded(older: str | bytes, newer: str | bytes) -> str:
    """The newer state, with the older one's news. Its sights and sounds are dropped."""
    old, new = json.loads(older), json.loads(newer)
    news = [effect for effect in old["effects"] if effect["kind"] in _LASTING]
    new["effects"] = news[-_MOST_CARRIED:] + new["effects"]
    if (old.get("early") or 0) < -STALE:  # by this the page knows that a click was dropped
        new["early"] = min(old["early"], new["early"] or 0)
    return json.dumps(new, separators=(",", ":"))
