import math

import pytest
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import Rig
from tests.support.maps.small_maps import box, hall, ramp
from tourney.arena.maps.model import JumpPad, Solid
from tourney.gamebots import messages as m

ONE_TICK = 0.026


def flight(rig, bot, *commands):
    """The rise, the seconds and the span of whatever the commands start."""
    x, y, z = bot.position
    bot.send(*commands)
    heights = []
    seconds = rig.until(lambda: heights.append(bot.z) or not bot.airborne)
    return max(heights) - z, seconds, math.hypot(bot.x - x, bot.y - y)


@pytest.mark.parametrize(
    ("command", "speed"),
    [("STOP", 440), ("SETWALK {Walk True}", 176), ("SETCROUCH {Crouch True}", 176), ("CONF {SpeedMultiplier 2}", 880)],
)
def test_top_speed(rig, command, speed):
    bot = rig.bot()
    bot.send(command, "CMOVE")
    rig.run(1)
    start = bot.x
    rig.run(1)
    assert bot.x - start == about(speed)


def test_a_runner_gathers_speed_at_2048_and_stops_within_a_stride(rig):
    bot = rig.bot()
    bot.send("CMOVE")
    assert rig.until(lambda: bot.vx > 439.9) == about(440 / 2048, abs=ONE_TICK)
    start = bot.x
    bot.send("STOP")
    rig.until(lambda: bot.vx == 0)
    assert 10 < bot.x - start < 40


def test_a_jump_rises_61_lasts_072_and_spans_315(rig):
    bot = rig.bot()
    bot.send("CMOVE")
    rig.run(1)
    assert flight(rig, bot, "JUMP") == (about(61, abs=0.5), about(0.72, abs=ONE_TICK), about(315, abs=11))
    assert len(bot.read(m.Landed)) == 1


@pytest.mark.parametrize("timing", ["{Delay 0.36}", "{Delay 0.39} {Force 755.0}"])
def test_a_double_jump_reaches_131(rig, timing):
    assert flight(rig, rig.bot(), f"JUMP {{DoubleJump True}} {timing}")[0] == about(131, abs=1)


@pytest.mark.parametrize("timing", ["", "{Delay 0.01}", "{Delay 9}", "{Force 9999}"])
def test_however_it_is_asked_for_a_double_jump_works_and_goes_no_higher(rig, timing):
    assert 120 < flight(rig, rig.bot(), f"JUMP {{DoubleJump True}} {timing}")[0] < 132


def test_there_is_no_jumping_in_the_air_or_crouched(rig):
    bot = rig.bot()
    bot.send("JUMP")
    rig.run(0.35)
    assert flight(rig, bot, "JUMP")[0] < 1
    bot.send("SETCROUCH {Crouch True}")
    rig.tick()
    assert flight(rig, bot, "JUMP", "DODGE {Direction 1,0,0}") == (0, 0, 0)


def test_a_dodge_rises_23_lasts_044_spans_292_and_lands_at_a_tenth_of_its_speed(rig):
    bot = rig.bot()
    rise, seconds, span = flight(rig, bot, "DODGE {Direction 0,1,0}")
    assert (rise, seconds, span) == (about(23, abs=0.5), about(0.44, abs=ONE_TICK), about(292, abs=9))
    assert (bot.x, bot.vy) == (about(0, abs=1e-6), about(66))


def test_a_dodge_can_be_tried_once_a_second(rig):
    bot = rig.bot()
    flight(rig, bot, "DODGE {Direction 1,0,0}")
    rig.run(0.5)
    assert flight(rig, bot, "DODGE {Direction 1,0,0}")[2] == 0
    rig.run(0.1)
    assert flight(rig, bot, "DODGE {Direction 1,0,0}")[2] > 280


def test_a_dodge_jump_goes_farther(rig):
    rise, _, span = flight(rig, rig.bot(), "DODGE {Direction 1,0,0} {Double True}")
    assert (rise, span) == (about(93, abs=2), about(680, abs=25))


@pytest.mark.parametrize(("gap", "speed"), [(30, 660), (34, 0)])
def test_a_wall_dodge_needs_a_wall_within_32(gap, speed):
    rig = Rig(hall(box(-200, -200, 0, -25 - gap, 200, 400)))
    bot = rig.bot()
    bot.send("JUMP")
    rig.run(0.2)
    bot.send("DODGE {Direction 1,0,0} {Wall True}")
    assert bot.vx == about(speed)


def test_control_in_the_air_is_035_of_that_on_the_ground(rig):
    bot = rig.bot()
    bot.send("JUMP", "CMOVE")
    rig.run(0.25)
    assert bot.vx == about(0.35 * 2048 * 0.25)


@pytest.mark.parametrize(("drop", "damage"), [(740, 0), (750, 0), (758, 0), (790, 2), (1706, 50), (3032, 100)])
def test_a_fall_hurts_beyond_758_and_does_100_at_3032(rig, drop, damage):
    bot = rig.bot(z=44 + drop)
    bot.send("CHATTR {Health 199}")
    rig.run(3)
    assert (bot.z, 199 - bot.health) == (44, damage)


