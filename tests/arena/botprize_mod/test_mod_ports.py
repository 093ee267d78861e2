"""The arena's BotPrize mode on the wire, against the description of the mod."""

import re
import socket

import pytest

from judging.votes import Kind
from tests.support.stock_server import HOST
from tests.support.waiting import wait_until
from tourney.arena.botprize_mod.first_names import FIRST_NAMES
from tourney.arena.botprize_mod.wire import ModReader
from tourney.arena.engine import players
from tourney.gamebots.handshake import Role
from tourney.gamedata.weapons import Weapon

WEST = 32768


def starting(lines, start):
    return [line for line in lines if line.startswith(start)]


def value(line, name):
    return re.search(rf"\{{{name} ([^}}]*)\}}", line)[1]


def next_batch(wire):
    wire.ask()
    return wire.until("BEG")[-1:] + wire.until("END")


def natives(scene):
    return [player for player in scene.server.players().values() if player.kind is Kind.NATIVE]


def test_the_handshake_names_the_mutator_and_keeps_the_full_damage(scene):
    for role in (Role.BOT, Role.CONTROL):
        heard = scene.connect(role, "READY").heard
        assert ["BotPrizeMutator" in value(line, "Name") for line in starting(heard, "MUT")] == [True]
        [info] = starting(heard, "NFO")
        assert [value(info, name) for name in ("Gametype", "WeaponStay", "TimeLimit")] == [
            "BotDeathMatch", "True", "120",
        ]  # fmt: skip
        assert value(starting(heard, "ITC")[1], "PriDamageMax") == "7"


def test_nothing_on_any_port_tells_names_or_kinds(scene):
    control, watcher = scene.control(), scene.connect(Role.OBSERVER, "READY")
    bot, other = scene.bot("Entrant"), scene.bot("Rival", 300)
    scene.person("Lovelace"), scene.person("Onlooker?SpectatorOnly=1")
    truth = scene.server.players()
    watcher.heard += watcher.ask(f"INIT {{Name {truth['Lovelace'].name}}}", "GETPLRS", "ALL")
    scene.play(20)
    other.ask("RESPAWN")
    scene.server.call(scene.server.arena.match.kill, truth["Lovelace"])
    other.socket.close()
    wait_until(lambda: "Rival" not in scene.server.players())
    heard = {wire: wire.heard + wire.ask() for wire in (control, bot, watcher)}
    everything = "\n".join(line for lines in heard.values() for line in lines)
    assert not re.search(
        "Entrant|Rival|Lovelace|Onlooker|Native|RemoteBot|ObservedPlayer|Spectator|\\.xPawn", everything
    )
    joins = starting(heard[control], "JOIN")
    assert [re.sub(r"\d", "", value(line, "Id")) for line in joins] == ["DM-Hall.GBxBot"] * 5
    assert [value(line, "Name") for line in joins[:4]] == [player.name for player in truth.values()]
    assert all(value(line, "Name") in FIRST_NAMES for line in joins)
    assert f"LEFT {{Id {other.id}}} {{Name {other.alias}}}" in heard[control]
    assert {value(line, "KilledPawn") for line in starting(heard[bot], "KIL")} == {"DM-Hall.GBxPawn"}
    assert {value(line, "Type") for line in starting(heard[bot], "HRN")} == {"GameBots2004.GBxPawn"}
    assert starting(heard[bot], "SLF")
    assert not starting(heard[bot], "UPD")
    assert not starting(heard[control], ("HIT", "DAM", "KIL"))


def test_no_two_bots_share_an_alias(scene):
    assert len({scene.bot(f"Bot{number}", 100 * number).alias for number in range(28)}) == 28


def test_control_can_watch_but_not_run_the_match(scene):
    control, bot, match = scene.control(), scene.bot("Entrant"), scene.server.arena.match
    who = f"{{Id {bot.truth.id}}}"  # even the true id does not help
    control.ask()
    replies = control.ask(
        "ADDBOT", f"ADDINV {who} {{Type XWeapons.MinigunPickup}}", "CHANGEMAP {MapName DM-Yard}",
        f"CHATRR {who} {{Health 5}}", "CLEAR", "CONFGAME {Restart True} {TimeLimit 1} {GoalScore 1}", f"KICK {who}",
        "PAUSE {PauseAll True}", "SETGAMESPEED {Speed 1}", "SETLOCK {BotServer True}", "SETPASS {Password x}",
        "SPAWNACTOR {Type XPickups.HealthPack} {Location 100,0,44}", f"kill {who}", "MESSAGE {Text x} {Global True}",
        "SENDCTRLMSG {Type x} {SendAll True}", "CONSOLE {Command quit}", "REC", "STOPREC",
    )  # fmt: skip
    assert {line.split()[0] for line in replies} <= {"ALIVE", "BEG", "PLS", "PLR", "END", "PONG"}
    assert not starting(bot.ask(), ("JOIN", "AIN", "MAPCHANGE", "FIN", "GAMERESTART", "PAUSED", "DIE", "VMS", "CTRL"))
    batch = next_batch(bot)
    assert (value(starting(batch, "SLF")[0], "Health"), starting(batch, "INV {Id DM-Hall.HealthPackid")) == ("100", [])
    assert (match.speed, match.locked, match.password, match.frag_limit) == (4, set(), None, 25)
    asked = control.ask("GETMAPS", "GETNAVS", "GETINVS", "GETPLRS", "FTRACE {Id a} {From 1,1,44} {To 9,9,44}")
    assert {"SMAP", "SNAV", "SINV", "SPLR", "FTR"} <= {line.split()[0] for line in asked}
    batch, following = next_batch(control), control.until("BEG")[-1]
    assert float(value(following, "Time")) - float(value(batch[0], "Time")) == pytest.approx(0.3)
    assert value(starting(batch, "PLR")[0], "Name") == bot.alias
    assert starting(batch, "PLS") == [f"PLS {{Id {bot.id}}} {{Score 0}} {{Deaths 0}}"]


