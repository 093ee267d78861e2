"""Draws an act from the model's odds, corrected for what happens when a model plays on from its own acts.

The corrections are log odds. They were chosen with the movement test, and are the same for every model.
"""

import functools
import random

import numpy as np

from .acts import AT_REST, KEY_STATES, NO_KEY, TURN_EDGES, Act, Leap
from .model import FOOT_CLASSES, Floats, Model, turn_inputs

# A drawn act that is a little off has to be made good by later ones, so the raw odds give a player who weaves.
_SHARPNESS = 1.09
_RESTING = -0.25  # sharper odds alone would rest the mouse too often
_STOPPING, _STAYING = 0.2, -0.7  # people's long stands were on lifts, and the bot's own maps make it wait again
_LEAPING = -0.3  # the same for jumps
_DIAGONAL, _SIDLING = 0.15, -0.8  # many sideways and backward keys were read from a slide along a wall
_HOLDING_IN_THE_AIR = 0.7  # where keys do little, and so are often misread


def draw_act(model: Model, situation: list[float], keys: int, airborne: bool, dice: random.Random) -> Act:
    odds = _SHARPNESS * model.eyes.log_odds(situation)
    odds[AT_REST] += _RESTING
    size = _draw(odds, dice)
    turn = 0.0 if size == AT_REST else dice.uniform(float(TURN_EDGES[size]), float(TURN_EDGES[size + 1]))
    odds = _SHARPNESS * model.feet.log_odds([*situation, *turn_inputs(turn)]) + _corrections(keys, airborne)
    leap, keys = divmod(_draw(odds, dice), KEY_STATES)
    return Act(turn, keys, Leap(leap))


@functools.cache
def _corrections(held: int, airborne: bool) -> Floats:
    leap, keys = np.divmod(np.arange(FOOT_CLASSES), KEY_STATES)
    return (
        (_STAYING if held == NO_KEY else _STOPPING) * (keys == NO_KEY)
        + _LEAPING * (leap != Leap.NONE)
        + _DIAGONAL * ((keys == 1) | (keys == 7))
        + _SIDLING * ((keys >= 2) & (keys <= 6))
        + _HOLDING_IN_THE_AIR * airborne * (keys == held)
    )


def _draw(log_odds: Floats, dice: random.Random) -> int:
    running = np.exp(log_odds - log_odds.max()).cumsum()
    return int(running.searchsorted(dice.random() * running[-1]))
