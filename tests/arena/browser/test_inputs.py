"""A person's input: the same physics as a bot's, one input a tick, rewound shots, and tags that are meant."""

import json
import math

import pytest

from tests.support.arena.browser_rig import Browser, BrowserRig
from tests.support.arena.rig import SOUTH, WEST
from tourney.arena.browser.constants import LONGEST_GUESS, MOST_REWIND
from tourney.arena.browser.inputs import InputRefused
from tourney.gamebots import messages as m
from tourney.gamedata.weapons import Weapon


@pytest.fixture
def rig():
    return BrowserRig(judging=True, recording=True)


def with_weapon(rig, weapon, **place):
    person = rig.person(**place)
    rig.run(2)  # past the spawn protection
    person.program.arm(weapon)
    person.send()
    rig.tick()
    return person


def runner(rig, x, y=-600, name="Runner"):
    bot = rig.bot(x, y, yaw=SOUTH, name=name)
    bot.state["protected_tick"] = 0
    bot.send("CMOVE")
    return bot


def hits(person):
    return len(person.effects("hit"))


@pytest.mark.parametrize(
    ("commands", "held", "presses"),
    [
        (["CMOVE"], {"forward": 1}, {}),
        (["CMOVE", "SETWALK {Walk True}"], {"forward": 1, "walk": True}, {}),
        (["CMOVE", "SETCROUCH {Crouch True}"], {"forward": 1, "crouch": True}, {}),
        (["CMOVE", "JUMP"], {"forward": 1}, {0: {"jump": True}}),
        (["JUMP {DoubleJump True} {Delay 0.1}"], {}, {0: {"jump": True}, 3: {"jump": True}}),
        (["DODGE {Direction 0,1,0}"], {}, {0: {"dodge": 2}}),
    ],
)
def test_keys_move_a_person_exactly_as_commands_move_a_bot(rig, commands, held, presses):
    person, bot = rig.person(), rig.bot(y=1000)
    bot.send(*commands)
    for tick in range(50):
        person.send(**held, **presses.get(tick, {}))
        rig.tick()
        assert (person.body["x"], person.body["y"] + 1000, person.body["z"]) == pytest.approx(bot.position)
    assert bot.position != (0, 1000, 44) or presses


def test_sending_faster_moves_nobody_faster(rig):
    honest, hasty = rig.person(name="Honest"), rig.person(y=500, name="Hasty")
    for _ in range(40):
        honest.send(forward=1)
        for _ in range(10):
            hasty.send(forward=1, right=1, yaw=-8192)
        rig.tick()
    assert hasty.body["x"] == pytest.approx(honest.body["x"])
    assert honest.body["vx"] == pytest.approx(440)


def test_inputs_that_arrive_together_are_played_each_at_its_tick(rig):
    person = rig.person()
    for tick in range(1, 9):
        person.send(tick=tick, yaw=tick * 100)
    for tick in range(1, 9):
        rig.tick()
        assert person.body["yaw"] == tick * 100


@pytest.mark.parametrize("ticks", [[5, 5], [5, 4], [66]])
def test_an_input_from_the_future_or_twice_for_one_tick_is_refused(rig, ticks):
    person = rig.person()
    for tick in ticks[:-1]:
        person.send(tick=tick)
    with pytest.raises(InputRefused, match="faster"):
        person.send(tick=ticks[-1])


def test_a_short_silence_is_bridged_and_in_a_stall_the_character_stops_as_if_the_keys_were_let_go(rig):
    person = rig.person()
    other = rig.person(y=500, name="Other")
    person.held = other.held = {"forward": 1, "fire": 1}
    rig.tick(20)
    person.held = None
    rig.tick(LONGEST_GUESS)
    assert person.body["vx"] == pytest.approx(440)
    other.held = {}  # lets go, 70 ms after the connection stalled
    for _ in range(15):
        rig.tick()
        assert (person.body["x"], person.body["trigger"]) == (other.body["x"], 0)
    assert person.body["vx"] == 0
    assert person.body["x"] < 20 * 11 + 35


