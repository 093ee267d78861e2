"""What the recorded command lines leave out, and the course of a match."""

import pytest

from judging.votes import Kind
from tests.support.arena.rig import Client, Rig
from tests.support.maps.small_maps import hall
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamedata.weapons import Weapon as W


def frag(rig, shooter, target):
    target.send("RESPAWN {StartLocation 500,0,44}" if not target.alive else "STOP")
    rig.run(3)
    target.state["health"] = 1
    shooter.fire(at=target)


def test_batches_start_at_once_and_show_every_player_but_no_fighting(rig):
    shooter, target = rig.duel(500, health=1)
    control = rig.control()
    shooter.fire(0.2, at=target)
    shooter.send("MESSAGE {Text ha} {Global True}")
    assert " ".join(control.keywords()) == " ".join(["ALIVE BEG PLS PLS PLR PLR END"] * 2)


@pytest.mark.parametrize("role", [Role.CONTROL, Role.OBSERVER])
def test_the_handshake_shows_who_is_alive_and_where(rig, role):
    rig.bot(100), rig.bot(200)
    rig.control().send("KILL {Id DM-Hall.ObservedRemoteBot1}")
    players = [message for message in Client(rig, role).ask("READY") if isinstance(message, m.Player)]
    assert [(p.location[0], p.weapon) for p in players] == [(100, "XWeapons.AssaultRifle"), (200, None)]


def test_filters_are_remembered_and_spare_the_scores(rig):
    bot, control = rig.bot(), rig.control()
    control.send("ADDBOT", "STARTPLRS {UnrealBots False}", "ENDPLRS", "STARTPLRS")
    assert [message.keyword for message in control.batch(m.Player, m.Score)] == ["PLS", "PLS", "PLR"]
    assert control.batch(m.Player)[0].id == bot.id


def test_a_native_starts_where_it_is_put_needs_no_password_and_can_be_kicked(rig):
    control = rig.control()
    control.send("SETPASS {Password x}", "ADDBOT {Name Rex} {Skill 9} {StartLocation 50,60,44} {StartRotation 0,70,0}")
    _, native, _ = control.ask("GETPLRS")
    assert (native.location, native.rotation, rig.game.by_id[native.id].state["skill"]) == ((50, 60, 44), (0, 70, 0), 3)
    assert control.ask(f"KICK {{Id {native.id}}}") == [m.Left(native.id, "Rex")]
    assert control.batch(m.Score) == []


def test_clear_drops_the_bots_but_not_natives_or_people(rig):
    bot, waiting, control = rig.bot(), rig.client(Role.BOT), rig.control()
    person = rig.arena.connect_bot(Kind.HUMAN)
    person.receive(c.Init())
    control.send("ADDBOT", "CLEAR", f"KICK {{Id {person.player.id}}}")
    assert (bot.connection.closed, waiting.connection.closed) == (True, True)
    assert [score.id for score in control.batch(m.Score)] == ["DM-Hall.ObservedPlayer1", "DM-Hall.GBxBot2"]


def test_what_names_no_player_map_or_item_does_nothing(rig):
    bot, control = rig.bot(), rig.control()
    bot.read()
    wrong_id = f"{{Id {bot.id.lower()}}} {{Health 5}} {{Type XPickups.ShieldPack}}"
    lines = [f"{word} {wrong_id}" for word in ("KICK", "KILL", "RESPAWN", "CONF", "CHATRR", "ADDINV", "MESSAGE")]
    lines += ["CHANGEMAP {MapName dm-hall}", "SPAWNACTOR {Location 0,0,44} {Type XGame.xPawn}", "TRACE {To 1,1,1}"]
    assert control.ask(*lines, "SETGAMESPEED {Speed 51}", "GETITC {Type XWeapons.RocketProj}") == []
    assert (bot.read(), bot.health, rig.match.speed, bot.batch(m.Item)) == ([], 100, 1, [])


def test_a_password_can_be_cleared_and_a_lock_lifted(rig):
    control = rig.control()
    control.send("SETPASS {Password x}", "SETLOCK {BotServer True}", "SETPASS", "SETLOCK {BotServer False}")
    assert rig.arena.has_room(Role.BOT)
    assert Client(rig, Role.BOT).ask("READY")[0] == m.HandshakeStart()


def test_the_game_is_configured_without_a_reply(rig):
    bot, control = rig.bot(), rig.control()
    assert control.ask("CONFGAME {WeaponStay False} {WeaponThrowing False} {GoalScore 7} {TimeLimit 3}") == []
    info = control.ask("CONFGAME {GoalScore 0} {TimeLimit -1}", "READY")[1]
    assert (info.weapon_stay, info.frag_limit, info.time_limit, bot.ask("THROW")) == (False, 7, 3, [])


def test_only_the_sixteen_newest_placed_items_stay(rig):
    bot, control = rig.bot(), rig.control()
    for n in range(20):
        control.send(f"SPAWNACTOR {{Location {500 + n},0,44}} {{Type XPickups.{'Health' if n % 2 else 'Shield'}Pack}}")
    items = sorted((item.location[0], "Health" in item.type) for item in bot.batch(m.Item))
    assert items == [(500 + n, n % 2 == 1) for n in range(4, 20)]


