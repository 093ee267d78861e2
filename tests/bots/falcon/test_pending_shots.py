import pytest

from tourney.agent import Weapon
from tourney_bots.falcon.pending_shots import PendingShots

ROCKET, BULLET = "XWeapons.DamTypeRocket", "XWeapons.DamTypeMinigunBullet"


def lessons(ledger, now=100.0):
    return [(shot.weapon, shot.distance, pytest.approx(shot.reward)) for shot in ledger.settle(now)]


@pytest.mark.parametrize(("damage", "reward"), [(0, 0.0), (7, 0.57), (45, 0.95), (50, 1.0), (140, 1.0)])
def test_equation_14(damage, reward):
    ledger = PendingShots()
    ledger.fired(Weapon.SHOCK_RIFLE, 500, 1.0)
    if damage:
        ledger.hit("a", damage, "XWeapons.DamTypeShockBeam", 1.0)
    assert lessons(ledger) == [(Weapon.SHOCK_RIFLE, 500, reward)]


def test_a_slow_rocket_is_credited_to_its_own_weapon_and_distance_after_a_switch():
    ledger = PendingShots()
    ledger.fired(Weapon.ROCKET_LAUNCHER, 2700, 0.0)
    ledger.fired(Weapon.MINIGUN, 1900, 1.8)
    assert lessons(ledger, 1.9) == [], "it is still in the air"
    ledger.hit("a", 30, ROCKET, 2.0)
    assert lessons(ledger) == [(Weapon.ROCKET_LAUNCHER, 2700, 0.8), (Weapon.MINIGUN, 1900, 0.0)]


def test_of_two_rockets_in_the_air_the_one_that_was_due_gets_the_hit_and_the_other_the_miss():
    ledger = PendingShots()
    ledger.fired(Weapon.ROCKET_LAUNCHER, 2900, 0.0)
    ledger.fired(Weapon.ROCKET_LAUNCHER, 400, 1.0)
    ledger.hit("a", 20, ROCKET, 1.4)
    assert lessons(ledger) == [(Weapon.ROCKET_LAUNCHER, 2900, 0.0), (Weapon.ROCKET_LAUNCHER, 400, 0.7)]


def test_a_burst_is_one_shot_and_the_kill_goes_to_the_last_that_hit():
    ledger = PendingShots()
    for cycle in range(5):
        ledger.fired(Weapon.MINIGUN, 600 - 10 * cycle, cycle * 0.2)
        ledger.hit("a", 8, BULLET, cycle * 0.2)
    ledger.killed("a")
    assert lessons(ledger) == [(Weapon.MINIGUN, 600, 0.82), (Weapon.MINIGUN, 560, 1.0)]


def test_a_kill_by_an_unrecorded_shot_is_not_given_to_an_earlier_weapon():
    ledger = PendingShots()
    ledger.fired(Weapon.MINIGUN, 600, 0.0)
    ledger.hit("a", 8, BULLET, 0.0)
    ledger.hit("a", 90, ROCKET, 0.4)
    ledger.killed("a")
    assert lessons(ledger) == [(Weapon.MINIGUN, 600, 0.58)]
