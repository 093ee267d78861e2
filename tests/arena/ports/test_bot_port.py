"""What the recorded command lines leave out."""

import pytest
from pytest import approx as about  # noqa: PT013

from tests.support.arena.rig import SOUTH, WEST, Client, Rig
from tests.support.maps.small_maps import box, hall, ramp
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamedata.weapons import Weapon as W


@pytest.fixture
def walled():
    return Rig(hall(box(-500, -500, 0, -480, 500, 500), items=[("vial", (0, -300, 0))]))


def test_nothing_reaches_a_bot_or_is_taken_from_it_before_init(rig):
    waiting = rig.client(Role.BOT)
    rig.bot().send("MESSAGE {Text hello} {Global True}", "PAUSE {PauseBots True}", "QUIT")
    assert waiting.read() == []
    assert waiting.ask("CONF {Name Early}", "CMOVE", "RESPAWN", "THROW", "PAUSE {PauseAll True}") == []
    assert not rig.match.paused


def test_ready_may_be_skipped_or_repeated_and_init_counts_once(rig):
    other, bot = rig.bot(name="Ada"), Client(rig, Role.BOT)
    assert bot.ask("READY") == bot.ask("READY")
    assert m.Player(other.id, name="Ada") in bot.ask("READY")  # and not where she is
    assert " ".join(message.keyword for message in bot.ask("INIT")) == "CONFCH INITED SPW AIN IPK AIN IPK CWP"
    assert bot.ask("READY", "INIT {Name Again}") == []
    assert other.read(m.Joined) == [m.Joined("DM-Hall.ObservedRemoteBot1", "Bot")]


@pytest.mark.parametrize("role", Role)
def test_a_password_guards_every_port(role):
    client = Client(Rig(password="sesame"), role)
    assert client.ask("INIT", "GETNAVS", "PING", "ADDBOT", "READY") == [m.PasswordNeeded()]
    assert client.ask("PASSWORD {Password sesame}")[:2] == [m.PasswordRight(), m.HandshakeStart()]


def test_a_manual_spawn_without_a_place_waits(rig):
    bot = Client(rig, Role.BOT)
    bot.ask("INIT {ManualSpawn True}")
    rig.run(2)
    assert bot.ask("PING", "FTRACE {To 1,1,1}", "CHECKREACH {Location 1,1,44}", "THROW") == [m.Pong(2)]
    bot.send("RESPAWN")
    assert bot.batch(m.Spawned) == [m.Spawned()]


def test_a_full_game_turns_a_bot_away(rig):
    latecomer = rig.client(Role.BOT)
    for _ in range(48):
        rig.bot()
    assert not rig.arena.has_room(Role.BOT)
    assert (latecomer.ask("INIT"), latecomer.connection.closed) == ([], True)
    assert rig.control().ask("ADDBOT") == []


@pytest.mark.parametrize(("role", "most"), [(Role.BOT, 32), (Role.CONTROL, 10), (Role.OBSERVER, 16)])
def test_each_port_has_its_number_of_connections(rig, role, most):
    rig.arena.add_native("Rex", 3)
    clients = []
    while rig.arena.has_room(role):
        clients.append(Client(rig, role))
    assert len(clients) == most
    clients[0].send("QUIT")
    assert rig.arena.has_room(role)


def test_settings_out_of_range_or_in_the_wrong_case_are_ignored_but_answered(rig):
    bot = rig.bot()
    [before] = bot.ask("CONF")
    wrong = "CONF {VisionTime 2.1} {SpeedMultiplier 0.05} {RotationRate 0,-5,0} {Name } {autotrace True}"
    assert bot.ask(wrong, "CONF {VisionTime 0.04} {SpeedMultiplier 2.1}") == [before, before]


def test_batches_and_their_points_can_be_switched_off(walled):
    bot = walled.bot(yaw=-SOUTH)
    assert len(bot.batch(m.NavPoint, m.Item)) == 2
    bot.send("CONF {SyncNavPointsOff True}")
    assert len(bot.batch(m.NavPoint, m.Item)) == 1
    bot.ask("CONF {SynchronousOff True}")
    walled.run(1)
    assert bot.read() == []


def test_renaming_has_no_reply_and_names_are_cut_and_cleaned(rig):
    bot = rig.bot()
    assert bot.ask("SETNAME {Name a{b\n" + "c" * 500 + "}") == []
    assert bot.report().name == "a_b_" + "c" * 196


def test_private_chat_goes_to_one_and_never_to_a_controller(rig):
    speaker, listener, other, control = rig.bot(name="Ada"), rig.bot(), rig.bot(), rig.control()
    speaker.send(f"MESSAGE {{Text psst}} {{Id {listener.id}}}")
    assert listener.read(m.Chat, m.PrivateChat) == [m.PrivateChat(speaker.id, "Ada", False, "Private:psst")]
    assert other.read(m.Chat, m.PrivateChat) == control.read() == []


