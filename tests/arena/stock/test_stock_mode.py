"""The arena's stock mode on the wire, against the description of GameBots2004."""

import math
import re
import socket

import pytest

from tests.support.stock_server import HOST, StockServer, wires
from tests.support.waiting import wait_until
from tourney.arena.stock.link import StockLink
from tourney.arena.stock.reading import StockReader
from tourney.cli import main
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role


@pytest.fixture
def server():
    with StockServer(max_players=5) as server:
        server.arena.match.speed = 4
        yield server


@pytest.fixture
def connect(server):
    with wires(server) as connect:
        yield connect


def starting(lines, start):
    return [line for line in lines if line.startswith(start)]


def own_id(bot):
    return re.search(r"INITED \{BotId ([^}]+)", "\n".join(bot.heard))[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def test_the_handshake_has_the_mods_shapes(connect):
    bot = connect(Role.BOT, "READY")
    classes = [re.search(r"PickupType \w+\.(\w+)", line)[1] for line in starting(bot.heard, "ITC")]
    assert classes == ["ShieldGunPickup", "AssaultRiflePickup", "TransPickup", "LinkGunPickup", "HealthPack"]
    assert len(starting(bot.heard, "ITC")[1]) > 1400
    assert all("{Visible false}" in line for line in starting(bot.heard, ("NAV", "INV")))
    assert not starting(bot.heard, "MUT")
    assert len(starting(bot.ask("READY"), "ITC")) == 3
    words = [line.split()[0] for line in bot.ask("INIT", "ADDINV {Type XWeapons.MinigunPickup}")]
    assert words[:5] == ["CONFCH", "INITED", "ZCB", "VCH", "SPW"]
    assert "ITC" in words, "outside the handshake"


def test_lines_are_split_and_merged_across_reads(connect):
    bot = connect(Role.BOT, "INIT")
    wait_until(lambda: bot.until("END") and any(not piece.endswith(b"\r\n") for piece in bot.pieces))
    assert any(piece.count(b"\r\n") > 1 for piece in bot.pieces)


def test_only_a_remote_bots_name_is_taken_as_it_is(server, connect):
    control, listener = connect(Role.CONTROL, "READY"), connect(Role.BOT, "INIT {Name Twin}")
    connect(Role.BOT, "INIT {Name a {b\nc}", "MESSAGE {Text x\n{y z} {Global True}")
    assert starting(listener.ask(), "VMS")[0].endswith("{Name a {b\nc} {ControlServer False} {Text x\n_y z}")
    control.ask("ADDBOT {Name a very long name for a native}", "ADDBOT {Name twin}")
    with server.visit("Ada}x"), server.visit("Eve?SpectatorOnly=1"):
        wait_until(lambda: len(server.arena.synthetic_people) == 2)
        control.ask()
        control.until("BEG")
        listed = "\n".join(starting(control.until("END"), "PLR"))
    for kind, name in (("GBxBot", "a_very_long_name_for"), ("GBxBot", "Player1"), ("ObservedPlayer", "Ada}x")):
        assert re.search(rf"\.{kind}\d+\}} \{{Spectator False\}}.* \{{Name {name}\}}", listed)
    assert re.search(r"\{Spectator True\}.* \{Name Eve\}", listed)


def test_pawn_classes_show_and_the_dead_get_no_batches(connect):
    control, bot, other = connect(Role.CONTROL, "READY"), connect(Role.BOT, "INIT"), connect(Role.BOT, "INIT")
    observer = connect(Role.OBSERVER, "READY", f"INIT {{Id {own_id(other)}}}")
    other.ask("CONF {ManualSpawn True}")
    control.send(f"KILL {{Id {own_id(other)}}}")
    assert "{KilledPawn DM-Hall.GBxPawn} {Killer None}" in bot.until("KIL")[-1]
    assert "%o couldn't" in other.until("DIE")[-1]
    assert [line.endswith("{WeaponName }") for line in starting(observer.until("KIL"), ("DIE", "KIL"))] == [True] * 2
    bot.ask(), bot.until("END"), bot.until("END")
    assert not starting(other.ask(), ("BEG", "UPD"))
    other.socket.close()
    observer.until("LOST CHILD")
    assert "UNKNOWN PLAYER" in observer.ask("INIT {Name nobody}")
    assert "raw {" in bot.ask("SPEECH {Text raw {}")


def test_the_link_gun_hurts_and_a_killing_hit_on_a_native_goes_unreported(server, connect):
    control = connect(Role.CONTROL, "READY", "ADDBOT {Name Rex} {StartLocation 300,0,44}")
    [native] = server.arena.match.game.participants.values()
    bot = connect(
        Role.BOT, "INIT {Location 0,1,44}", "CONF {Invulnerable True}", "ADDINV {Type XWeapons.LinkGunPickup}"
    )
    bot.send("CHANGEWEAPON {Id DM-Hall.LinkGun}")
    wait_until(lambda: "LinkGun" in bot.until("CWP")[-1])

    def hold_still():
        state = native.state
        state["x"], state["y"], state["vx"], state["vy"], state["frozen"] = 300, 0, 0, 0, True
        state["health"], state["armour"], state["protected_tick"] = 20, 0, 0

    server.call(hold_still)
    bot.send(f"SHOOT {{Target {native.id}}} {{Alt True}}")
    hits = starting(bot.until("KIL"), "HIT")
    assert ["{Damage 9} {DamageType XWeapons.DamTypeLinkShaft}" in hit for hit in hits] == [True, True]
    assert not starting(control.ask(), ("HIT", "KIL", "DAM"))


def test_a_map_change_closes_the_ports_before_it_drops_the_sockets(server, connect):
    server.arena.map_change_delay = math.inf
    control, bot, observer = connect(Role.CONTROL, "READY"), connect(Role.BOT, "INIT"), connect(Role.OBSERVER, "READY")
    with server.visit("Ada"):
        wait_until(lambda: server.arena.synthetic_people)
        control.send("CHANGEMAP {MapName dm-yard}", "CHANGEMAP {MapName DM-Yard}")
        assert control.until("FIN")[-2:] == ["MAPCHANGE {MapName DM-Yard}", "FIN"]
        wait_until(lambda: not any(map(is_listening, server.ports.values())))
        assert server.loads == 1
        assert bot.ask().count("FIN") == 2, "the socket still answers"
        server.arena.map_change_delay = 0
        assert "FIN" not in bot.until(None)
        assert not starting(observer.until(None), ("FIN", "MAPCHANGE"))
        wait_until(lambda: server.loads == 2)
        assert "{Id DM-Yard.ObservedPlayer0}" in "".join(connect(Role.CONTROL, "READY").heard)


def test_only_a_restart_reloads_the_countdown_and_its_end_closes_the_ports(server, connect):
    control, bot, match = connect(Role.CONTROL, "READY"), connect(Role.BOT, "INIT"), server.arena.match
    control.ask("CONFGAME {TimeLimit 1} {Restart True}")
    assert match.time_limit == 120
    assert "{TimeLimit 1}" in starting(control.ask("READY"), "NFO")[0]
    between = bot.until("GAMERESTART {Finished")
    assert starting(between[between.index("GAMERESTART {Started True}") :], "DIE")
    control.ask("CONFGAME {Restart True}")
    server.call(match.game.state.__setitem__, "match_tick", -10_000)
    bot.until("FIN")
    wait_until(lambda: not any(map(is_listening, server.ports.values())))
    assert not starting(bot.ask(), "BEG"), "the socket stays open"
    assert "FIN" not in control.ask()


def test_sockets_without_init_count_as_players_and_a_full_port_stops_listening(server, connect):
    greetings = [connect(Role.BOT).until("HELLO")[0] for _ in range(5)]
    assert greetings == ["HELLO_BOT"] * 4 + ["HELLO_BOT {ServerFull True}"]
    controls = [connect(Role.CONTROL, "PING") for _ in range(10)]
    wait_until(lambda: not is_listening(server.ports[Role.CONTROL]))
    controls[0].socket.close()
    wait_until(lambda: is_listening(server.ports[Role.CONTROL]))


def test_a_slow_reader_loses_lines(server):
    connection = server.call(server.arena.connect, Role.BOT)
    link = StockLink(None, connection, server.arena)  # with no socket, so that nothing is ever read
    for _ in range(500):
        connection.outbox.append(m.Chat(text="x" * 1000))
        link.flush()
    assert 250_000 < len(link._unsent) < 260_000


@pytest.mark.parametrize(
    ("role", "lines", "last"),
    [
        (Role.BOT, ["TURNTO {Rotation 0,0,0}"], c.TurnTo(location=(0, 0, 0))),
        (Role.BOT, ["TURNTO {Rotation 0,1,0}"], c.TurnTo(rotation=(0, 1, 0))),
        (Role.BOT, ["SETWALK {Walk True}\nSETCROUCH {Crouch True}\n"], c.SetWalk(True)),
        (Role.BOT, ["MESSAGE {Text a}b}"], c.Say("a")),
        (Role.BOT, ["MESSAGE {Text a {Global True}"], c.Say("a {Global True", to_all=True)),
        (Role.BOT, ["SHOOT {Target} {Alt True}"], c.Shoot()),
        (Role.BOT, ["JUMP {Force} {Alt True}", "SHOOT"], c.Shoot(alt=True)),
        (Role.CONTROL, ["CHATTR {Id a} {Health 5}"], None),
        (Role.CONTROL, ["CHATRR {Id a} {Health 5}"], c.SetAttributes("a", 5)),
    ],
)
def test_the_traps_for_a_writer(role, lines, last):
    assert list(map(StockReader(role).read, lines))[-1] == last


def test_its_flags_are_refused_without_it(capsys):
    assert main(["arena", "--bot-port", "0", "--control-port", "0", "--observer-port", "0", "--player-port", "0"]) == 2
    assert "player-port does nothing without --stock" in capsys.readouterr().err