def test_a_late_click_and_jump_still_count_but_stale_ones_do_not(rig):
    person = rig.person()
    rig.tick(100)
    person.send(tick=10, fire=1, jump=True)
    rig.tick()
    assert (person.body["ammo"][2], person.body["airborne"]) == (100, False)
    person.send(tick=98, fire=1, jump=True)
    person.send(tick=99)
    rig.tick()
    assert (person.body["ammo"][2], person.body["airborne"]) == (99, True)


def test_input_for_a_past_life_does_not_turn_the_new_one(rig):
    person = rig.person()
    person.held = {"life": 1, "yaw": 1234, "forward": 1}
    rig.match.kill(person.client.player)
    rig.run(1.5)
    you = person.state["you"]
    assert (you["alive"], you["life"], you["yaw"], you["vx"]) == (1, 2, 0, 0)


def test_a_pause_keeps_the_states_coming_and_drops_input(rig):
    person = rig.person()
    rig.match.pause(True, None)
    person.send(jump=True)
    rig.tick(3)
    assert (len(person.lines), person.state["pace"], person.state["tick"]) == (3, 0, 0)
    rig.match.pause(False, None)
    rig.tick()
    assert (person.state["pace"], person.body["airborne"]) == (1, False)


def test_a_new_connection_takes_the_seat_and_without_one_the_character_stands(rig):
    first = rig.person()
    first.send(forward=1, fire=1)
    rig.tick(5)
    second = Browser(rig, seat="Judge")
    assert first.client.gone
    second.send(forward=1, fire=1)
    rig.tick(5)
    rig.port.disconnect(second.client)
    rig.tick(15)
    assert (second.body["present"], second.body["vx"], second.body["trigger"]) == (True, 0, 0)


def test_a_guest_leaves_with_the_connection_and_cannot_take_a_seat_by_its_name(rig):
    rig.bot(name="Seated")
    with pytest.raises(InputRefused, match="taken"):
        Browser(rig, guest="Seated")
    Browser(rig, guest="Ann")
    again = Browser(rig, guest="Ann")
    assert [player.name for player in rig.game.participants.values()] == ["Seated", "Ann"]
    rig.port.disconnect(again.client)
    assert len(rig.game.participants) == 1


@pytest.mark.parametrize(
    ("behind", "claimed", "hit"), [(8.5, 8.5, 1), (8.5, 0, 0), (MOST_REWIND, 20, 1), (20, 20, 0), (0, -30, 1)]
)
def test_a_beam_hits_what_the_screen_showed_as_far_back_as_the_rewind_goes(rig, behind, claimed, hit):
    person = with_weapon(rig, Weapon.SHOCK_RIFLE)
    target, watcher = runner(rig, 1000), Browser(rig, spectate=True)
    rig.run(1)
    shown_at = target.y + 11 * (1 - behind)
    person.send(fire=1, yaw=math.atan2(shown_at, 1000) * 32768 / math.pi, seen=rig.game.tick + 1 - claimed)
    rig.tick()
    assert (hits(person), target.damage()) == (hit, [45] * hit)
    if hit:  # and for everybody else it ends on the body, as a bot's would
        (beam,) = watcher.effects("beam")
        assert math.dist(beam["to"][:2], target.position[:2]) < 27


def fire_bolt(rig, person, behind, fire=2):
    person.send(fire=fire, seen=rig.game.tick + 1 - behind)
    rig.tick()
    person.send()
    rig.run(0.7)


@pytest.mark.parametrize(("behind", "tagged"), [(8, "First"), (0, "Second")])
def test_a_bolt_tags_whom_it_meets_on_the_judges_screen(rig, behind, tagged):
    person = with_weapon(rig, Weapon.LINK_GUN)
    runner(rig, 500, -400, "First")
    second = runner(rig, 500, -400 - 88, "Second")
    rig.until(lambda: second.y >= -12 * 11)  # the bolt takes 12 ticks
    fire_bolt(rig, person, behind)
    assert rig.tags() == [("Judge", tagged, True)]


def test_someone_who_has_just_died_still_shields_the_player_behind_from_a_verdict(rig):
    person = with_weapon(rig, Weapon.LINK_GUN)
    front = rig.bot(200, yaw=WEST, name="Front")
    rig.bot(400, name="Behind")
    rig.tick(12)
    rig.match.kill(front.connection.player)
    fire_bolt(rig, person, 10, fire=1)
    assert rig.tags() == []
    fire_bolt(rig, person, 10, fire=1)
    assert rig.tags() == [("Judge", "Behind", False)]


