import math

import pytest
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import WEST, Rig
from tests.support.maps.small_maps import box, hall
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon as W

TOUGH = 100_000
PRIMARY, ALTERNATE = False, True


def ammo(bot, weapon):
    return bot.state["ammo"][weapon]


def shots_in_flight(rig):
    shots = rig.game.world.projectiles
    return shots[shots["live"]]


def speed(thing):
    return math.hypot(thing["vx"], thing["vy"], thing["vz"])


@pytest.mark.parametrize(
    ("weapon", "alt", "hold", "cause", "least", "most", "cost"),
    [
        (W.SHIELD_GUN, PRIMARY, 0.1, "ShieldImpact", 40, 40, 0),
        (W.SHIELD_GUN, PRIMARY, 1.45, "ShieldImpact", 94, 95, 0),
        (W.SHIELD_GUN, PRIMARY, 3, "ShieldImpact", 150, 150, 0),
        (W.ASSAULT_RIFLE, PRIMARY, 0.1, "AssaultBullet", 7, 7, 1),
        (W.ASSAULT_RIFLE, ALTERNATE, 0.1, "AssaultGrenade", 60, 70, 0),
        (W.BIO_RIFLE, PRIMARY, 0.1, "BioGlob", 36, 39, 1),
        (W.BIO_RIFLE, ALTERNATE, 1.1, "BioGlob", 92, 96, 4),
        (W.BIO_RIFLE, ALTERNATE, 4, "BioGlob", 200, 210, 10),
        (W.SHOCK_RIFLE, PRIMARY, 0.1, "ShockBeam", 45, 45, 1),
        (W.SHOCK_RIFLE, ALTERNATE, 0.1, "ShockBall", 43, 45, 1),
        (W.LINK_GUN, PRIMARY, 0.1, "LinkPlasma", 30, 30, 2),
        (W.LINK_GUN, ALTERNATE, 0.1, "LinkShaft", 9, 9, 1),
        (W.MINIGUN, PRIMARY, 0.3, "MinigunBullet", 7, 8, 1),
        (W.MINIGUN, ALTERNATE, 0.2, "MinigunAlt", 14, 16, 1),
        (W.FLAK_CANNON, PRIMARY, 0.1, "FlakChunk", 117, 117, 1),
        (W.FLAK_CANNON, ALTERNATE, 0.1, "FlakShell", 78, 90, 1),
        (W.ROCKET_LAUNCHER, PRIMARY, 0.1, "Rocket", 78, 90, 1),
        (W.ROCKET_LAUNCHER, ALTERNATE, 0.1, "Rocket", 78, 90, 1),
        (W.ROCKET_LAUNCHER, ALTERNATE, 1, "Rocket", 156, 180, 2),
        (W.ROCKET_LAUNCHER, ALTERNATE, 2, "Rocket", 234, 270, 3),
        (W.LIGHTNING_GUN, PRIMARY, 0.1, "SniperShot", 70, 70, 1),
        (W.LIGHTNING_GUN, ALTERNATE, 1, "SniperShot", 0, 0, 0),
    ],
)
def test_what_one_shot_does_and_costs(rig, weapon, alt, hold, cause, least, most, cost):
    shooter, target = rig.duel(120, weapon, TOUGH)
    shooter.send("CONF {Invulnerable True}")
    shooter.state["skill"], before = 5, ammo(shooter, weapon)  # too low to go for the head
    shooter.fire(hold, alt, at=target)
    rig.run(0.4)
    hits = [hit for hit in shooter.read(m.Hit) if hit.damage_type == f"XWeapons.DamType{cause}"]
    assert least <= sum(hit.damage for hit in hits) <= most
    assert [hit.damage for hit in hits] == [d.damage for d in target.read(m.Damaged) if d.damage_type.endswith(cause)]
    assert before - ammo(shooter, weapon) == cost


