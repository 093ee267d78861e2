import math

import pytest
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import EAST, SOUTH, WEST, Rig
from tests.support.maps.small_maps import box, hall
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon as W


def polar(distance, degrees):
    return round(distance * math.cos(math.radians(degrees))), round(distance * math.sin(math.radians(degrees)))


@pytest.mark.parametrize(
    ("distance", "degrees", "seen"),
    [(1000, 106, True), (1000, -106, True), (1000, 109, False), (100, 180, False), (11900, 0, True), (12100, 0, False)],
)
def test_players_are_seen_within_215_degrees_and_12000(distance, degrees, seen):
    rig = Rig(hall(size=13000))
    bot, other = rig.bot(), rig.bot(*polar(distance, degrees))
    assert [player.id for player in bot.batch(m.Player)] == [other.id] * seen


@pytest.mark.parametrize(
    ("distance", "degrees", "seen"),
    [(1000, 41, True), (1000, 44, False), (280, 180, True), (320, 180, False), (4900, 0, True), (5100, 0, False)],
)
def test_items_are_seen_within_85_degrees_and_5000_or_all_around_within_300(distance, degrees, seen):
    rig = Rig(hall(items=[("vial", (*polar(distance, degrees), 0))], size=6000))
    assert [message.keyword for message in rig.bot().batch(m.Item, m.NavPoint)] == ["INV", "NAV"] * seen


def test_a_low_wall_hides_items_and_whoever_crouches():
    rig = Rig(hall(box(900, -500, 0, 920, 500, 70), items=[("vial", (1000, 200, 0))]))
    bot, other = rig.bot(), rig.bot(1000)
    assert [seen.id for seen in bot.batch(m.Player, m.Item)] == [other.id]
    other.send("SETCROUCH {Crouch True}")
    assert bot.batch(m.Player, m.Item) == []


def test_a_taken_item_leaves_an_empty_spot_and_a_sound():
    rig = Rig(hall(items=[("vial", (600, 0, 0))]))
    bot, _taker = rig.bot(), rig.bot(600)
    spot, sound = bot.batch(m.Item, m.NavPoint, m.PickupNoise)
    assert (spot.id, spot.item_spawned) == ("DM-Hall.InventorySpot0", False)
    assert (sound.source, sound.distance) == ("DM-Hall.MiniHealthPack0", about(600, abs=1))


def test_what_a_batch_shows_of_another_player(rig):
    bot, other = rig.bot(), rig.bot(500, yaw=SOUTH, name="Ada")
    other.arm(W.LINK_GUN)
    other.send("SHOOT {Alt True}")
    assert bot.batch(m.Player) == [
        m.Player(other.id, False, (0, SOUTH, 0), (500, 0, 44), (0, 0, 0), "Ada", 255, False, "XWeapons.LinkGun", 2)
    ]


@pytest.mark.parametrize(("yaw", "named"), [(WEST, True), (WEST + 7000, True), (WEST + 8500, False), (EAST, False)])
def test_an_attacker_is_named_only_within_the_85_degrees(rig, yaw, named):
    shooter, target = rig.duel(500)
    target.send(f"TURNTO {{Rotation 0,{yaw},0}}")
    rig.run(1)
    shooter.fire(at=target)
    assert [hit.instigator for hit in target.read(m.Damaged)] == [shooter.id if named else None]


@pytest.mark.parametrize(
    ("commands", "distance", "heard"),
    [
        (["SHOOT"], 2700, True),
        (["SHOOT"], 2900, False),
        (["CMOVE"], 300, True),
        (["CMOVE"], 900, False),
        (["CMOVE", "SETWALK {Walk True}"], 300, False),
        ([], 300, False),
    ],
)
def test_gunfire_and_running_are_heard_through_walls(commands, distance, heard):
    rig = Rig(hall(box(-3000, 100, 0, 3000, 120, 500)))
    bot, other = rig.bot(), rig.bot(0, distance, yaw=SOUTH)
    rig.run(0.25)
    other.send(*commands)
    noises = [(noise.source, noise.rotation, noise.distance) for noise in bot.batch(m.Noise)]
    assert noises == [(other.id, (0, SOUTH, 0), about(distance, abs=80))] * heard


def test_a_lasting_sound_is_reported_once_a_second_and_to_its_maker_too(rig):
    bot = rig.bot()
    bot.fire(5)
    assert [noise.source for noise in bot.read(m.Noise)] == [bot.id] * 5


def test_what_happened_during_a_death_is_not_heard_after_it(rig):
    bot, other = rig.bot(more="{ManualSpawn True}"), rig.bot(500)
    rig.control().send(f"KILL {{Id {bot.id}}}")
    other.fire()
    rig.run(5)
    bot.send("RESPAWN")
    assert bot.batch(m.Noise) == []


def test_a_batch_comes_every_quarter_second_with_five_updates_and_scores_in_every_fifth(rig):
    bot = rig.bot()
    bot.read()
    rig.run(3)
    heard = " ".join(bot.keywords())
    plain, scored = "BEG SLF END" + " UPD" * 5, "BEG PLS SLF END" + " UPD" * 5
    first, last = "BEG SLF END" + " UPD" * 4, "BEG SLF END UPD"  # a spawn brings the first one forward
    assert heard == " ".join([first, *[plain] * 4, scored, *[plain] * 4, scored, plain, last])