def test_a_bots_cheats_and_chat_are_blocked(scene):
    control, bot, other = scene.control(), scene.bot("Entrant"), scene.bot("Rival", 300)
    replies = bot.ask(
        "ADDINV {Type XWeapons.MinigunPickup}", "CHATTR {Health 199}", "MESSAGE {Text x} {Global True}",
        "PAUSE {PauseAll True}", "SPEECH {Text echo}", "SENDCTRLMSG {Type x}",
    )  # fmt: skip
    assert not starting(replies + other.ask() + control.ask(), ("AIN", "VMS", "PAUSED", "echo", "CTRLMSG"))
    assert value(starting(next_batch(bot), "SLF")[0], "Health") == "100"
    bot.ask("SETNAME {Name Mine}")
    assert value(starting(next_batch(bot), "SLF")[0], "Name") == "Mine"


def test_conf_sets_only_auto_trace(scene):
    control, bot = scene.control(), scene.bot("Entrant")
    [before] = starting(bot.heard, "CONFCH")
    rest = "{Name X} {SpeedMultiplier 2} {VisionTime 0.1} {Invulnerable True} {ManualSpawn True}"
    traced = before.replace("{AutoTrace False}", "{AutoTrace True}")
    assert starting(bot.ask(f"CONF {{AutoTrace True}} {rest}"), "CONFCH") == [traced] != [before]
    control.ask(f"CONF {{Id {bot.id}}} {{AutoTrace False}}")
    assert not starting(bot.ask(), "CONFCH"), "control does not accept the rewritten id"
    control.ask(f"CONF {{Id {bot.truth.id}}} {{AutoTrace False}} {rest}")
    assert starting(bot.ask(), "CONFCH") == [before]


def test_respawn_and_observers_do_not_accept_rewritten_ids(scene):
    control, bot, observer = scene.control(), scene.bot("Entrant"), scene.connect(Role.OBSERVER, "READY")
    control.ask(f"RESPAWN {{Id {bot.id}}}")
    assert "SPW" not in bot.ask()
    control.ask(f"RESPAWN {{Id {bot.truth.id}}}")
    assert "SPW" in bot.ask()
    assert "SPW" in bot.ask("RESPAWN")
    assert "UNKNOWN PLAYER" in observer.ask(f"INIT {{Id {bot.id}}}")
    assert value(starting(observer.ask(f"INIT {{Name {bot.alias}}}"), "SLF")[0], "BotId") == bot.id
    scene.person("Lovelace")
    assert "ERROR" in observer.ask(f"INIT {{Name {natives(scene)[0].name}}}")


@pytest.mark.parametrize(
    "command", ["TURNTO {Target ID}", "SHOOT {Target ID}", "MOVE {FirstLocation 1,0,44} {FocusTarget ID}"]
)
def test_three_commands_accept_rewritten_ids(scene, command):
    bot, other = scene.bot("Entrant"), scene.bot("Rival", 600, 300)
    bot.ask(command.replace("ID", other.id))
    scene.play(1)
    yaw = int(value(starting(next_batch(bot), "SLF")[0], "Rotation").split(",")[1])
    assert yaw == pytest.approx(4836, abs=700)


def test_best_never_switches_and_a_projectile_is_no_target(scene):
    bot = scene.judge("Entrant")
    bot.ask("CHANGEWEAPON {Id best}")
    scene.play(2)
    assert value(starting(next_batch(bot), "SLF")[0], "Weapon") == "DM-Hall.LinkGun"
    reader = ModReader(Role.BOT, scene.server.arena.match.game)
    assert reader.read("SHOOT {Target DM-Hall.ShockProjectileProID1}").target is None


@pytest.mark.parametrize(("yaw", "in_view"), [(WEST, True), (0, False)])
def test_a_tag_is_a_hit_and_a_damage_of_nothing(scene, yaw, in_view):
    judge, target = scene.judge("Judge"), scene.bot("Target", 400, yaw=yaw)
    harmless = "{Damage 0} {DamageType XWeapons.DamTypeLinkPlasma}"
    assert scene.tag(judge, target.id).startswith(f"HIT {{Id {target.id}}} {harmless}")
    damage = target.until("DAM")[-1]
    assert damage.startswith(f"DAM {harmless}")
    assert (f"{{Instigator {judge.id}}}" in damage) == in_view
    assert value(starting(next_batch(target), "SLF")[0], "Health") == "100"


