import pytest

from tests.support.arena.pogamut import check_bot_stream, of_kind, parse
from tests.support.arena.rig import EAST, WEST, Client, Rig
from tests.support.maps.lift_hall import FOOT, call_lift, lift_hall
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role

MOVER = {"Id": "DM-Hall.Mover0", "DamageTrig": "False", "Type": "Engine.Mover", "State": "StandOpenTimed"}
MOVER |= {"MoveTime": "1.00", "OpenTime": "1.00", "IsMoving": "True", "Velocity": "0.00,0.00,400.00"}


@pytest.fixture
def rig():
    """Its lift is a quarter of the way up."""
    rig = Rig(lift_hall())
    call_lift(rig.game)
    rig.run(0.55)
    return rig


def test_the_handshake_has_the_mover_its_points_and_their_links(rig):
    bot = Client(rig, Role.BOT)
    bot.send("READY", "INIT {Location -150,0,44}")
    rig.run(1)
    check_bot_stream(stream := bot.raw())
    messages = list(parse(stream))
    assert of_kind(messages, "MOV")[0] == MOVER | {
        "Location": "-400.00,0.00,100.00", "BasePos": "-400.00,0.00,0.00", "BaseRot": "0,0,0", "DelayTime": "0.30",
        "NavPointMarker": "DM-Hall.LiftCenter0",
    }  # fmt: skip
    lines = stream.decode().splitlines()
    centre = lines.index(
        "NAV {Id DM-Hall.LiftCenter0} {Location -400.00,0.00,144.00} {Visible False} {LiftCenter True}"
        " {Mover DM-Hall.Mover0} {LiftOffset 0.00,0.00,44.00}"
    )
    assert lines[centre + 2 : centre + 6] == [
        "INGP {Id DM-Hall.LiftExit0} {Flags 32} {CollisionR 40} {CollisionH 60}",
        "INGP {Id DM-Hall.LiftExit1} {Flags 32} {CollisionR 40} {CollisionH 60}",
        "ENGP",
        "NAV {Id DM-Hall.LiftExit1} {Location -150.00,0.00,444.00} {Visible False} {LiftExit True}"
        " {Mover DM-Hall.Mover0} {LiftJumpExit False} {NoDoubleJump False}",
    ]


def test_a_batch_says_where_the_lift_is_now(rig):
    bot = rig.bot(*FOOT)
    bot.raw()
    rig.tick(2)
    messages = list(parse(bot.raw()))
    assert of_kind(messages, "MOV") == [MOVER | {"Location": "-400.00,0.00,120.00", "Visible": "True"}]
    centre = {"Id": "DM-Hall.LiftCenter0", "Location": "-400.00,0.00,164.00", "Visible": "True"}
    assert of_kind(messages, "NAV") == [centre]


@pytest.mark.parametrize(
    ("x", "yaw", "listed"),
    [(1000, WEST, ["MOV", "NAV"]), (1000, EAST, []), (50, EAST, ["NAV"]), (-110, EAST, ["MOV", "NAV"])],
)
def test_a_lift_is_reported_when_in_sight_or_near(x, yaw, listed):
    rig = Rig(lift_hall())
    bot = rig.bot(x, 0, yaw=yaw)
    assert [message.keyword for message in bot.batch(m.Mover, m.NavPoint)] == listed
    assert sorted(message.keyword for message in rig.observer(bot).batch(m.Mover, m.NavPoint)) == listed
