import pytest

from tourney.agent import Weapon
from tourney_bots.falcon.pending_shots import PendingShots

ROCKET, BULLET = "XWeapons.DamTypeRocket", "XWeapons.DamTypeMinigunBullet"


def outcomes(shots, now=100.0):
    return [(shot.weapon, shot.distance, pytest.approx(shot.reward)) for shot in shots.settle(now)]


@pytest.mark.parametrize(("damage", "reward"), [(0, 0.0), (7, 0.57), (45, 0.95), (50, 1.0), (140, 1.0)])
def test_equation_14(damage, reward):
    shots = PendingShots()
    shots.fired(Weapon.SHOCK_RIFLE, 500, 1.0)
    if damage:
        shots.hit("a", damage, "XWeapons.DamTypeShockBeam", 1.0)
    assert outcomes(shots) == [(Weapon.SHOCK_RIFLE, 500, reward)]


def test_a_slow_rocket_is_credited_to_its_own_weapon_and_distance_after_a_switch():
    shots = PendingShots()
    shots.fired(Weapon.ROCKET_LAUNCHER, 2700, 0.0)
    shots.fired(Weapon.MINIGUN, 1900, 1.8)
    assert outcomes(shots, 1.9) == [], "it is still in the air"
    shots.hit("a", 30, ROCKET, 2.0)
    assert outcomes(shots) == [(Weapon.ROCKET_LAUNCHER, 2700, 0.8), (Weapon.MINIGUN, 1900, 0.0)]


def test_of_two_rockets_in_the_air_the_one_that_was_due_gets_the_hit_and_the_other_the_miss():
    shots = PendingShots()
    shots.fired(Weapon.ROCKET_LAUNCHER, 2900, 0.0)
    shots.fired(Weapon.ROCKET_LAUNCHER, 400, 1.0)
    shots.hit("a", 20, ROCKET, 1.4)
    assert outcomes(shots) == [(Weapon.ROCKET_LAUNCHER, 2900, 0.0), (Weapon.ROCKET_LAUNCHER, 400, 0.7)]


def test_a_burst_is_one_shot_and_the_kill_goes_to_the_last_that_hit():
    shots = PendingShots()
    for cycle in range(5):
        shots.fired(Weapon.MINIGUN, 600 - 10 * cycle, cycle * 0.2)
        shots.hit("a", 8, BULLET, cycle * 0.2)
    shots.killed("a")
    assert outcomes(shots) == [(Weapon.MINIGUN, 600, 0.82), (Weapon.MINIGUN, 560, 1.0)]


def test_a_kill_by_an_unrecorded_shot_is_not_given_to_an_earlier_weapon():
    shots = PendingShots()
    shots.fired(Weapon.MINIGUN, 600, 0.0)
    shots.hit("a", 8, BULLET, 0.0)
    shots.hit("a", 90, ROCKET, 0.4)
    shots.killed("a")
    assert outcomes(shots) == [(Weapon.MINIGUN, 600, 0.58)]