def test_a_control_message_reaches_controllers_with_its_values_in_proper_form(rig):
    bot, control = rig.bot(), rig.control()
    control.read()
    bot.send("SENDCTRLMSG {Type t} {ps1 a b} {PI2 2.0} {PF3 1.25E1} {PB1 1} {Other x}")
    assert control.raw() == b"CTRLMSG {Type t} {PS1 a b} {PI2 2} {PF3 12.50} {PB1 True}\r\n"


@pytest.mark.parametrize(("value", "health", "adrenaline"), [(1, 1, 1), (199, 199, 0), (0, 100, 0), (200, 100, 0)])
def test_attributes_have_their_ranges(rig, value, health, adrenaline):
    bot = rig.bot()
    bot.send(f"CHATTR {{Health {value}}} {{Adrenaline {value}}}")
    assert (bot.health, bot.adrenaline) == (health, adrenaline)


def test_the_invulnerable_take_no_damage(rig):
    shooter, target = rig.duel(300)
    target.send("CONF {Invulnerable True}")
    shooter.fire(1, at=target)
    assert target.health == 100


def test_a_move_needs_a_first_location_and_without_a_focus_cancels_the_facing(rig):
    bot = rig.bot()
    bot.send("TURNTO {Location 0,900,44}", "MOVE {SecondLocation 500,0,44}")
    rig.run(1)
    assert (bot.x, bot.yaw) == (0, about(SOUTH))
    bot.send("MOVE {FirstLocation 900,0,44}")
    rig.run(1)
    assert bot.yaw == about(0)


def test_a_hidden_or_unknown_focus_leaves_the_old_one_and_still_overrides_the_location(walled):
    bot, hidden = walled.bot(), walled.bot(-900)
    bot.send("TURNTO {Location 0,900,44}")
    for target in (hidden.id, "DM-Hall.Nobody", bot.id):
        bot.send(f"MOVE {{FirstLocation 0,50,44}} {{FocusTarget {target}}} {{FocusLocation 900,0,44}}")
        bot.send(f"TURNTO {{Target {target}}} {{Rotation 0,5,0}}")
        walled.run(1)
        assert bot.yaw == about(SOUTH)


@pytest.mark.parametrize(("target", "yaw"), [("DM-Hall.PathNode1", SOUTH), ("DM-Hall.MiniHealthPack0", -SOUTH)])
def test_a_point_or_an_item_can_be_faced(walled, target, yaw):
    bot = walled.bot()
    bot.send(f"TURNTO {{Target {target}}}")
    walled.run(1)
    assert bot.yaw == about(yaw)


def test_turning_steers_a_continuous_move_and_zero_is_a_rotation(rig):
    bot = rig.bot(300, 300, yaw=SOUTH)
    bot.send("CMOVE", "TURNTO {Rotation 0,0,0}")
    rig.run(2)
    assert (bot.vx, bot.vy) == about((440, 0), abs=0.1)


def test_a_bot_that_stops_in_the_air_lands_first(rig):
    bot = rig.bot()
    bot.send("CMOVE")
    rig.run(0.5)
    bot.send("JUMP", "STOP")
    rig.run(0.6)
    assert bot.vx == about(440)
    rig.run(0.5)
    assert bot.vx == 0


def test_a_shot_at_a_hidden_target_goes_to_the_location_or_the_earlier_target(walled):
    (shooter, target), hidden = walled.duel(500, health=199), walled.bot(-900)
    shooter.fire(at=target)
    walled.run(1)
    shooter.fire(at=hidden)
    assert target.damage() == [7, 7]
    shooter.send(f"SHOOT {{Target {hidden.id}}} {{Location 0,900,44}}")
    walled.run(1)
    assert shooter.yaw == about(SOUTH)


def test_fire_goes_on_when_its_target_dies_or_leaves(rig):
    shooter, target = rig.duel(500, health=1)
    shooter.send(f"SHOOT {{Target {target.id}}}")
    assert shooter.report().shooting
    target.send("QUIT")
    rig.bot(0, 500)
    rig.run(1)
    assert (shooter.report().shooting, shooter.yaw) == (True, about(0))


def test_the_weapon_in_hand_and_unknown_ids_get_no_reply(rig):
    bot = rig.bot()
    for wanted in ("DM-Hall.AssaultRifle", "DM-Hall.Minigun", "dm-hall.shieldgun", "ShieldGun", ""):
        bot.ask(f"CHANGEWEAPON {{Id {wanted}}}")
        rig.run(1)
        assert bot.read(m.WeaponPutAway, m.WeaponChanged) == []


def test_best_takes_the_top_rated_weapon_with_ammo(rig):
    bot = rig.bot()
    bot.send(*(f"ADDINV {{Type XWeapons.{name}Pickup}}" for name in ("BioRifle", "Minigun", "RocketLauncher")))
    bot.state["ammo"][W.ROCKET_LAUNCHER] = 0
    assert bot.ask("CHANGEWEAPON {Id BEST}") == []
    rig.run(1)
    assert bot.read(m.WeaponChanged) == [m.WeaponChanged("DM-Hall.Minigun", 150, 0, "XWeapons.Minigun")]