@pytest.mark.parametrize(
    ("weapon", "alt", "interval", "cost", "spin_up"),
    [
        (W.ASSAULT_RIFLE, PRIMARY, 0.16, 1, 0),
        (W.BIO_RIFLE, PRIMARY, 0.33, 1, 0),
        (W.SHOCK_RIFLE, PRIMARY, 0.7, 1, 0),
        (W.SHOCK_RIFLE, ALTERNATE, 0.6, 1, 0),
        (W.LINK_GUN, PRIMARY, 0.2, 2, 0),
        (W.LINK_GUN, ALTERNATE, 0.12, 1, 0),
        (W.MINIGUN, PRIMARY, 0.067, 1, 0.27),
        (W.MINIGUN, ALTERNATE, 0.2, 1, 0.15),
        (W.FLAK_CANNON, PRIMARY, 0.895, 1, 0),
        (W.FLAK_CANNON, ALTERNATE, 1.11, 1, 0),
        (W.ROCKET_LAUNCHER, PRIMARY, 0.9, 1, 0),
        (W.LIGHTNING_GUN, PRIMARY, 1.6, 1, 0),
    ],
)
def test_rate_of_fire(rig, weapon, alt, interval, cost, spin_up):
    bot = rig.bot()
    bot.arm(weapon)
    full = ammo(bot, weapon)
    bot.send(f"SHOOT {{Alt {alt}}}")
    assert rig.until(lambda: ammo(bot, weapon) < full) == about(spin_up, abs=0.026)
    assert rig.until(lambda: ammo(bot, weapon) <= full - 11 * cost) == about(10 * interval, abs=0.026)


@pytest.mark.parametrize(
    ("weapon", "alt", "interval"),
    [
        (W.SHIELD_GUN, PRIMARY, 0.6),
        (W.ASSAULT_RIFLE, ALTERNATE, 0.81),
        (W.BIO_RIFLE, ALTERNATE, 0.33),
        (W.ROCKET_LAUNCHER, ALTERNATE, 0.95),
    ],
)
def test_a_charged_mode_fires_on_release_and_then_rests(rig, weapon, alt, interval):
    bot = rig.bot()
    bot.arm(weapon)
    bot.fire(0.5, alt)
    assert bot.last_shot_at == 0
    rig.tick()
    assert bot.last_shot_at > 0
    bot.send(f"SHOOT {{Alt {alt}}}")
    assert rig.until(lambda: bot.charging) == about(interval, abs=0.026)


def test_three_loaded_rockets_leave_by_themselves_in_a_fan(rig):
    bot = rig.bot()
    bot.arm(W.ROCKET_LAUNCHER)
    bot.send("SHOOT {Alt True}")
    assert rig.until(lambda: len(shots_in_flight(rig))) == about(2.3, abs=0.03)
    yaws = [math.atan2(shot["vy"], shot["vx"]) / math.tau * 65536 for shot in shots_in_flight(rig)]
    assert yaws == about([-1000, 0, 1000])


@pytest.mark.parametrize(
    ("weapon", "alt", "hold", "name", "forward", "falls", "radius"),
    [
        (W.ASSAULT_RIFLE, ALTERNATE, 0.025, "Grenade", 850 + 750 * 0.025, True, 220),
        (W.ASSAULT_RIFLE, ALTERNATE, 2, "Grenade", 1600, True, 220),
        (W.BIO_RIFLE, PRIMARY, 0.025, "BioGlob", 2000, True, 120),
        (W.BIO_RIFLE, ALTERNATE, 1.1, "BioGlob", 2000 * 4.4 / 5.6, True, 240),
        (W.SHOCK_RIFLE, ALTERNATE, 0.025, "ShockProjectile", 1150, False, 150),
        (W.FLAK_CANNON, PRIMARY, 0.025, "FlakChunk", 2500, False, 0),
        (W.FLAK_CANNON, ALTERNATE, 0.025, "FlakShell", 1200, True, 220),
        (W.ROCKET_LAUNCHER, PRIMARY, 0.025, "RocketProj", 1350, False, 220),
    ],
)
def test_how_projectiles_fly(rig, weapon, alt, hold, name, forward, falls, radius):
    bot = rig.bot()
    bot.send("CONF {VisionTime 0.05}")
    bot.arm(weapon)
    bot.fire(hold, alt)
    first, second = bot.batch(m.Projectile)[0], bot.batch(m.Projectile)[0]
    assert (first.type, first.damage_radius, second.id) == (f"XWeapons.{name}", radius, first.id)
    assert first.velocity[0] == about(forward, rel=0.005)
    assert first.velocity[2] - second.velocity[2] == about(950 * 0.05 * falls, abs=0.02)


