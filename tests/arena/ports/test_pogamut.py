import functools
import random
import re

import pytest

from tests.support.arena.pogamut import Violation, check_bot_stream, check_control_stream, of_kind, parse
from tests.support.arena.rig import Client, Rig
from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.gamebots.handshake import Role
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.weapons import Weapon

CLASSES = [kind.class_name for kind in ITEM_KINDS.values()]


def wild_command(rig, rng):
    """Something that a Pogamut bot might send, about things that are in the game."""
    place = ",".join(f"{value + 44:.3E}" for value in rng.choice(rig.game.level.nodes).place)
    player, weapon = rng.choice(list(rig.game.by_id)), rig.game.weapon_id(rng.choice(list(Weapon)))
    common = [
        f"MOVE {{FirstLocation {place}}} {{FocusLocation {place}}}",
        f"SHOOT {{Target {player}}} {{Alt {rng.choice(['true', 'false'])}}}",
        f"ADDINV {{Type {rng.choice(CLASSES)}}}",
        f"CHANGEWEAPON {{Id {weapon}}}",
        "STOPSHOOT",
    ]
    rare = [
        "THROW", "JUMP {DoubleJump true}", "CHANGEWEAPON {Id best}", "PING", "CONF {Name Zo\xeb {1} [ITEM: a.b]}",
        f"RESPAWN {{StartLocation {place}}}", f"GETPATH {{Id p}} {{Location {place}}}", f"TRACE {{To {place}}}",
        f"FTRACE {{Id f:1}} {{To {place}}}", f"CHECKREACH {{Id r}} {{Target {player}}}",
        "MESSAGE {Text a\nb {c} d} {Global true}", f"MESSAGE {{Text psst}} {{Id {player}}}",
        "SENDCTRLMSG {Type t} {PF1 1.0E-5} {PI2 2.0} {PB3 1} {Other x}", "ADDRAY {Length 99}",
    ]  # fmt: skip
    return rng.choice(common if rng.random() < 0.8 else rare)


@functools.cache
def eventful_game(judging):
    """All that was sent to each bot and to the controller. Bots join in Pogamut's steps, with the game going on."""
    rig, rng = Rig(load_map("DM-Hollow"), seed=3, judging=judging), random.Random(3)
    control, bots = Client(rig, Role.CONTROL), []
    control.send("READY", "GETMAPS", "STARTPLRS {Humans true}", "ADDBOT {Skill 5}", "ADDBOT {Skill 2}", "ADDBOT")
    for second in range(100):
        if second % 25 == 0:
            bots.append(Client(rig, Role.BOT))
            for line in ("READY", "CONF {Name Hunter}", "INIT {Name Hunter} {Team 0} {AutoTrace true}"):
                control.send("ADDBOT {Name Passer by}", "MESSAGE {Text hello} {Global true}")
                control.send(f"KICK {{Id {list(rig.game.by_id)[-1]}}}", "PAUSE {PauseAll true}", "PAUSE {PauseAll 0}")
                rig.run(0.3)
                bots[-1].send(line)
        if second in (40, 80):
            control.send("CONFGAME {Restart true}", "GETPLRS", "SENDCTRLMSG {SendAll true} {Type t} {PF2 1E9}")
        if second == 60:
            bots[1].send("DISCONNECT")
        for _ in range(8):
            for bot in bots:
                bot.send(wild_command(rig, rng))
            rig.run(0.125)
    control.send("CHANGEMAP {MapName DM-Hollow}")
    return [bot.raw() for bot in bots], control.raw()


@pytest.mark.parametrize("judging", [False, True])
def test_a_long_game_sends_pogamut_nothing_that_it_cannot_take(judging):
    bots, control = eventful_game(judging)
    seen = {word for stream in bots for word in check_bot_stream(stream)}
    wanted = """JOIN LEFT DIE KIL DAM HIT IPK AIN CWP WUP THROWN PRJ PLR PLS HRN HRP ATR TRC FTR RCH IPTH PONG WAL FAL
        LAND VMS VMT PAUSED RESUMED GAMERESTART CTRLMSG MAPCHANGE FIN"""
    assert seen >= set(wanted.split())
    assert re.search(rb"\nINV [^\n]*\{Dropped True\}", bots[0])
    assert check_control_stream(control).keys() >= {"JOIN", "LEFT", "CONFCH", "PLS", "CTRLMSG", "IMAP", "MAPCHANGE"}