@pytest.mark.parametrize("alternate", [False, True])
def test_either_mode_fires_five_bolts_a_second_without_ammo(scene, alternate):
    judge, target = scene.judge("Judge"), scene.bot("Target", 150)
    ammo = value(starting(next_batch(judge), "SLF")[0], "PrimaryAmmo")
    judge.send(f"SHOOT {{Target {target.id}}} {{Alt {alternate}}}")
    judge.until("HIT")
    scene.play(10)
    lines = judge.until("BEG")[-1:]
    while float(value(starting(lines, "BEG")[-1], "Time")) < float(value(lines[0], "Time")) + 8:
        lines += judge.until("BEG")
    assert len(starting(lines, "HIT")) == pytest.approx(40, abs=1)
    assert value(starting(lines, "SLF")[-1], "PrimaryAmmo") == ammo


@pytest.mark.parametrize("distance", [60, 250])  # the first is hit in the tick of the shot
def test_a_bolt_tags_whoever_is_in_the_way(scene, distance):
    judge, between, meant = scene.judge("Judge"), scene.bot("Between", distance), scene.bot("Meant", 500)
    judge.ask(f"SHOOT {{Target {meant.id}}}")
    scene.play(2)
    assert between.id in [value(line, "Id") for line in starting(judge.ask(), "HIT")]


def test_damage_is_two_fifths_rounded_down(scene):
    shooter, target = scene.bot("Shooter"), scene.bot("Target", 100)
    shooter.send(f"SHOOT {{Target {target.id}}}")
    assert value(shooter.until("HIT")[-1], "Damage") == value(target.until("DAM")[-1], "Damage") == "2", "of 7"


def test_a_bot_respawns_at_once_and_unprotected(scene):
    bot, arena = scene.bot("Entrant"), scene.server.arena

    def a_tick_after_death():
        arena.match.kill(bot.truth)
        arena.step(arena.match.game.tick + 1)
        return bot.truth.row.alive, bot.truth.row.protected_tick

    assert scene.server.call(a_tick_after_death) == (True, 0)
    assert [line.split()[0] for line in starting(bot.ask(), ("DIE", "SPW"))] == ["DIE", "SPW"]


def test_natives_come_with_every_third_person_and_go_with_bots_and_leavers(scene):
    control, visitors, counts = scene.control(), [], []
    for number in range(7):
        visitors.append(scene.person(f"Person{number}"))
        counts.append(len(natives(scene)))
    assert counts == [1, 1, 1, 2, 2, 2, 3]
    assert len(starting(control.ask(), "JOIN")) == 10
    assert {native.row.skill for native in natives(scene)} <= {1, 2, 3, 4, 5}
    last = natives(scene)[-1]
    scene.bot("First"), scene.bot("Second", 200)
    assert starting(control.ask(), "LEFT") == [f"LEFT {{Id {last.id}}} {{Name {last.name}}}"]
    for left, expected in ((6, 2), (5, 1), (4, 1)):
        visitors.pop().close()
        wait_until(lambda left=left: len(scene.server.arena.synthetic_people) == left)
        assert len(natives(scene)) == expected


def test_a_native_with_no_other_gun_tags_in_both_modes(scene):
    scene.bot("Target", 800, 800)
    scene.person("Lovelace")
    [native] = natives(scene)
    scene.hold(scene.server.players()["Lovelace"], -2900, -2900)

    def verdicts():
        for index in (Weapon.ASSAULT_RIFLE, players.GRENADES):
            scene.server.call(native.state["ammo"].__setitem__, index, 0)
        scene.play(5)
        return {guess.says_human for guess in scene.server.guesses[0] if guess.guesser.type == "epic"}

    wait_until(lambda: verdicts() == {False, True})
    assert b'<guesser type="epic" name="Native' in b"".join(scene.files().values())


def test_the_match_ends_at_its_limit_and_the_ports_close_until_the_next_map(scene):
    def listening():
        probes = [socket.socket() for _ in Role]
        found = [probe.connect_ex((HOST, port)) == 0 for probe, port in zip(probes, ports, strict=True)]
        for probe in probes:
            probe.close()
        return found

    server, bot, ports = scene.server, scene.bot("Entrant"), scene.server.ports.values()
    scene.person("Lovelace")
    server.call(bot.truth.state.__setitem__, "score", 25)
    bot.until("FIN")
    wait_until(lambda: not any(listening()))
    scene.play(30)
    bot.until(None)
    wait_until(lambda: server.loads == 2)
    heard = scene.control().heard
    assert value(starting(heard, "NFO")[0], "Level") == "DM-Yard"
    assert len({value(line, "Id") for line in starting(heard, "PLR")}) == 2, "the person, who stays, and a native"
    assert "Lovelace" in server.players()
