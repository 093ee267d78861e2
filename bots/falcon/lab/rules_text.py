"""Puts a network's codes into the words of the paper's Tables III and IV."""

from tourney.gamedata.physics import MAX_HEALTH

from ..network import Network
from ..state import FARTHEST, WEAPONS, Behaviour

_CONDITIONS = (
    ("being damaged", "not being damaged"),
    ("opponent is in sight", "opponent is not in sight"),
    ("has adequate ammo", "has inadequate ammo"),
    ("has health boost nearby", "has no health boost nearby"),
    ("has weapon nearby", "has no weapon nearby"),
    ("possessing advanced weapons", "possessing only primitive weapons"),
)
_DISTANCES = ((400, "very near"), (900, "near"), (1600, "medium"), (2400, "far"), (FARTHEST + 1, "very far"))
_FORGOTTEN = 0.05  # a condition whose weight has worn down to this no longer matters


def behaviour_rule(network: Network, code: int) -> list[str]:
    (low, high), *flags = network.ranges_of(code)
    conditions = [f"health is around [{round(low * MAX_HEALTH)}, {round(high * MAX_HEALTH)}]"]
    for (is_so, is_not), (low, high) in zip(_CONDITIONS, flags, strict=False):
        conditions += _weighed(is_so, low) + _weighed(is_not, 1 - high)
    for behaviour, (low, _) in zip(Behaviour, flags[len(_CONDITIONS) :], strict=True):
        conditions += _weighed(f"currently in {behaviour.name} state", low)
    if len(conditions) > 1:
        conditions[-1] = f"and {conditions[-1]}"
    return _rule(", ".join(conditions), f"go into {Behaviour(network.action_of(code)).name} state", network, code)


def weapon_rule(network: Network, code: int) -> list[str]:
    low, high = (round(value * FARTHEST) for value in network.ranges_of(code)[0])
    words = next(words for limit, words in _DISTANCES if (low + high) / 2 < limit)
    weapon = WEAPONS[network.action_of(code)].name.lower().replace("_", " ")
    return _rule(f"distance is {words} [{low}, {high}]", f"use {weapon}", network, code)


def _weighed(condition: str, weight: float) -> list[str]:
    """As in the paper, a condition that has been generalised shows what is left of its weight."""
    if weight <= _FORGOTTEN:
        return []
    return [condition if weight >= 1 - _FORGOTTEN else f"{condition} ({weight:.1f})"]


def _rule(condition: str, action: str, network: Network, code: int) -> list[str]:
    return [f"IF    {condition};", f"THEN  {action};", f"WITH  reward of {network.reward_of(code):.3f}."]
