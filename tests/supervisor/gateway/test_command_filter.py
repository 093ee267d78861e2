import pytest

from judging.votes import Rules
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import read_command
from tourney.supervisor.entrants.seats import Grant
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.gateway.gateway import Gateway

ALIAS_TABLE = draw_aliases(2, seed=1)
OTHER = ALIAS_TABLE.opaque_ids[ALIAS_TABLE.by_seat[1]]


def gateway(grant=None, password=None):
    made = Gateway(ALIAS_TABLE, 0, grant or Grant(), Rules.BOTPRIZE2012, started=lambda: False, password=password)
    made.to_bot([m.Player("M.GBxBot1", name=ALIAS_TABLE.by_seat[1])])
    return made


def passed(line, grant=None):
    return [command.line() for command in gateway(grant).to_server([read_command(line)])]


@pytest.mark.parametrize(
    "line",
    [
        "CONF {Name Hunter [ITEM: Flak]}",
        "CONF {SpeedMultiplier 2}",
        "CONF {Invulnerable True}",
        "CONF {ManualSpawn True}",
        "SETNAME {Name I_am_human}",
        "MESSAGE {Text hello} {Global True}",
        "SENDCTRLMSG {Type go}",
        "RESPAWN {StartLocation 1,2,3}",
        "ADDINV {Type XWeapons.AssaultAmmoPickup}",
        "CHATTR {Health 199}",
        "PAUSE {PauseAll True}",
        "GETNAVS",
        f"CHECKREACH {{Target {OTHER}}}",
        f"GETPATH {{Target {OTHER}}}",
        "TRACE {From 1,1,1} {To 2,2,2} {TraceActors True}",
    ],
)
def test_tricks_are_dropped_and_noted(line):
    made = gateway()
    assert made.to_server([read_command(line)]) == []
    assert [blocked.split()[0] for blocked in made.blocked] == [line.split()[0]]


@pytest.mark.parametrize(
    ("line", "blocked"),
    [
        ("CONF {AutoTrace true} {DrawTraceLines true}", []),
        ("CONF {ShowDebug true} {ShowFocalPoint true}", []),
        ("CONF {ManualSpawn false} {Invulnerable false} {SpeedMultiplier 1.0} {VisionTime 0.25}", []),
        ("INIT {DesiredSkill 6}", []),
        ("INIT {Location 1,2,3} {ManualSpawn true}", ["INIT {Location}", "INIT {ManualSpawn}"]),
        ("CONF {AutoTrace true} {DrawTraceLines true} {Invulnerable true}", ["CONF {Invulnerable}"]),
        ("CONF {VisionTime 0.1} {RotationRate 0,900000,0}", ["CONF {VisionTime}", "CONF {RotationRate}"]),
        ("CONF {autotrace true}", ["CONF {autotrace}"]),
        (f"GETPATH {{Target {OTHER}}}", ["GETPATH {Target}"]),
        ("TRACE {From 1,1,1} {To 2,2,2} {TraceActors True}", ["TRACE {TraceActors}"]),
    ],
)
def test_the_attribute_is_named_and_a_harmless_one_is_no_fault(line, blocked):
    made = gateway()
    made.to_server([read_command(line)] * 2)
    assert made.blocked == blocked


def test_drawings_never_reach_the_server():
    assert passed("CONF {AutoTrace true} {DrawTraceLines true} {ShowDebug true}") == ["CONF {AutoTrace True}"]


def test_init_gets_the_alias_and_no_more_than_the_grant():
    [init] = gateway().to_server([read_command("INIT {Name Me} {DesiredSkill 7} {Location 1,2,3} {ManualSpawn True}")])
    assert init == c.Init(name=ALIAS_TABLE.by_seat[0], desired_skill=5)


@pytest.mark.parametrize(("asked", "given"), [("", 5), ("0", 5), ("0.001", 5), ("-1", 5), ("3", 3), ("99", 5)])
def test_no_way_of_asking_gets_the_servers_default_of_seven(asked, given):
    assert f"{{DesiredSkill {given}.00}}" in passed(f"INIT {{DesiredSkill {asked}}}")[0]


def test_turning_and_seeing_may_be_slowed_but_not_hurried():
    assert passed("CONF {RotationRate 0,9000,0} {VisionTime 1}") == ["CONF {VisionTime 1.00} {RotationRate 0,9000,0}"]
    assert passed("CONF {RotationRate 0,900000,0} {VisionTime 0.05}") == [
        "CONF {VisionTime 0.25} {RotationRate 0,60000,0}"
    ]
    assert passed("CONF {VisionTime 0.2}", Grant(cycle=0.2)) == ["CONF {VisionTime 0.20}"]


def test_a_bot_has_only_so_many_rays_at_a_time():
    made, rays = gateway(), [c.AddRay(f"ray{number}") for number in range(40)]
    assert (made.to_server(rays), made.blocked) == (rays[:32], ["ADDRAY"])
    for changes in ([rays[0]], [c.RemoveRay("ray0"), rays[32]], [c.RemoveRay("All"), *rays[8:]]):
        assert made.to_server(changes) == changes


def test_the_refill_grant_covers_assault_ammo_only():
    assert passed("ADDINV {Type XWeapons.AssaultAmmoPickup}", Grant(refills=True))
    assert not passed("ADDINV {Type XWeapons.RocketLauncherPickup}", Grant(refills=True))


@pytest.mark.parametrize("line", ["SHOOT {Target %s}", "TURNTO {Target %s}", "MOVE {FocusTarget %s}"])
def test_opaque_ids_are_mapped_back_and_real_ones_are_useless(line):
    assert "M.GBxBot1" in passed(line % OTHER)[0]
    assert "M.GBxBot1" not in passed(line % "M.GBxBot1")[0]
    assert "M.PathNode3" in passed(line % "M.PathNode3")[0]


def test_the_gateway_gives_the_password_and_the_bot_never_learns_it():
    made = gateway(password="secret")
    assert made.to_bot([m.PasswordNeeded()]) == []
    assert made.to_server([]) == [c.Password("secret")]
    assert made.to_bot([m.PasswordRight(), m.HandshakeStart()]) == [m.HandshakeStart()]


def test_a_bot_turns_no_faster_than_its_grant():
    asked = "CONF {RotationRate 900000,900000,0}"
    assert "{RotationRate 3072,60000,0}" in passed(asked)[0]
    assert passed("CONF {RotationRate 60000,60000,60000}") == ["CONF {RotationRate 3072,60000,2048}"]
    assert "{RotationRate 120000,120000,0}" in passed(asked, Grant(fastest_turn=120000))[0]