def test_a_switch_that_is_called_off_is_answered(rig):
    replies = rig.bot().ask("CHANGEWEAPON {Id DM-Hall.ShieldGun}", "CHANGEWEAPON {Id DM-Hall.AssaultRifle}")
    assert [(reply.keyword, reply.id) for reply in replies] == [
        (word, "DM-Hall.AssaultRifle") for word in ("WUP", "CWP")
    ]


@pytest.fixture
def combo(rig):
    def start(name):
        bot = rig.bot()
        bot.send("CHATTR {Adrenaline 100}", f"COMBO {{Type xGame.Combo{name}}}")
        return bot

    return start


def test_speed_lasts_until_the_adrenaline_is_spent(rig, combo):
    bot = combo("Speed")
    bot.send("CMOVE")
    rig.run(1)
    assert bot.vx == about(616)
    assert rig.until(lambda: not bot.combo) == about(14, abs=0.2)
    assert bot.adrenaline == 0


def test_berserk_fires_faster(rig, combo):
    bot = combo("Berserk")
    bot.fire(6)
    assert bot.state["ammo"][W.ASSAULT_RIFLE] == about(50, abs=1)


def test_the_booster_heals_and_the_invisible_are_seen_only_from_near(rig, combo):
    bot = combo("Defensive")
    rig.run(4)
    assert bot.health == 120
    bot.send("QUIT")
    ghost, far, near = combo("Invis"), rig.bot(400, yaw=WEST), rig.bot(200, 100, yaw=WEST)
    assert [ghost.id in [player.id for player in other.batch(m.Player)] for other in (far, near)] == [False, True]


def test_a_trace_starts_at_the_bot_and_meets_players_only_if_asked(walled):
    bot, other = walled.bot(), walled.bot(-200)
    wall, body, none = bot.ask(
        "TRACE {To -900,0,44}", "TRACE {To -900,0,44} {TraceActors True}", "FTRACE {To -300,0,44}", "TRACE {Id lost}"
    )
    assert (wall.result, wall.start, wall.hit_location, wall.hit_normal) == (True, (0, 0, 44), (-480, 0, 44), (1, 0, 0))
    assert (body.hit_id, body.hit_location, none.result) == (other.id, (-175, 0, 44), False)


def test_rays_turn_with_the_bot_and_a_reused_id_replaces(walled):
    bot = walled.bot(-300, yaw=WEST, more="{AutoTrace True}")
    bot.send("ADDRAY {Id 45toRight} {Direction 0,2,0} {Length 10}", "ADDRAY {Length 10}")
    assert [(ray.id, ray.to, ray.result) for ray in bot.batch(m.RayResult)] == [
        ("StraightAhead", (-550, 0, 44), True),
        ("45toLeft", (-441.42, 141.42, 44), False),
        ("45toRight", (-300, -10, 44), False),
    ]


@pytest.mark.parametrize("corrected", [False, True])
def test_a_ray_can_follow_the_slope(corrected):
    bot = Rig(hall(ramp(0, -200, 1000, 200, 500))).bot(200, z=160)
    bot.send(
        "CONF {AutoTrace True}", f"ADDRAY {{Id a}} {{Direction 1,0,0}} {{Length 400}} {{FloorCorrection {corrected}}}"
    )
    assert [ray.result for ray in bot.batch(m.RayResult)] == [not corrected]


def test_a_path_ends_at_the_point_that_it_was_asked_for(rig):
    bot = rig.bot(800, 800)
    for point in (message for message in bot.ask("GETNAVS") if isinstance(message, m.NavPoint)):
        assert bot.ask(f"GETPATH {{Target {point.id}}}")[-2].route_id == point.id


def test_a_path_has_at_most_16_points_and_none_without_a_goal():
    bot = Rig(hall(items=[("vial", (1600 + 300 * n, 0, 0)) for n in range(1, 20)], size=8000)).bot()
    assert len(bot.ask("GETPATH {Target DM-Hall.InventorySpot18}")) == 16 + 2
    assert bot.ask("GETPATH {Id p} {Target DM-Hall.Nowhere}") == [m.PathStart("p"), m.PathEnd()]


def test_what_can_be_reached_directly(walled):
    bot, hidden = walled.bot(), walled.bot(-900)
    goals = [f"Target {hidden.id}", "Target DM-Hall.MiniHealthPack0", "Location 300,0,900", "Location 9000,0,44"]
    replies = bot.ask(*(f"CHECKREACH {{{goal}}}" for goal in [*goals, "Target DM-Hall.Nobody"]))
    assert [reply.reachable for reply in replies] == [False, True, False, False]


def test_staggered_batches_keep_their_period_and_share_out_the_ticks():
    rig = Rig()
    rig.arena.match.staggers_batches = True
    bots = [rig.bot(200 * number, 0) for number in range(5)]
    rig.run(0.5)
    for bot in bots:
        bot.read()
    rig.run(1)
    times = [[batch.time for batch in bot.read(m.BatchEnd)] for bot in bots]
    assert all([round(time - own[0], 2) for time in own] == [0, 0.25, 0.5, 0.75] for own in times)
    assert len({own[0] for own in times}) == 5
