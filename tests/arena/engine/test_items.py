import pytest
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import WEST, Rig
from tests.support.maps.small_maps import hall
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon as W

SMALL, LARGE = "XPickups.ShieldPack", "XPickups.SuperShieldPack"


def with_item(kind, x=0, **options):
    return Rig(hall(items=[(kind, (x, 0, 0))]), **options)


def give(bot, *classes):
    bot.send(*(f"ADDINV {{Type {name}}}" for name in classes))


@pytest.mark.parametrize(
    ("packs", "armour", "lost", "left"),
    [
        ([], 0, 40, 0),
        ([SMALL], 50, 20, 30),
        ([SMALL, SMALL], 50, 20, 30),
        ([LARGE], 100, 10, 70),
        ([SMALL, LARGE], 150, 0, 110),
        ([LARGE, SMALL], 150, 0, 110),
        ([LARGE, LARGE], 150, 0, 110),
    ],
)
def test_what_40_damage_costs_in_each_armour(rig, packs, armour, lost, left):
    shooter, target = rig.duel(100, W.SHIELD_GUN)
    give(target, *packs)
    me = target.report()
    assert (me.armor, me.small_armor) == (armour, 50 * (SMALL in packs))
    shooter.fire()
    rig.tick()
    assert (target.damage(), target.health, target.armour) == ([lost], 100 - lost, left)


@pytest.mark.parametrize(("packs", "lost", "left"), [([SMALL], 90, 0), ([LARGE], 40, 0), ([SMALL, LARGE], 28, 38)])
def test_what_one_layer_cannot_cover_of_140_passes_to_the_next(rig, packs, lost, left):
    shooter, target = rig.duel(500, W.LIGHTNING_GUN)
    give(target, *packs)
    shooter.fire()
    assert (100 - target.health, target.armour) == (lost, left)


def test_armour_softens_a_fall(rig):
    bot = rig.bot(z=44 + 1706)
    give(bot, SMALL)
    rig.run(3)
    assert (bot.health, bot.armour) == (75, 25)


@pytest.mark.parametrize(
    ("kind", "before", "after", "taken"),
    [
        ("vial", 100, 105, True),
        ("vial", 197, 199, True),
        ("health", 50, 75, True),
        ("health", 90, 100, True),
        ("health", 100, 100, False),
        ("health", 150, 150, False),
        ("keg", 50, 150, True),
        ("keg", 150, 199, True),
    ],
)
def test_health(kind, before, after, taken):
    rig = with_item(kind)
    rig.run(30)
    bot = rig.bot()
    bot.send(f"CHATTR {{Health {before}}}")
    rig.tick()
    assert (bot.health, "DM-Hall" in "".join(p.id for p in bot.read(m.PickedUp) if "Health" in p.type)) == (
        after,
        taken,
    )


@pytest.mark.parametrize(
    ("kind", "first", "again"),
    [
        ("vial", 0, 30),
        ("health", 0, 30),
        ("adrenaline", 0, 30),
        ("flak-ammo", 0, 30),
        ("minigun", 0, 30),
        ("shield", 30, 30),
        ("keg", 30, 60),
        ("super-shield", 30, 60),
        ("double-damage", 30, 90),
    ],
)
def test_when_items_appear_and_come_back(kind, first, again):
    rig = with_item(kind, weapon_stay=False, recording=True)
    rig.bot().send("CHATTR {Health 10}", "CONF {SynchronousOff True}")
    rig.run(first + again + 1)
    assert list(rig.match.dispatcher.take_journal().tracks["pickups"]["t"]) == about([first, first + again], abs=0.03)


@pytest.mark.parametrize(("kind", "radius"), [("vial", 24), ("adrenaline", 32), ("flak-ammo", 22), ("minigun", 36)])
@pytest.mark.parametrize("beyond", [-1, 1])
def test_an_item_is_taken_when_the_cylinders_overlap(kind, radius, beyond):
    rig = with_item(kind, x=25 + radius + beyond)
    bot = rig.bot()
    bot.read()
    rig.tick()
    assert len(bot.read(m.PickedUp)) == (beyond < 0)


@pytest.mark.parametrize(
    ("weapon", "box", "initial", "in_box", "most"),
    [
        (W.BIO_RIFLE, "Bio", 20, 20, 50),
        (W.SHOCK_RIFLE, "Shock", 20, 10, 50),
        (W.LINK_GUN, "Link", 70, 50, 220),
        (W.MINIGUN, "Minigun", 150, 50, 300),
        (W.FLAK_CANNON, "Flak", 15, 10, 35),
        (W.ROCKET_LAUNCHER, "Rocket", 12, 9, 30),
        (W.LIGHTNING_GUN, "Sniper", 15, 10, 40),
        (W.ASSAULT_RIFLE, "Assault", 100, 50, 200),
    ],
)
def test_ammo_and_its_cap(rig, weapon, box, initial, in_box, most):
    bot = rig.bot()
    if weapon is not W.ASSAULT_RIFLE:
        bot.arm(weapon)
    for boxes in range(5):
        me = bot.report()
        grenades = min(8, 4 + 4 * boxes) if weapon is W.ASSAULT_RIFLE else 0
        assert (me.primary_ammo, me.secondary_ammo) == (min(most, initial + boxes * in_box), grenades)
        give(bot, f"XWeapons.{box}AmmoPickup")
    assert bot.ask(f"ADDINV {{Type XWeapons.{box}AmmoPickup}}") == []


