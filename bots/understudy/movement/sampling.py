"""Draws an act from the model's odds, corrected for what happens when a model plays on from its own acts.

The corrections are log odds, and the same for every model. They were fitted by varying them all at random from game to
game, and solving for those that bring the movement test's features nearest to people's.
"""

import functools
import random

import numpy as np

from ...imitation.dense_network import Floats
from ..acts import AT_REST, KEY_STATES, NO_KEY, TURN_EDGES, Act, Leap
from .features import squashed
from .model import FOOT_CLASSES, UnderstudyModel, turn_inputs

# A drawn act that is a little off has to be made good by later ones, so the raw odds give a player who weaves.
_TURN_SHARPNESS, _KEY_SHARPNESS = 1.15, 1.05
_START_RESTING, _KEEP_RESTING = -0.4, -0.55  # sharper odds alone would rest the mouse too often
_SIZE_OF_TURN, _KEEP_TURNING = -0.05, -0.1
# Many of people's stands were on lifts, for which the bot stands besides, so its own are made shorter.
_START_STANDING, _KEEP_STANDING = 0.0, -0.75
_JUMPING, _DODGING = -0.5, 0.5
# One for each of the eight directions, starting at forward, and then one for no key.
# Many sideways and backward keys were read from a slide along a wall.
_KEYS = np.array([0, 0.35, -0.3, -0.6, -0.6, -0.6, -0.3, 0.35, 0])
_CHANGING_SIDE = -0.35
_HOLDING_IN_THE_AIR = 0.3  # where keys do little, and so are often misread

_SIDES = np.array([0, 1, 1, 1, 0, -1, -1, -1, 0])
_TURNS = np.array([squashed(turn) for turn in (TURN_EDGES[:-1] + TURN_EDGES[1:]) / 2])


def draw_act(model: UnderstudyModel, situation: list[float], last: Act, airborne: bool, rng: random.Random) -> Act:
    odds = _TURN_SHARPNESS * model.eyes.outputs(situation) + _turn_corrections(last.turn)
    size = _draw(odds, rng)
    turn = 0.0 if size == AT_REST else rng.uniform(float(TURN_EDGES[size]), float(TURN_EDGES[size + 1]))
    odds = _KEY_SHARPNESS * model.feet.outputs([*situation, *turn_inputs(turn)])
    leap, keys = divmod(_draw(odds + _foot_corrections(last.keys, airborne), rng), KEY_STATES)
    return Act(turn, keys, Leap(leap))


def _turn_corrections(last: float) -> Floats:
    odds = _SIZE_OF_TURN * abs(_TURNS) + _KEEP_TURNING * squashed(last) * _TURNS
    odds[AT_REST] += _START_RESTING if last else _KEEP_RESTING
    return odds


@functools.cache
def _foot_corrections(held: int, airborne: bool) -> Floats:
    leap, keys = np.divmod(np.arange(FOOT_CLASSES), KEY_STATES)
    return (
        _KEYS[keys]
        + (_KEEP_STANDING if held == NO_KEY else _START_STANDING) * (keys == NO_KEY)
        + np.where(leap == Leap.DODGE, _DODGING, _JUMPING) * (leap != Leap.NONE)
        + _CHANGING_SIDE * (_SIDES[keys] * _SIDES[held] < 0)
        + _HOLDING_IN_THE_AIR * airborne * (keys == held)
    )


def _draw(log_odds: Floats, rng: random.Random) -> int:
    running = np.exp(log_odds - log_odds.max()).cumsum()
    return int(running.searchsorted(rng.random() * running[-1]))
