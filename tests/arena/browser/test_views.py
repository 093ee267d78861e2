"""What a browser is told, and above all what it is not."""

import itertools
import json
import math

import pytest

from judging.votes import Kind
from tests.support.arena.browser_rig import Browser, BrowserRig
from tests.support.arena.rig import WEST
from tests.support.maps.small_maps import box, hall
from tourney.arena.engine.players import INVISIBLE
from tourney.arena.journal import PenaltyOrder
from tourney.arena.native_bot import apply_skill
from tourney.gamebots import commands as c
from tourney.gamedata.weapons import Weapon

WALL = box(200, -1000, 0, 216, 1000, 400)

# One piece of play, as a bot's commands and as a person's keys: (tick, commands, keys held from then on, presses).
PLAY = [
    (0, [c.MoveOn()], {"forward": 1}, {}),
    (8, [c.Jump(double_jump=True, delay=0.1)], {"forward": 1}, {"jump": True}),
    (11, [], {"forward": 1}, {"jump": True}),
    (60, [c.Stop(), c.SetCrouch(True)], {"crouch": True}, {}),
    (70, [c.SetCrouch(False)], {}, {}),
    (75, [c.Dodge((0, 1, 0))], {}, {"dodge": 2}),
    (95, [c.Shoot()], {"fire": 1}, {}),
    (115, [c.Shoot(alt=True)], {"fire": 2}, {}),
    (125, [c.StopShooting()], {}, {}),
    (145, [c.ChangeWeapon("DM-Hall.LinkGun")], {}, {"weapon": 5}),
    (185, [c.Shoot(alt=True)], {"fire": 2}, {}),
    (195, [c.StopShooting()], {}, {}),
]


def streams(kinds, in_order=True):
    """What a judge and a spectator get while Ash and Birch, of these kinds, play alike."""
    rig = BrowserRig(hall(items=[("vial", (900.0, 200.0, 0.0))]), judging=True)
    judge, spectator, actors = rig.person(0, -100), Browser(rig, spectate=True), []
    seats = list(zip(("Ash", "Birch"), (200, -100), kinds, strict=True))
    for name, y, kind in seats if in_order else seats[::-1]:
        program = rig.arena.connect_bot(Kind.NATIVE if kind == "native" else Kind.BOT)
        program.receive(c.Init(name=name, location=(1200 + y, y, 44), rotation=(0, WEST, 0)))
        if kind == "native":
            apply_skill(program.player.state, 1, judging=True)
        actors.append(Browser(rig, seat=name) if kind == "person" else program)
    rig.game.world.modes["spread"] = 0  # random numbers go to the players in their order of joining
    for tick, commands, held, presses in PLAY:
        rig.tick(tick - rig.game.tick)
        for actor in actors:
            if isinstance(actor, Browser):
                actor.held = held
                actor.send(**presses)
            else:
                for command in commands:
                    actor.receive(command)
    rig.tick(20)
    return judge, spectator


def test_the_bytes_are_the_same_whichever_of_two_like_players_is_a_person_bot_or_native():
    judge, spectator = streams(("bot", "bot"))
    assert {"fire", "beam", "step", "land", "pickup", "spawn"} <= {effect["kind"] for effect in judge.effects()}
    assert list(judge.players) == ["Ash", "Birch"]
    assert judge.state["projectiles"]
    for number, kinds in enumerate(itertools.permutations(("person", "bot", "native"), 2)):
        other_judge, other_spectator = streams(kinds, in_order=number % 2)
        assert other_judge.lines == judge.lines
        assert other_spectator.lines == spectator.lines


def behind_the_wall(with_lurker, lurker_at=(300, 0), commands=()):
    rig = BrowserRig(hall(WALL, items=[("vial", (400.0, 0.0, 0.0))], size=4000))
    if with_lurker:
        lurker = rig.bot(*lurker_at, name="Lurker")
        lurker.send(*commands)
    judge, shooter = rig.person(), rig.bot(-500, yaw=WEST, name="Shooter")
    rig.tick(5)
    if with_lurker:
        lurker.send("STOPSHOOT")
    shooter.arm(Weapon.ROCKET_LAUNCHER)
    shooter.fire()
    rig.run(0.5)
    judge.serials = rig.game.state["serial"]
    return judge


def test_a_hidden_silent_player_leaves_no_trace():
    alone = behind_the_wall(False)
    assert alone.state["projectiles"]
    sneaking = ["SETCROUCH {Crouch True}", "MOVE {FirstLocation 300,300,44}"]
    assert behind_the_wall(True, commands=sneaking).lines == alone.lines
    # Nor does one out of earshot, who jumps and throws a grenade, and so uses up a serial number.
    far_off = behind_the_wall(True, (3200, 0), ["JUMP", "SHOOT {Alt True}", "CMOVE"])
    assert far_off.lines == alone.lines
    assert (far_off.serials, alone.serials) == (2, 1)