def test_a_link_bolt_gathers_speed_up_to_4000(rig):
    bot = rig.bot(-2900)
    bot.arm(W.LINK_GUN)
    bot.fire()
    rig.run(0.475)
    assert speed(shots_in_flight(rig)[0]) == about(2500)
    rig.run(0.8)
    assert speed(shots_in_flight(rig)[0]) == about(4000)


@pytest.mark.parametrize(("weapon", "alt", "reach"), [(W.SHIELD_GUN, PRIMARY, 112), (W.LINK_GUN, ALTERNATE, 1100)])
@pytest.mark.parametrize("beyond", [-2, 2])
def test_short_weapons_end_at_their_reach(rig, weapon, alt, reach, beyond):
    shooter, target = rig.duel(reach + 25 + beyond, weapon)
    shooter.fire(alt=alt)
    rig.run(0.1)
    assert (target.health < 100) == (beyond < 0)


@pytest.mark.parametrize("weapon", list(W)[1:])
def test_a_wall_stops_everything(weapon):
    rig = Rig(hall(box(250, -3000, 0, 252, 3000, 5000)))
    shooter, target = rig.duel(280, weapon)
    for alt in (PRIMARY, ALTERNATE):
        shooter.send("CONF {Invulnerable True}", f"SHOOT {{Location 280,0,44}} {{Alt {alt}}}")
        rig.run(2)
    shooter.send("STOPSHOOT")
    rig.run(3)
    assert shooter.last_shot_at > 0
    assert target.health == 100


@pytest.mark.parametrize("aside", [30, 100, 200, 250])
def test_splash_falls_off_with_distance(aside):
    rig = Rig(hall(box(1001, -1000, 0, 1100, 1000, 500)))
    shooter, bystander = rig.bot(), rig.bot(970, aside)
    rig.run(2)
    shooter.arm(W.ROCKET_LAUNCHER)
    share = max(0, 1 - (math.dist(bystander.position, (1000, 0, 82)) - 25) / 220)
    shooter.fire()
    rig.until(lambda: not len(shots_in_flight(rig)))
    assert 100 - bystander.health == int(90 * share)
    assert bystander.vy == about(500 * share * aside / math.hypot(30, aside, 38))


def test_a_shock_beam_throws_its_victim_back_and_off_the_ground(rig):
    shooter, target = rig.duel(500, W.SHOCK_RIFLE)
    shooter.fire()
    assert (target.vx, target.vz, target.airborne) == (about(600), about(240), True)


def test_a_rocket_at_ones_feet_does_full_damage_and_six_tenths_of_the_push(rig):
    bot = rig.bot()
    bot.arm(W.ROCKET_LAUNCHER)
    bot.send("TURNTO {Rotation -16383,0,0}")
    rig.run(0.5)
    bot.fire()
    rig.until(lambda: bot.health < 100)
    share = 1 - (43 - 25) / 220
    assert (100 - bot.health, bot.vz) == (int(90 * share), about(0.6 * 500 * share, abs=1))
    assert [message.keyword for message in bot.read(m.Damaged, m.Hit)] == ["DAM", "HIT"]