@pytest.mark.parametrize(
    ("pattern", "replacement", "rule"),
    [
        (rb"SPW\r\n", b"SPW\n", "line end"),
        (rb"\{Health 100\}", b"{Health 100.0}", "badly formed"),
        (rb"\{Loc ", b"{Loc 1e-05", "badly formed"),
        (rb"(\{Velocity [^,]*,)", rb"\1 ", "badly formed"),
        (rb"\{Shooting False\}", b"{Shooting 0}", "badly formed"),
        (rb"\{Id SELF_", b"{Id SELF:", "badly formed"),
        (rb"\{Name Hunter\}", b"{Name Hun}ter}", "syntax"),
        (rb"\{Health ", b"{health ", "unknown word"),
        (rb"\nSPW", b"\nSPAWN", "unknown word"),
        (rb"^HELLO_BOT\r\n", b"", "greeting"),
        (rb"\nSHS\r\n", b"\nPASSWORD\r\n", "unknown word"),
        (rb"\nEHS\r\n", b"\nEHS\r\nJOIN {Id a} {Name b}\r\n", "may follow EHS"),
        (rb"\n(CONFCH [^\n]*\n)", rb"\n\1\1", "may follow EHS"),
        (rb"\nNFO [^\n]*\n", b"\n", "incomplete handshake"),
        (rb" \{Level [^}]*\}", b"", "missing attribute"),
        (rb"(\nNAV \{Id [^}]*\}) \{Location [^}]*\}", rb"\1", "missing attribute"),
        (rb" \{Killer [^}]*\}\r", b"\r", "missing attribute"),
        (rb"\nEITC", b"\nLEFT {Id a}\r\nEITC", "broken list"),
        (rb"\nEPTH", b"\nPONG\r\nEPTH", "broken list"),
        (rb"\nSNGP\r\n(INGP[^\n]*\n)*ENGP\r\n", b"\n", "broken list"),
        (rb"INGP \{Id ", b"INGP {Id x", "link to an unlisted point"),
        (rb"\{Item DM", b"{Item xDM", "spot of an unlisted item"),
        (rb"\nITC \{InventoryType XWeapons.AssaultRifle\}[^\n]*\n", b"\n", "no ITC"),
        (rb"\{PickupType XPickups.HealthPack\}", b"{PickupType XWeapons.RocketProj}", "not a pickup class"),
        (rb" \{PriMaxAmount \d+\}", b"", "no ammo"),
        (rb"\nSPW\r\n", b"\n", "batch without SPW"),
        (rb"(?s)(\nDIE .*?\n)SPW\r\n", rb"\1", "batch without SPW"),
        (rb"\nAIN \{Id DM-Hollow.AssaultRifle\}[^\n]*\n", b"\n", "not in the inventory"),
        (rb"\nIPK [^\n]*AssaultRiflePickup\}[^\n]*\n", b"\n", "weapon without IPK"),
        (rb"\nSLF [^\n]*\n", b"\n", "batch without SLF"),
        (rb"\nBEG [^\n]*\n", b"\n", "batch without BEG"),
        (rb"\nEND [^\n]*\n", b"\n", "batch without END"),
        (rb"BEG \{Time 80.00\}", b"BEG {Time 1.00}", "time stands still"),
    ],
)
def test_the_checker_catches(pattern, replacement, rule):
    stream = eventful_game(False)[0][-1]
    spoiled = re.sub(pattern, replacement, stream, count=1)
    with pytest.raises(Violation, match=rule):
        check_bot_stream(spoiled)


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [(b"SHS\r\n", b"", "greeting"), (b"SMAP\r\n", b"", "incomplete"), (b"EMAP", b"JOIN {Id a}\r\nEMAP", "broken list")],
)
def test_the_checker_of_the_control_port_catches(old, new, rule):
    control = Client(Rig(), Role.CONTROL)
    control.send("READY", "GETMAPS")
    with pytest.raises(Violation, match=rule):
        check_control_stream(control.raw().replace(old, new, 1))


@pytest.mark.parametrize("name", shipped_maps())
def test_pogamuts_planner_can_use_every_link_of_every_map(name):
    bot = Client(Rig(load_map(name)), Role.BOT)
    bot.send("READY", "INIT")
    stream = bot.raw()
    check_bot_stream(stream)
    for link in of_kind(parse(stream), "INGP"):
        assert int(link["Flags"]) in (1, 1 | 8, 32)
        assert int(link["CollisionR"]) >= 25
        assert int(link["CollisionH"]) >= 44
        if "NeededJump" in link:
            assert int(link["Flags"]) & 8
            assert float(link["NeededJump"].split(",")[2]) == (680 if link["ForceDoubleJump"] == "True" else 340)
