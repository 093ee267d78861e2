"""Corrects the fitted odds for what happens when the model plays on from its own acts.

The figures were chosen with the movement test, on the five maps to which the shipped model is fitted.
"""

import numpy as np

from ..acts import AT_REST, KEY_STATES, NO_KEY, TURN_CLASSES, Leap
from ..model import FOOT_CLASSES, Floats, Network

# A drawn act that is a little off has to be made good by later ones, so the raw odds give a player who weaves.
_SHARPNESS = 1.09
_RESTING = -0.25  # sharper odds alone would rest the mouse too often
# People stood on lifts and jumped gaps because the map made them, and the bot's own maps make it do so again.
_STANDING, _LEAPING = -0.35, -0.35
_SIDLING = -0.5  # sideways and backward keys, many of which were read from a slide along a wall


def tempered_eyes(eyes: Network) -> Network:
    return _tempered(eyes, _RESTING * (np.arange(TURN_CLASSES) == AT_REST))


def tempered_feet(feet: Network) -> Network:
    leap, keys = np.divmod(np.arange(FOOT_CLASSES), KEY_STATES)
    sidles = (keys >= 2) & (keys <= 6)
    return _tempered(feet, _STANDING * (keys == NO_KEY) + _LEAPING * (leap != Leap.NONE) + _SIDLING * sidles)


def _tempered(network: Network, log_odds: Floats) -> Network:
    last = network.layers[-1] * _SHARPNESS
    last[-1] += log_odds
    return Network([*network.layers[:-1], last])
