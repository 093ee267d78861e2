"""Sums up a player's inputs in each step as the nearest action."""

from statistics import mode

import numpy as np

from tourney.agent.policy import actions
from tourney.agent.policy.actions import ACTION_CHOICES, ACTION_SIZES
from tourney.arena.engine.jit.records import Array
from tourney.gamedata.geometry import UNITS_PER_DEGREE, turn_between

_DODGE_KEYS = {1: (1, 0), 2: (0, 1), 3: (-1, 0), 4: (0, -1)}  # forward and right
_SECOND_JUMP_TICKS = 24  # by when the top of a leap is past


def actions_of(starts: Array, poses: Array, inputs: Array, step_ticks: int) -> tuple[Array, Array]:
    """An action for each pose in `starts`, and whether any input of its step was the player's own. `t` counts ticks."""
    leaps = _leaps(poses, inputs)
    taken, known = np.zeros((len(starts), len(ACTION_SIZES)), np.int64), np.zeros(len(starts), bool)
    bounds = np.searchsorted(inputs["t"], np.column_stack([starts["t"], starts["t"] + step_ticks]), "right")
    for step, (first, end) in enumerate(bounds.tolist()):
        if not inputs["guessed"][first:end].all():
            taken[step], known[step] = _action(starts[step], inputs[first:end], _first(leaps[first:end])), True
    return taken, known


def _action(start: Array, inputs: Array, leap: int) -> tuple[int, ...]:
    """Keys and stance are those held longest. A trigger that was pulled at all counts, and so does a press."""
    forward, right = mode(inputs[["forward", "right"]].tolist())
    if leap in (actions.DODGE, actions.DODGE_JUMP):  # which go the way of the keys
        ahead, aside = _DODGE_KEYS[_first(inputs["dodge"])]
        forward, right = (forward, right) if forward * ahead + right * aside > 0 else (ahead, aside)
    stance = mode(np.where(inputs["crouch"], actions.CROUCH, inputs["walk"] * actions.WALK).tolist())
    turn = _nearest("turn", turn_between(float(start["yaw"]), float(inputs["yaw"][-1])))
    look = _nearest("look", float(inputs["pitch"][-1]) - float(start["pitch"]))
    pressed = _first(inputs["fire"]), _first(inputs["weapon"][::-1]), _first(inputs["combo"])
    return forward % 3, right % 3, leap, stance, turn, look, *pressed


def _leaps(poses: Array, inputs: Array) -> Array:
    """By input. An action chooses a second jump at take-off, so a press in the air goes to the leap before it."""
    earlier = poses[np.maximum(np.searchsorted(poses["t"], inputs["t"]) - 1, 0)]
    leaps, take_off = np.zeros(len(inputs), np.int64), None
    for row in np.flatnonzero(inputs["jump"] | inputs["dodge"]).tolist():
        soon_after = take_off is not None and inputs["t"][row] - inputs["t"][take_off] <= _SECOND_JUMP_TICKS
        if inputs["dodge"][row] or not earlier["airborne"][row]:
            leaps[row], take_off = actions.DODGE if inputs["dodge"][row] else actions.JUMP, row
        elif soon_after:
            leaps[take_off] = actions.DODGE_JUMP if inputs["dodge"][take_off] else actions.DOUBLE_JUMP
    return leaps


def _first(values: Array) -> int:
    """That is not 0, if any is."""
    return next(filter(None, values.tolist()), 0)


def _nearest(name: str, units: float) -> int:
    return int(np.abs(np.array(ACTION_CHOICES[name]) - units / UNITS_PER_DEGREE).argmin())
