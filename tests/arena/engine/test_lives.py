from itertools import pairwise

import pytest
from attrs import evolve
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import WEST, Rig
from tests.support.maps.small_maps import box, hall
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon as W


def kill(rig, shooter, target):
    target.state["health"] = 1
    shooter.send(f"SHOOT {{Target {target.id}}}")
    rig.until(lambda: not target.alive)
    shooter.send("STOPSHOOT")


def test_a_frag_is_told_to_each_in_its_own_way(rig):
    shooter, target = rig.duel(500)
    onlooker, absent = rig.bot(0, 300), rig.bot(0, -300, yaw=WEST)
    kill(rig, shooter, target)
    events, bullet = (m.Damaged, m.Hit, m.Died, m.Killed), "XWeapons.DamTypeAssaultBullet"
    hit, death = target.read(*events)
    assert (hit.damage, hit.instigator, death.killer, death.damage_type) == (7, shooter.id, shooter.id, bullet)
    assert [(event.keyword, event.id) for event in shooter.read(*events)] == [("HIT", target.id), ("KIL", target.id)]
    assert [(k.killer, k.damage_type) for bot in (onlooker, absent) for k in bot.read(*events)] == [
        (shooter.id, bullet),
        (shooter.id, None),
    ]
    assert rig.control().batch(m.Score)[:2] == [m.Score(shooter.id, 1, 0), m.Score(target.id, 0, 1)]


def test_the_dead_get_no_batches_ignore_commands_and_are_back_in_a_second_with_starting_weapons(rig):
    shooter, target = rig.duel(500)
    target.arm(W.MINIGUN)
    kill(rig, shooter, target)
    target.ask("CMOVE", "SHOOT")
    assert rig.until(lambda: target.alive) == 1
    assert " ".join(target.keywords()[:6]) == "SPW AIN IPK AIN IPK CWP"
    me = target.report()
    assert (me.health, me.velocity, me.shooting, me.weapon) == (100, (0, 0, 0), False, "DM-Hall.AssaultRifle")
    assert target.ask("CHANGEWEAPON {Id DM-Hall.Minigun}") == []


def test_two_can_kill_each_other_in_one_tick(rig):
    one, other = rig.duel(300, health=1)
    one.state["health"] = 1
    other.send(f"SHOOT {{Target {one.id}}}")
    one.fire(at=other)
    assert [(bot.score, bot.deaths) for bot in (one, other)] == [(1, 1), (1, 1)]


def test_adrenaline_is_10_for_first_blood_5_for_a_frag_and_10_for_ending_a_spree(rig):
    shooter, target = rig.duel(500)
    for expected in (10, 15, 20, 25, 30):
        kill(rig, shooter, target)
        target.send("RESPAWN {StartLocation 500,0,44}")
        rig.run(3)
        assert shooter.adrenaline == expected
    kill(rig, target, shooter)
    assert target.adrenaline == 10


@pytest.mark.parametrize(("fires", "seconds"), [(False, 2), (True, 0)])
def test_spawn_protection_lasts_2_seconds_or_until_firing(rig, fires, seconds):
    shooter, target = rig.bot(), rig.bot(200)
    shooter.send(f"SHOOT {{Target {target.id}}}")
    target.send("SHOOT" if fires else "STOP")
    assert seconds <= rig.until(lambda: target.health < 100) <= seconds + 0.2


def test_a_suicide_costs_a_point_even_under_spawn_protection(rig):
    bot = rig.bot()
    bot.arm(W.ROCKET_LAUNCHER)
    bot.send("CHATTR {Health 10}", "SHOOT {Location 30,0,0}")
    rig.until(lambda: not bot.alive, most=0.5)
    assert ([death.killer for death in bot.read(m.Died)], bot.score) == ([bot.id], -1)


@pytest.fixture
def tower():
    """Two players on a platform from which a fall kills."""
    rig = Rig(hall(box(-100, -100, 0, 400, 100, 4000)))
    shooter, target = rig.bot(z=4044), rig.bot(380, z=4044)
    rig.run(2)
    return rig, shooter, target


def fall(rig, target):
    target.send("CMOVE")
    rig.until(lambda: not target.alive)
    [death] = target.read(m.Died)
    assert (death.damage_type, death.caused_by_world) == ("Engine.Fell", True)
    return death.killer


@pytest.mark.parametrize("weapon", [W.SHOCK_RIFLE, W.ASSAULT_RIFLE])
def test_a_fall_is_credited_to_whoever_hit_the_victim_since_it_last_landed(tower, weapon):
    rig, shooter, target = tower
    shooter.arm(weapon)
    shooter.fire(at=target)
    assert (fall(rig, target), shooter.score, target.score) == (shooter.id, 1, 0)


def test_a_landing_ends_the_credit(tower):
    rig, shooter, target = tower
    shooter.fire(at=target)
    target.send("JUMP")
    rig.run(1)
    assert target.health < 100
    assert (fall(rig, target), shooter.score, target.score) == (None, 0, -1)


def test_a_player_who_has_left_gets_no_credit_and_nor_does_the_next_to_join(tower):
    rig, shooter, target = tower
    shooter.fire(at=target)
    shooter.send("QUIT")
    newcomer = rig.bot(-1000)
    assert (fall(rig, target), newcomer.score) == (None, 0)


def test_falling_out_of_the_world_kills():
    rig = Rig(evolve(hall(), solids=(box(-200, -200, -64, 200, 200, 0),)))
    bot = rig.bot()
    assert (fall(rig, bot), bot.score) == (None, -1)


def test_starts_vary_and_never_repeat_at_once(rig):
    bot, places = rig.bot(), []
    for _ in range(40):
        bot.send("RESPAWN")
        places.append(bot.position)
    assert len(set(places)) == 4
    assert all(one != following for one, following in pairwise(places))


def test_a_start_in_an_enemys_sight_is_avoided():
    rig = Rig(hall(box(700, -3000, 0, 720, 3000, 1000)))
    bot, _enemy = rig.bot(), rig.bot(200, 800)
    for _ in range(20):
        bot.send("RESPAWN")
        assert bot.x == 1600


@pytest.mark.parametrize("place", ["3030,0,44", "0,0,-500", "9e9,0,44", "0,0,1e9", "0,0,0"])
def test_a_start_where_nobody_could_stand_gives_a_player_start(rig, place):
    bot = rig.bot(200, 200)
    bot.send(f"RESPAWN {{StartLocation {place}}}")
    assert (bot.x in (0, 1600), bot.y in (0, 1600), bot.z) == (True, True, 44)


def test_a_manual_spawn_waits_for_each_respawn_and_a_second_request_does_not_linger(rig):
    bot, control = rig.bot(more="{ManualSpawn True}"), rig.control()
    for _ in range(2):
        control.send(f"KILL {{Id {bot.id}}}")
        rig.run(3)
        assert not bot.alive
        bot.send("RESPAWN", "RESPAWN")
        rig.tick()
        assert bot.alive
    assert bot.deaths == 2


def test_asking_to_respawn_does_not_shorten_death(rig):
    shooter, target = rig.duel(500)
    kill(rig, shooter, target)
    target.send("RESPAWN {StartLocation 700,700,44}")
    assert rig.until(lambda: target.alive) == about(1)
    assert target.position == (700, 700, 44)