def test_a_beam_through_a_shock_ball_makes_a_combo(rig):
    shooter, bystander = rig.bot(), rig.bot(750, 120)
    rig.run(2)
    shooter.arm(W.SHOCK_RIFLE)
    bystander.send("CHATTR {Health 199}")
    shooter.fire(alt=True)
    shooter.send(f"SHOOT {{Target {shooter.batch(m.Projectile)[0].id}}}")
    places = []
    rig.until(lambda: not len(shots_in_flight(rig)) or places.append(tuple(shots_in_flight(rig)[["x", "y", "z"]][0])))
    [hit] = bystander.read(m.Damaged)
    share = 1 - (math.dist(places[-1], (750, 120, 44)) - 25) / 275
    assert (hit.damage_type, hit.damage) == ("XWeapons.DamTypeShockCombo", int(200 * share))
    assert ammo(shooter, W.SHOCK_RIFLE) == 20 - 1 - 1 - 3


def test_two_beams_through_one_ball_make_one_combo(rig):
    one, other, bystander = rig.bot(), rig.bot(2000, yaw=WEST), rig.bot(750, 120)
    for bot in (one, other, one):
        bot.arm(W.SHOCK_RIFLE)
    bystander.state["health"] = TOUGH
    one.fire(alt=True)
    rig.run(0.6)
    other.send("SHOOT")
    one.fire()
    assert 100 < sum(bystander.damage()) < 200


def test_lightning_doubles_on_the_head(rig):
    shooter, target = rig.duel(1000, W.LIGHTNING_GUN, health=199)
    shooter.fire()
    assert [(hit.damage_type, hit.damage) for hit in target.read(m.Damaged)] == [
        ("XWeapons.DamTypeSniperHeadShot", 140)
    ]


def test_lightning_arcs_to_bystanders_for_half(rig):
    shooter, target = rig.duel(1000, W.LIGHTNING_GUN, TOUGH)
    bystander = rig.bot(975, 55)
    bystander.state["health"] = TOUGH
    shooter.fire(24, at=target)
    assert set(bystander.damage()) == {35}


@pytest.mark.parametrize(("weapon", "alt", "fuse"), [(W.ASSAULT_RIFLE, ALTERNATE, 2), (W.BIO_RIFLE, PRIMARY, 2.25)])
def test_grenades_and_globs_burst_some_time_after_landing(rig, weapon, alt, fuse):
    bot = rig.bot(-2000)
    bot.arm(weapon)
    bot.fire(alt=alt)
    rig.run(0.1)
    rig.until(lambda: shots_in_flight(rig)[0]["vz"] >= 0)
    assert rig.until(lambda: not len(shots_in_flight(rig))) == about(fuse, abs=0.026)


def test_a_landed_glob_bursts_on_whoever_treads_in_it(rig):
    shooter, walker = rig.bot(), rig.bot(850, 200)
    rig.run(2)
    shooter.arm(W.BIO_RIFLE)
    shooter.fire()
    rig.run(0.5)
    walker.send(f"MOVE {{FirstLocation {shots_in_flight(rig)[0]['x']},0,44}}")
    assert rig.until(lambda: walker.health < 100) < 1


def test_a_large_glob_splits_on_landing_and_a_shell_scatters_six_chunks():
    for weapon, pieces in ((W.BIO_RIFLE, 6), (W.FLAK_CANNON, 6)):
        rig = Rig()
        bot = rig.bot()
        bot.arm(weapon)
        bot.fire(3 if weapon is W.BIO_RIFLE else 0.1, alt=True)
        rig.until(lambda rig=rig: rig.game.state["serial"] > 1)
        assert rig.game.state["serial"] == (pieces if weapon is W.BIO_RIFLE else 1 + pieces)


def test_flak_bounces_back_at_its_shooter():
    rig = Rig(hall(box(60, -500, 0, 100, 500, 500)))
    bot = rig.bot()
    bot.arm(W.FLAK_CANNON)
    bot.state["health"] = TOUGH
    bot.fire(8)
    assert set(bot.damage()) == {13}