@pytest.mark.parametrize(("behind", "damage"), [(10, 80), (0, 0)])
def test_a_rocket_leads_a_runner_as_it_did_on_the_shooters_screen(rig, behind, damage):
    person = with_weapon(rig, Weapon.ROCKET_LAUNCHER)
    target = runner(rig, 500)
    rig.until(lambda: target.y >= -44)
    fire_bolt(rig, person, behind, fire=1)
    assert sum(target.damage()) == pytest.approx(damage, abs=10)


@pytest.mark.parametrize("behind", [0, 4, 13])
@pytest.mark.parametrize("weapon", [Weapon.LINK_GUN, Weapon.ROCKET_LAUNCHER, Weapon.SHOCK_RIFLE])
def test_others_see_a_projectile_fly_straight_from_the_muzzle_into_the_body(rig, weapon, behind):
    person = with_weapon(rig, weapon)
    target, watcher = runner(rig, 500), Browser(rig, spectate=True)
    flight = {Weapon.LINK_GUN: 12, Weapon.ROCKET_LAUNCHER: 14, Weapon.SHOCK_RIFLE: 16}[weapon]
    rig.until(lambda: target.y >= 11 * (behind - flight))
    watcher.lines.clear()
    person.send(fire=1 + (weapon is Weapon.SHOCK_RIFLE), seen=rig.game.tick + 1 - behind)
    rig.until(lambda: hits(person), most=1)
    path = [row[3:5] for line in watcher.lines for row in json.loads(line)["projectiles"] if row[3] > 0]
    path += [burst["at"][:2] for burst in watcher.effects("burst")]
    assert math.hypot(*path[0]) < 60
    assert math.dist(path[-1], target.position[:2]) < (60 if weapon is Weapon.LINK_GUN else 27)
    assert [y for _, y in path] == pytest.approx([x * path[-1][1] / path[-1][0] for x, _ in path], abs=1.5)


def test_a_projectile_that_is_aimed_at_nobody_is_not_turned(rig):
    person = with_weapon(rig, Weapon.ROCKET_LAUNCHER)
    runner(rig, 500, 100)
    rig.run(1)
    person.send(fire=1, seen=rig.game.tick - 12)
    rig.tick(2)
    assert [row[6:9] for row in person.state["projectiles"]] == [[1350, 0, 0]]


def test_a_delayed_persons_character_faces_just_where_they_look(rig):
    person = rig.person()
    runner(rig, 900)
    rig.run(1.3)
    for _ in range(5):
        person.send(yaw=0, seen=rig.game.tick - 12)
        rig.tick()
        assert person.body["yaw"] == 0


def test_a_held_trigger_does_not_carry_over_into_the_judging_gun(rig):
    person, _ = rig.person(), rig.bot(300, name="Target")
    person.held = {"fire": 1}
    person.send(weapon=5)
    rig.run(2)
    person.held = None  # nor does a silence count as letting go
    rig.run(0.5)
    person.send(tick=1, fire=1)  # nor a stale input, whose click is dropped
    rig.tick()
    person.held = {"fire": 1}
    rig.run(0.5)
    assert (person.body["weapon"], rig.tags()) == (5, [])
    person.held = {}
    rig.tick()
    person.held = None
    person.send(fire=2)
    rig.run(1)  # and in this silence no second bolt is guessed
    assert rig.tags() == [("Judge", "Target", True)]


def test_running_dry_never_takes_up_the_judging_gun(rig):
    person = rig.person()
    person.body["ammo"][2], person.body["ammo"][0], person.held = 1, 0, {"fire": 1}
    rig.run(2)
    assert [change.type for change in person.program.read(m.WeaponChanged)][-1] == "XWeapons.ShieldGun"


def test_only_an_owned_weapon_and_an_earned_combo_can_be_chosen(rig):
    person = rig.person()
    person.send(weapon=8, combo=1)
    rig.run(1)
    assert (person.body["weapon"], person.body["combo"]) == (2, 0)
    person.body["adrenaline"] = 100
    person.send(combo=1)
    rig.tick()
    assert person.body["combo"] == 1