@pytest.mark.parametrize(("stay", "second_gets"), [(True, 150), (False, 0)])
def test_a_weapon_that_stays_serves_everyone_once(stay, second_gets):
    rig = with_item("minigun", weapon_stay=stay)
    first, second = rig.bot(30), rig.bot(-30)
    first.read()
    rig.run(5)
    assert [message.keyword for message in first.read(m.WeaponAdded, m.PickedUp)] == ["AIN", "IPK"]
    assert [bot.state["ammo"][W.MINIGUN] for bot in (first, second)] == [150, second_gets]


def test_double_damage_lasts_30_seconds(rig):
    shooter, target = rig.duel(300)
    give(shooter, "XPickups.UDamagePack")
    end = rig.game.time + 30
    assert shooter.report().u_damage_time == about(end)
    for time in (end - 1, end):
        rig.run(time - rig.game.time)
        shooter.fire(at=target)
    assert target.damage() == [14, 7]


def test_the_dead_drop_their_weapon_with_its_ammo_for_16_seconds_and_owners_can_take_it(rig):
    victim, looter = rig.bot(more="{ManualSpawn True}"), rig.bot(500, yaw=WEST)
    victim.arm(W.SHOCK_RIFLE)
    looter.arm(W.SHOCK_RIFLE)
    victim.send("TURNTO {Rotation 9000,0,0}")
    rig.run(0.25)
    victim.fire()
    rig.control().send(f"KILL {{Id {victim.id}}}")
    rig.run(15.5)
    [gun] = looter.batch(m.Item)
    assert (gun.type, gun.amount, gun.dropped, gun.location) == ("XWeapons.ShockRiflePickup", 19, True, (0, 0, 30))
    looter.send("RESPAWN {StartLocation 0,0,44}", "ADDINV {Type XWeapons.ShockRiflePickup}")
    rig.tick()
    assert (looter.read(m.PickedUp)[-1].id, looter.state["ammo"][W.SHOCK_RIFLE]) == (gun.id, 39)
    assert len(looter.batch(m.Item)) == 1  # its own, dropped where it died
    rig.run(16)
    assert looter.batch(m.Item) == []


def test_a_second_assault_rifle_fires_faster_and_holds_more(rig):
    bot = rig.bot()
    give(bot, *["XWeapons.AssaultRiflePickup"] * 4)
    assert bot.state["ammo"][W.ASSAULT_RIFLE] == 400
    bot.fire(8.8)
    assert bot.state["ammo"][W.ASSAULT_RIFLE] == about(300, abs=1)


def test_a_thrown_weapon_is_out_of_the_hand_at_once_and_can_be_fetched(rig):
    bot = rig.bot()
    bot.send("CONF {VisionTime 0.05}")
    assert bot.ask("THROW", "THROW") == [m.Thrown("DM-Hall.AssaultRifle")]
    assert bot.report().weapon == "DM-Hall.ShieldGun"
    bot.send("CMOVE")
    rig.run(0.75)
    assert [message.keyword for message in bot.read(m.WeaponAdded, m.PickedUp)] == ["AIN", "IPK"]
    bot.send("CHANGEWEAPON {Id best}")
    rig.run(1)
    me = bot.report()
    assert (me.weapon, me.primary_ammo, me.secondary_ammo) == ("DM-Hall.AssaultRifle", 100, 4)


def test_a_change_of_weapon_after_a_throw_never_mentions_the_thrown_one(rig):
    bot = rig.bot()
    bot.arm(W.MINIGUN)
    bot.ask("THROW")
    bot.send("CHANGEWEAPON {Id DM-Hall.Minigun}", "CHANGEWEAPON {Id DM-Hall.ShieldGun}")
    rig.run(1)
    assert b".Minigun}" not in bot.raw()
    assert bot.weapon == W.SHIELD_GUN


def test_a_throw_just_before_death_costs_the_next_life_nothing(rig):
    bot = rig.bot()
    bot.arm(W.MINIGUN)
    bot.send("THROW", "RESPAWN {StartLocation -500,0,44}")
    rig.run(1)
    assert bot.report().weapon == "DM-Hall.AssaultRifle"
    assert [item.type for item in bot.batch(m.Item)].count("XWeapons.MinigunPickup") == 1


def test_the_shield_gun_cannot_be_thrown(rig):
    bot = rig.bot()
    bot.arm(W.SHIELD_GUN)
    assert bot.ask("THROW") == []