def test_the_assault_rifle_sprays_wider_in_a_burst():
    def hits(pause):
        rig = Rig()
        shooter, target = rig.duel(1200, health=TOUGH)
        shooter.send("TURNTO {Location 1200,0,44}")
        rig.tick()
        for _ in range(40):
            shooter.fire()
            rig.run(pause)
        return len(target.damage())

    assert hits(pause=0.6) == 40
    assert hits(pause=0.15) < 25


def test_the_shield_gun_hurts_and_throws_its_user_off_a_wall():
    rig = Rig(hall(box(60, -500, 0, 100, 500, 500)))
    bot = rig.bot()
    bot.arm(W.SHIELD_GUN)
    bot.fire(3)
    rig.tick()
    assert (bot.health, bot.vx) == (100 - 8 - 45, about(-600))


def raise_shield(rig, bot):
    bot.arm(W.SHIELD_GUN)
    bot.send("SHOOT {Alt True}")
    rig.tick()


def test_the_shield_costs_15_then_5_a_second_and_comes_back_as_fast(rig):
    bot = rig.bot()
    raise_shield(rig, bot)
    rig.run(2)
    assert ammo(bot, W.SHIELD_GUN) == 75
    bot.send("STOPSHOOT")
    rig.run(2)
    assert ammo(bot, W.SHIELD_GUN) == about(85, abs=1)


@pytest.mark.parametrize(("degrees", "damage", "cost"), [(0, 40, 50), (60, 40, 50), (75, 140, 0)])
def test_the_shield_stops_up_to_100_from_the_front(rig, degrees, damage, cost):
    shooter, target = rig.duel(1000, W.LIGHTNING_GUN, health=199)
    target.send(f"TURNTO {{Rotation 0,{WEST + degrees * 182},0}}")
    raise_shield(rig, target)
    shooter.fire()
    assert (target.damage(), ammo(target, W.SHIELD_GUN)) == ([damage], about(85 - cost, abs=1))


@pytest.mark.parametrize(("weapon", "damage"), [(W.SHOCK_RIFLE, 45), (W.LINK_GUN, 30)])
def test_the_shield_sends_back_beams_and_bolts(rig, weapon, damage):
    shooter, target = rig.duel(500, weapon)
    raise_shield(rig, target)
    shooter.fire()
    rig.run(1)
    assert (target.health, shooter.health) == (100, 100 - damage)


@pytest.mark.parametrize(("weapon", "seconds"), [(W.SHOCK_RIFLE, 0.66), (W.LIGHTNING_GUN, 0.69)])
def test_a_switch_takes_its_time_and_nothing_fires_meanwhile(rig, weapon, seconds):
    bot = rig.bot()
    bot.send(f"ADDINV {{Type {weapon.facts.class_name}Pickup}}")
    bot.send(f"CHANGEWEAPON {{Id DM-Hall.{weapon.facts.name}}}", "SHOOT")
    assert rig.until(lambda: bot.weapon == weapon) == about(seconds, abs=0.05)
    assert bot.last_shot_at == 0


@pytest.mark.parametrize(("weapon", "wait"), [(W.ROCKET_LAUNCHER, 0.45), (W.LIGHTNING_GUN, 0.4)])
def test_a_switch_waits_out_part_of_the_last_shot(rig, weapon, wait):
    bot = rig.bot()
    bot.arm(weapon)
    bot.fire()
    bot.send("CHANGEWEAPON {Id DM-Hall.AssaultRifle}")
    assert rig.until(lambda: bot.weapon != weapon) == about(wait + 0.66, abs=0.05)


def test_running_dry_ends_fire_and_takes_up_the_most_wanted_weapon(rig):
    bot = rig.bot()
    bot.send("ADDINV {Type XWeapons.BioRiflePickup}", "ADDINV {Type XWeapons.MinigunPickup}")
    bot.arm(W.SHOCK_RIFLE)
    bot.send("SHOOT")
    rig.run(16)
    assert (ammo(bot, W.SHOCK_RIFLE), bot.weapon, ammo(bot, W.MINIGUN)) == (0, W.MINIGUN, 150)
