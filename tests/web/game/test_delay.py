"""A few of the delay benchmark's fights, so that the game stays playable over a slow network."""

from collections import Counter

import numpy as np

from benchmarks.reliability import delay
from tourney.gamedata.physics import RADIUS
from tourney.gamedata.weapons import Weapon


def test_the_game_is_playable_with_150_ms_of_delay_and_a_seed_repeats_its_fight():
    *fights, again = delay.play([1, 2, 3, 1], *delay.DELAYED)
    counts = sum((each.counts for each in fights), Counter())
    assert again == fights[0]
    assert counts["late"] < 0.01 * counts["inputs"]
    assert np.percentile(np.concatenate([each.corrections for each in fights]), 99) < RADIUS
    assert counts["hit", Weapon.SHOCK_RIFLE] > 0.6 * counts["fired", Weapon.SHOCK_RIFLE] > 0
    assert counts["hit", Weapon.LINK_GUN] > 0.05 * counts["fired", Weapon.LINK_GUN] > 0