def test_a_hidden_noise_is_placed_roughly_and_names_nobody():
    def heard(y):
        judge = behind_the_wall(True, (600, y), ["SHOOT"])
        assert b"Lurker" not in b"".join(judge.lines)
        return [effect for effect in judge.effects() if effect.get("alias") != "Shooter" and not effect.get("own")]

    noises = heard(40)
    assert noises == heard(-60)
    assert {(noise["kind"], noise["hidden"]) for noise in noises} == {("fire", True)}
    assert math.dist(noises[0]["at"], (600, 40, 44)) < 150


def test_an_unseen_item_says_nothing_of_who_took_it():
    assert behind_the_wall(True, (400, 0)).state["items"] == "-"


def test_of_a_beam_from_a_hidden_shooter_only_the_part_in_sight_is_told():
    rig = BrowserRig(hall(WALL))
    judge, shooter = rig.person(0, 800), rig.bot(2500, 1100, yaw=WEST, name="Lurker")
    shooter.arm(Weapon.SHOCK_RIFLE)
    shooter.fire()
    (beam,) = judge.effects("beam")
    assert "alias" not in beam
    assert 200 < beam["from"][0] < 330


def test_a_player_at_a_corner_is_told_a_little_before_it_shows_whichever_way_one_faces():
    rig = BrowserRig(hall(WALL))
    judge, other = rig.person(0, 900, yaw=WEST), rig.bot(400, 700, name="Other")
    other.send("SETWALK {Walk True}", "MOVE {FirstLocation 400,1300,44}")
    rig.tick()
    rig.until(lambda: judge.players)
    # The wall's near corner hides everything at x = 400 up to y = 1100, and the body's edge shows from 1072.
    assert 980 < other.y < 1060


def test_an_invisible_player_shows_only_close_by():
    rig = BrowserRig()
    judge = rig.person()
    for name, x in (("Near", 250), ("Far", 350)):
        state = rig.bot(x, name=name).state
        state["combo"], state["adrenaline"] = INVISIBLE, 100
    rig.tick()
    assert list(judge.players) == ["Near"]


def tagging(fire):
    rig = BrowserRig(judging=True, recording=True)
    judge, target, bystander = rig.person(), rig.person(300, name="Target"), rig.person(0, 300, name="Bystander")
    spectator = Browser(rig, spectate=True)
    judge.held = {"weapon": 5}
    rig.run(1)
    judge.held = {"fire": fire}
    rig.tick(2)
    judge.held = {}
    rig.run(0.5)
    assert rig.tags() == [("Judge", "Target", fire == 2)]
    return judge, target, bystander, spectator


def test_only_the_judge_learns_of_a_tag_and_nobody_else_can_read_the_verdict():
    (_, *says_bot), (judge, *says_human) = tagging(1), tagging(2)
    assert {row[2] for line in judge.lines for row in json.loads(line)["projectiles"]} == {1}
    assert judge.effects("hit") == [{"kind": "hit"}]
    for one, other in zip(says_bot, says_human, strict=True):
        assert one.lines == other.lines
        assert {effect["kind"] for effect in one.effects()} == {"spawn", "fire"}


@pytest.mark.parametrize("watcher", [{"seat": "Bystander"}, {"spectate": True}])
def test_a_death_by_a_verdict_looks_like_any_other_to_a_bystander(watcher):
    def death(by_verdict):
        rig = BrowserRig(judging=True)
        shooter, target = rig.duel(300, health=1)
        rig.bot(0, 300, name="Bystander")
        bystander, victim = Browser(rig, **watcher), Browser(rig, seat="Target")
        if by_verdict:
            rig.match.apply_penalty(PenaltyOrder(target.connection.player.slot, shooter.connection.player.slot, 10))
        shooter.fire()
        assert b"score" not in bystander.lines[-1].replace(b'"score":0', b"")
        return [effect for effect in bystander.effects() if effect["kind"] not in ("fire", "beam")], victim.effects(
            "died"
        )

    (sentenced, told), (shot, ordinary_death) = death(True), death(False)
    assert sentenced == shot == [{"kind": "death", "at": [300, 0, 44], "alias": "Target"}]
    assert (told[0]["cause"], ordinary_death) == ("order", [{"kind": "died", "by": "Shooter", "cause": 2}])


@pytest.mark.parametrize("weapon", [Weapon.MINIGUN, Weapon.FLAK_CANNON])
def test_sixteen_players_who_all_fire_in_plain_sight_take_under_100_kb_a_second(weapon):
    rig = BrowserRig()
    judge, bots = rig.person(-1500, -1500), [rig.bot(-1200, -2500 + 90 * n, name=f"Spruce{n:x}") for n in range(16)]
    for bot in bots:
        bot.send(
            f"ADDINV {{Type {weapon.facts.class_name}Pickup}}", f"CHANGEWEAPON {{Id {rig.game.weapon_id(weapon)}}}"
        )
    rig.run(0.7)
    for bot in bots:
        bot.send("SHOOT", "CMOVE")
    rig.run(0.5)
    judge.lines.clear()
    rig.tick(44)
    assert len(judge.players) == 16
    assert 50_000 < sum(map(len, judge.lines)) < 100_000
