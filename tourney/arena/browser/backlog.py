"""Merges the states that a slow reader has missed. This module does not need numba."""

import json

from tourney.arena.browser.constants import STALE

_LASTING = ("frag", "died", "took")  # effects that no later state repeats
_MOST_CARRIED = 16


def superseded(older: str | bytes, newer: str | bytes) -> str:
    """The newer state, with the older one's frags, deaths and pickups. Its other effects are dropped."""
    old, new = json.loads(older), json.loads(newer)
    lasting = [effect for effect in old["effects"] if effect["kind"] in _LASTING]
    new["effects"] = lasting[-_MOST_CARRIED:] + new["effects"]
    if (old.get("early") or 0) < -STALE:  # by this the page knows that a click was dropped
        new["early"] = min(old["early"], new["early"] or 0)
    return json.dumps(new, separators=(",", ":"))
