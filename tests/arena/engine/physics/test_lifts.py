import pytest

from tests.support.arena.rig import EAST, WEST, Rig
from tests.support.maps.lift_hall import FOOT, HEAD, MIDDLE, call_lift, lift_hall, lift_top
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon


@pytest.fixture
def rig():
    return Rig(lift_hall())


def test_a_rider_goes_up_waits_comes_down_and_after_a_rest_goes_again(rig):
    bot, heights = rig.bot(*MIDDLE), {}
    rig.tick(2)  # it is called now
    for tenth in range(1, 47):
        rig.run(0.1)
        heights[tenth / 10] = round(bot.z - 44)
        assert (bot.z - 44, bot.airborne) == (pytest.approx(lift_top(rig.game)), False)
    expected = {0.3: 0, 0.8: 200, 1.3: 400, 2.3: 400, 2.8: 200, 3.3: 0, 4.3: 0, 4.6: 100}
    assert {t: heights[t] for t in expected} == expected
    assert bot.health == 100


@pytest.mark.parametrize(
    ("place", "runs", "comes"),
    [(HEAD, False, True), (HEAD, True, False), ((50, 0, 444), False, False), ((-280, 0, 44), False, False)],
)
def test_it_comes_up_only_for_a_player_who_stands_near_its_upper_stop(rig, place, runs, comes):
    bot = rig.bot(*place, yaw=EAST)
    if runs:
        bot.send("CMOVE")
    rig.run(1.5)
    assert lift_top(rig.game) == 400 * comes


def test_nobody_gets_under_it_and_whoever_presses_against_it_steps_on_when_it_is_back(rig):
    call_lift(rig.game)
    rig.run(1)
    bot = rig.bot(*FOOT)
    bot.send("MOVE {FirstLocation -400,0,44}")
    rig.run(1)
    assert bot.position == pytest.approx((-275, 0, 44), abs=0.1)
    rig.until(lambda: bot.z == 444, most=5)
    assert bot.health == 100


def test_a_rider_on_the_rim_is_shoved_from_under_the_deck(rig):
    bot = rig.bot(-290, 0)
    call_lift(rig.game)
    rig.run(1.5)
    assert (bot.z, bot.health) == (444, 100)
    assert -330 < bot.x <= -325


def test_a_jump_keeps_the_speed_of_a_rising_lift(rig):
    bot = rig.bot(*MIDDLE)
    rig.until(lambda: bot.z > 400)
    bot.send("JUMP")
    rig.tick()
    start = lift_top(rig.game) + 44
    rig.until(lambda: bot.vz <= 0)
    assert bot.z - start == pytest.approx((340 + 400) ** 2 / (2 * 950), abs=1)


def test_a_player_who_falls_onto_a_rising_lift_lands_on_it(rig):
    bot = rig.bot(-400, 0, 500)
    call_lift(rig.game)
    rig.run(1.5)
    assert (bot.position, bot.airborne) == ((-400, 0, 444), False)


@pytest.mark.parametrize("raised", [False, True])
def test_a_raised_lift_stops_sight_and_shots(rig, raised):
    shooter, target = rig.bot(*FOOT, yaw=WEST), rig.bot(-700, 0)
    rig.run(2)
    shooter.arm(Weapon.SHOCK_RIFLE)
    if raised:
        call_lift(rig.game)
    rig.run(1)
    shooter.fire()
    rig.run(0.1)
    assert (bool(shooter.batch(m.Player)), target.health < 100) == (not raised, not raised)


def test_a_glob_rides_the_lift(rig):
    shooter = rig.bot(*FOOT, yaw=WEST)
    shooter.arm(Weapon.BIO_RIFLE)
    shooter.send("TURNTO {Location -380,0,-10}")
    rig.run(0.5)
    shooter.fire()
    glob = rig.game.world.projectiles[0]
    rig.until(lambda: glob["resting"])
    call_lift(rig.game)
    rig.run(1.5)
    assert (glob["live"], glob["z"]) == (True, 401)


def test_a_weapon_dropped_on_a_lift_is_not_left_in_the_air(rig):
    bot = rig.bot(*MIDDLE)
    bot.arm(Weapon.MINIGUN)
    rig.until(lambda: bot.z == 444)
    rig.match.kill(bot.connection.player)
    items = rig.game.world.items
    (dropped,) = items[items["gone_tick"] > rig.game.tick]
    assert dropped["z"] == dropped["half_height"]