def test_a_pause_stops_the_clock_and_the_batches_but_not_ping(rig):
    bot, control = rig.bot(), rig.control()
    rig.run(1)
    assert [message.keyword for message in bot.ask("PAUSE {PauseAll True}", "PAUSE {PauseAll True}")] == [
        "PAUSED",
        "NFO",
    ]
    rig.run(1)
    assert (bot.read(), bot.ask("PING"), control.ask("PING")) == ([], [m.Pong(1)], [m.Pong()])
    assert control.ask("PAUSE {PauseBots True}", "PAUSE {PauseAll False}") == []
    assert control.ask("PAUSE {PauseBots False}")[0] == m.Resumed()
    assert bot.batch(m.BatchStart) == [m.BatchStart(1.25)]


def test_a_restart_renews_players_items_and_scores_but_not_ids_or_time():
    rig = Rig(hall(items=[("vial", (0, 0, 0)), ("shield", (100, 100, 0))]))
    shooter, target = rig.duel(500, W.ROCKET_LAUNCHER)
    rig.run(30)
    shooter.fire(alt=False, at=target)
    control, time = rig.control(), rig.game.time
    shooter.read()
    control.send("SPAWNACTOR {Location 700,0,44} {Type XPickups.HealthPack}", "CONFGAME {Restart True}")
    said = shooter.keywords()
    assert (said[:4], said[-1]) == (["GAMERESTART", "DIE", "KIL", "SPW"], "GAMERESTART")
    assert [point.item_spawned for point in control.ask("GETNAVS") if getattr(point, "item", None)] == [True, False]
    start, *scores = control.batch(m.BatchStart, m.Score)
    assert (start.time > time, scores) == (True, [m.Score(shooter.id, 0, 0), m.Score(target.id, 0, 0)])
    shooter.send("RESPAWN {StartLocation -200,0,44}")
    assert [
        seen.type for seen in shooter.batch(m.Projectile, m.Item) if "Rocket" in seen.type or "s.Hea" in seen.type
    ] == []


def test_the_frag_limit_ends_the_match_and_the_map_reloads_30_seconds_later():
    rig = Rig(frag_limit=2)
    (shooter, target), control, waiting = rig.duel(500), rig.control(), rig.client(Role.BOT)
    frag(rig, shooter, target)
    assert shooter.read(m.Finished) == []
    frag(rig, shooter, target)
    assert shooter.keywords()[-1] == target.keywords()[-1] == "FIN"
    assert (waiting.ask("INIT"), waiting.connection.closed) == ([], True)
    rig.run(29.9)
    assert shooter.read() == target.read() == control.read(m.Finished) == []
    assert (shooter.connection.closed, any(map(rig.arena.has_room, Role)), rig.match.next_map) == (False, False, None)
    rig.run(0.1)
    assert rig.match.next_map == "DM-Hall"


def test_a_tie_at_the_time_limit_goes_to_overtime():
    rig = Rig(time_limit=1)
    shooter, target = rig.duel(500)
    rig.run(70)
    assert shooter.read(m.Finished) == []
    frag(rig, shooter, target)
    assert shooter.read(m.Finished) == [m.Finished()]


def test_nothing_changes_the_scores_of_a_finished_match():
    rig = Rig(frag_limit=1)
    shooter, target = rig.duel(500)
    rocketeer, charger, victim = rig.bot(0, 900), rig.bot(2420, 900), rig.bot(2500, 900)
    rocketeer.arm(W.ROCKET_LAUNCHER), charger.arm(W.SHIELD_GUN)
    rig.run(1)
    victim.state["health"] = target.state["health"] = 1
    charger.send("SHOOT")
    rocketeer.fire()
    shooter.fire(at=target)
    control = rig.control()
    final = control.batch(m.Score)
    shooter.send("RESPAWN", "THROW"), charger.send("STOPSHOOT"), control.send(f"KILL {{Id {victim.id}}}")
    rig.run(5)
    assert control.batch(m.Score) == final


def test_a_restart_resumes_a_finished_match_with_a_new_countdown():
    rig = Rig(time_limit=1)
    bot, control = rig.bot(), rig.control()
    for _ in range(2):
        bot.send("CMOVE")
        rig.run(59.9)
        assert (bot.read(m.Finished), bot.x > 2900) == ([], True)
        rig.run(0.2)
        assert bot.read(m.Finished) == [m.Finished()]
        control.send("CONFGAME {Restart True}")


def test_a_map_change_is_not_told_to_observers_or_to_bots_before_init(rig):
    observer, waiting = rig.observer(rig.bot()), rig.client(Role.BOT)
    assert rig.control().ask("CHANGEMAP {MapName DM-Hall}") == [m.MapChanging("DM-Hall"), m.Finished()]
    assert observer.read() == waiting.read() == []


def test_a_bot_that_leaves_takes_its_projectiles_and_score_along(rig):
    shooter, target = rig.duel(1000, W.ROCKET_LAUNCHER)
    shooter.send("RESPAWN {StartLocation 0,0,44}")
    shooter.arm(W.ROCKET_LAUNCHER)
    shooter.fire(0.3)
    shooter.send("QUIT")
    newcomer = rig.bot(0, 500)
    shooter.send("CMOVE", "RESPAWN", "CHATTR {Health 5}")
    rig.run(2)
    assert (target.health, newcomer.health, newcomer.x, newcomer.score, newcomer.deaths) == (100, 100, 0, 0, 0)
    assert newcomer.id != shooter.id