def test_nobody_falls_faster_than_2500(rig):
    bot = rig.bot(z=4900)
    rig.run(3)
    assert bot.vz == -2500


@pytest.mark.parametrize(("height", "z"), [(35, 79), (36, 44)])
def test_a_step_of_35_is_climbed_and_a_higher_one_is_a_wall(height, z):
    rig = Rig(hall(box(200, -500, 0, 900, 500, height)))
    bot = rig.bot()
    bot.send("MOVE {FirstLocation 500,0,44}")
    rig.run(2)
    walls = bot.read(m.HitWall)
    assert bot.z == z
    assert [(wall.normal, wall.location) for wall in walls] == [((-1, 0, 0), (175, 0, 44))] * (4 if z == 44 else 0)


def test_a_slope_of_45_degrees_is_run_up_and_down_without_leaving_it():
    rig = Rig(hall(ramp(200, -200, 600, 200, 400), box(600, -200, 0, 900, 200, 400)))
    bot = rig.bot()
    for x, z in ((750, 444), (0, 44)):
        bot.send(f"MOVE {{FirstLocation {x},0,{z}}}")
        rig.run(2.5)
        assert bot.position == about((x, 0, z), abs=20)
    assert bot.read(m.AtLedge, m.Landed) == []


def test_a_runner_slides_along_a_slanting_wall():
    rig = Rig(hall(Solid(((100, -100), (900, -100), (900, 300)), (0, 0, 0), (0, 0, 300))))
    bot = rig.bot()
    bot.send("CMOVE")
    rig.run(4)
    assert bot.x > 950
    assert bot.y > 300


def test_a_crouching_player_fits_under_58_and_cannot_stand_up_there():
    rig = Rig(hall(box(100, -500, 59, 600, 500, 300)))
    bot = rig.bot()
    bot.send("MOVE {FirstLocation 300,0,44}")
    rig.run(1)
    assert bot.x == about(75)
    bot.send("SETCROUCH {Crouch True}")
    rig.run(2)
    bot.send("SETCROUCH {Crouch False}")
    me = bot.report()
    assert (me.location, me.crouched, me.floor_location[2]) == (about((300, 0, 29), abs=20), True, 0)


def test_a_ceiling_cuts_a_jump_short():
    rig = Rig(hall(box(-500, -500, 110, 500, 500, 120)))
    assert flight(rig, rig.bot(), "JUMP")[0] == about(110 - 88)


def test_in_the_air_the_floor_is_still_reported_where_it_is(rig):
    me = rig.bot(z=700).report()
    assert me.location[2] > 600
    assert me.floor_location == about((0, 0, 0), abs=0.011)


@pytest.mark.parametrize(("walks", "z"), [(True, 244), (False, 44)])
def test_a_walker_stops_at_a_ledge_and_a_runner_falls(walks, z):
    rig = Rig(hall(box(-100, -100, 0, 100, 100, 200)))
    bot = rig.bot(z=244)
    bot.send(f"SETWALK {{Walk {walks}}}", "MOVE {FirstLocation 600,0,44}")
    rig.run(3)
    assert (bot.z, [ledge.fell for ledge in bot.read(m.AtLedge)]) == (z, [not walks])


def test_a_jump_pad_throws_whoever_steps_on_it():
    rig = Rig(hall(box(700, -300, 0, 1500, 300, 400), pads=[JumpPad((200, 0, 0), (400, 0, 1100))]))
    bot = rig.bot()
    bot.send("MOVE {FirstLocation 200,0,44}")
    rig.until(lambda: bot.airborne)
    bot.send("MOVE {FirstLocation 900,0,444}")
    rig.run(3)
    assert (bot.position, bot.health) == (about((900, 0, 444), abs=20), 100)


def test_two_who_meet_head_on_bump_and_get_past(rig):
    one, other = rig.bot(), rig.bot(600)
    one.send("MOVE {FirstLocation 600,0,44}")
    other.send("MOVE {FirstLocation 0,0,44}")
    gaps = []
    rig.until(lambda: gaps.append(math.dist(one.position, other.position)) or (one.x > 570 and other.x < 30), most=4)
    assert min(gaps) > 35
    assert {bump.id for bump in one.read(m.Bumped)} == {other.id}


def test_turning_takes_a_second_for_60000_and_pitch_has_limits(rig):
    bot = rig.bot()
    bot.send("TURNTO {Rotation 30000,30000,0}")
    assert rig.until(lambda: bot.yaw == 30000) == 0.5
    assert bot.pitch == 18000
    bot.send("TURNTO {Rotation 40000,0,0}")
    rig.run(1)
    pitch = bot.report().rotation[0]
    assert (bot.pitch, pitch % 257, pitch) == (-16383, 0, about(65536 - 16383, abs=257))
