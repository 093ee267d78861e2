import math
from itertools import pairwise

import pytest

from tests.support.arena.stuck_players import stuck_shares, watch
from tests.support.arena.table import Table, dummy, give, put, seen_by, standing
from tests.support.maps.small_maps import box, hall
from tourney.agent import UNITS_PER_DEGREE, Bot, Rules, Weapon, bearing, turn_between
from tourney.arena.maps.catalogue import load_map
from tourney_bots.hunter import Hunter
from tourney_bots.mirror.bot import Mirror
from tourney_bots.stand_in import StandIn

SCREEN = box(-2500, 2000, 0, 2500, 2100, 500)
HIDDEN = standing(0, 2500)
EAST, SOUTH, WEST = 0, 16384, 32768


def stage(*solids, items=(), rules=Rules.BOTPRIZE2012, at=(0, 0), held=True, **briefing):
    """Mirror faces east, and cannot be hurt. While held it can turn and shoot, but hardly move."""
    table = Table(hall(SCREEN, *solids, items=items), rules)
    mirror = table.seat(Mirror, standing(*at), **briefing)
    mirror.state["invulnerable"] = True
    if held:
        mirror.state["speed_factor"] = 1e-4
    return table, mirror


def actor(table, x, y, yaw=WEST):
    """A player who does what the test tells it to, and cannot be hurt."""
    seat = table.seat(Bot, standing(x, y), yaw)
    seat.state["invulnerable"] = True
    return seat


def copying(rules=Rules.BOTPRIZE2012, **briefing):
    table, mirror = stage(rules=rules, **briefing)
    subject = actor(table, 800, 0)
    assert table.play(2, until=lambda: mirror.bot.subject)
    mirror.state["speed_factor"] = 1
    return table, mirror, subject


def seconds_until(table, condition, most=15):
    began = table.game.time
    assert table.play(most, until=condition)
    return table.game.time - began


def degrees(seat, yaw):
    return turn_between(yaw, float(seat.state["yaw"])) / UNITS_PER_DEGREE


def target_of(seat):
    return int(seat.state["target"]) if seat.state["trigger"] else None


@pytest.mark.parametrize(
    ("distance", "off", "weapon", "rules", "copies"),
    [
        (1900, 24, None, Rules.BOTPRIZE2012, True),
        (2100, 0, None, Rules.BOTPRIZE2012, False),
        (800, 28, None, Rules.BOTPRIZE2012, False),
        (800, 20, Weapon.ASSAULT_RIFLE, Rules.BOTPRIZE2012, False),
        (800, 20, Weapon.LINK_GUN, Rules.BOTPRIZE2012, True),
        (800, 20, Weapon.LINK_GUN, Rules.DEATHMATCH, False),
        (400, 0, Weapon.SHIELD_GUN, Rules.DEATHMATCH, True),
        (250, 0, Weapon.SHIELD_GUN, Rules.DEATHMATCH, False),
    ],
)
def test_it_copies_only_somebody_near_who_faces_it_without_shooting(distance, off, weapon, rules, copies):
    table, mirror = stage(rules=rules)
    other = actor(table, distance, 0, WEST + off * UNITS_PER_DEGREE)
    if weapon:
        give(table, other, "link-gun")
        other.state["weapon"], other.state["trigger"] = weapon, 1
    assert table.play(1.5, until=lambda: mirror.bot.subject) is copies


def test_five_updates_earn_it_and_a_shot_at_it_starts_the_count_again():
    table, mirror = stage()
    other = actor(table, 800, 0)
    assert not table.play(0.9, until=lambda: mirror.bot.subject)
    other.state["trigger"] = 1
    table.play(0.25)
    other.state["trigger"] = 0
    assert 4 * 0.25 < seconds_until(table, lambda: mirror.bot.subject) <= 5 * 0.25


def test_it_does_not_copy_one_of_the_last_three_again():
    table, mirror = stage()
    others = [actor(table, 700 + 100 * number, 60 * number) for number in range(4)]
    for other in others:
        other.bot.look_at(standing(0, 0))
    copied = []
    table.play(40, until=lambda: copied.append(mirror.bot.subject))
    subjects = [now for before, now in pairwise(copied) if now and now is not before]
    assert subjects == [seen_by(mirror, other) for other in (*others, others[0])]


@pytest.mark.parametrize("cycle", [0.25, 0.1])
def test_it_acts_on_what_it_saw_at_the_first_update_after_115_ms(cycle):
    table, mirror, subject = copying(cycle=cycle)
    subject.bot.crouch()
    table.play(1, until=lambda: seen_by(mirror, subject).crouched)
    assert seconds_until(table, lambda: mirror.state["wants_crouch"]) == pytest.approx(0.15)


@pytest.mark.parametrize("walks", [False, True])
def test_it_moves_with_the_same_velocity_so_the_gap_holds(walks):
    table, mirror, subject = copying()
    subject.bot.turn_to(WEST)
    subject.bot.walk(walks)
    subject.bot.move(standing(1200, -400))
    table.play(1)
    assert mirror.bot.me.velocity == pytest.approx(subject.bot.me.velocity, abs=5)
    table.play(5, until=lambda: not any(mirror.bot.me.velocity))
    assert math.dist(mirror.position, standing(400, -400)) < 100


def test_it_reflects_the_facing_in_the_plane_between_them():
    table, mirror, subject = copying()
    table.play(0.5)
    assert degrees(mirror, EAST) == pytest.approx(0, abs=1)
    subject.bot.turn_to(WEST - 40 * UNITS_PER_DEGREE, 20 * UNITS_PER_DEGREE)  # toward +y, and up
    table.play(1)
    assert degrees(mirror, EAST) == pytest.approx(40, abs=5)
    assert mirror.state["pitch"] / UNITS_PER_DEGREE == pytest.approx(20, abs=1)


def test_it_copies_a_jump_once_and_a_dodge():
    table, mirror, subject = copying()
    subject.bot.jump()
    aloft = []
    table.play(2.5, until=lambda: aloft.append(bool(mirror.state["airborne"])))
    assert sum(now and not before for before, now in pairwise(aloft)) == 1
    subject.bot.dodge(standing(800, -500))
    assert table.play(1, until=lambda: mirror.state["dodging"] and mirror.state["vy"] < -600)


@pytest.mark.parametrize(
    ("carried", "weapon"), [(("minigun", "flak-cannon"), Weapon.MINIGUN), ((), Weapon.ASSAULT_RIFLE)]
)
def test_it_copies_shots_with_the_same_weapon_if_it_has_one(carried, weapon):
    table, mirror, subject = copying()
    give(table, mirror, *carried)
    give(table, subject, "minigun")
    table.play(0.25)
    subject.bot.turn_to(WEST + 30 * UNITS_PER_DEGREE)
    subject.bot.switch_to(Weapon.MINIGUN)
    table.play(2)
    assert not mirror.state["trigger"]
    subject.bot.shoot(alt=True)
    table.play(0.75)
    assert (mirror.state["weapon"], mirror.state["trigger"]) == (weapon, 2)


def test_it_draws_the_judging_gun_with_its_subject_and_copies_no_tag():
    table, mirror, subject = copying()
    subject.bot.switch_to(Weapon.LINK_GUN)
    table.play(4, until=lambda: subject.bot.tag(seen_by(subject, mirror), True))
    assert mirror.state["weapon"] == Weapon.LINK_GUN
    assert {tag.judge for tag in table.tags()} == {subject.slot}


def test_before_a_still_subject_it_shuffles_and_gives_up_after_8_1_seconds():
    table, mirror, _ = copying()
    first_step = seconds_until(table, lambda: math.hypot(*mirror.bot.me.velocity[:2]) > 50)
    assert 0.8 * 1.1 < first_step < 1.8 * 1.1 + 0.5
    assert first_step + seconds_until(table, lambda: not mirror.bot.subject) == pytest.approx(8.1 * 1.1, abs=0.25)
    assert 0 < math.dist(mirror.position, standing(0, 0)) < 300


def test_it_gives_up_three_seconds_after_losing_sight():
    table, mirror, subject = copying()
    put(subject, HIDDEN)
    assert seconds_until(table, lambda: not mirror.bot.subject) == pytest.approx(3 * 1.1, abs=0.25)


def test_it_gives_up_after_eight_updates_of_hostile_fire():
    table, mirror, subject = copying()
    subject.state["trigger"] = 1
    assert seconds_until(table, lambda: not mirror.bot.subject) == pytest.approx(9 * 0.25)


def test_it_gives_up_after_eight_hits_and_looks_back_for_the_shooter():
    table, mirror, _ = copying()
    mirror.state["invulnerable"], mirror.state["health"] = False, 199
    sniper = actor(table, -350, 0, EAST)
    table.play(1)
    hits = []
    sniper.bot.on_hit = lambda *_: hits.append(mirror.bot.subject)
    sniper.bot.shoot(seen_by(sniper, mirror))
    assert table.play(5, until=lambda: not mirror.bot.subject)
    assert 8 <= len(hits) <= 9  # it decides at the next batch


def test_hit_from_behind_it_turns_round_and_shoots_back():
    table, mirror = stage(items=[("minigun", (1600, 0, 0))])
    mirror.state["invulnerable"] = False
    mirror.bot.on_noise = lambda *_: None
    table.play(2)
    sniper = actor(table, -500, 0, EAST)
    sniper.state["trigger"] = 1
    assert table.play(1.5, until=lambda: target_of(mirror) == sniper.slot)


def test_it_keeps_to_whoever_shot_at_it_until_8_2_seconds_after_seeing_them():
    table, mirror = stage()
    bystander = dummy(table, standing(600, -30))
    table.play(1)
    assert target_of(mirror) == bystander.slot
    attacker = actor(table, 1200, 100)
    attacker.state["trigger"] = 1
    table.play(1)
    assert target_of(mirror) == attacker.slot
    put(attacker, HIDDEN)
    table.play(0.25)
    assert seconds_until(table, lambda: target_of(mirror) == bystander.slot) == pytest.approx(8.2 * 1.1, abs=0.3)


def test_unprovoked_it_prefers_the_one_whom_others_shoot_at():
    table, mirror = stage()
    shooter, victim = actor(table, 600, -100, SOUTH), dummy(table, standing(600, 200))
    shooter.state["trigger"] = 1
    table.play(1)
    assert target_of(mirror) == victim.slot


@pytest.mark.parametrize(
    ("distance", "off", "carried", "fires"),
    [
        (1000, 13, (), True),
        (1000, 16, (), False),
        (1000, 16, ("rocket-launcher",), True),
        (1000, 20, ("rocket-launcher",), False),
        (250, 25, (), True),
        (250, 28, (), False),
        (3400, 0, (), True),
        (3600, 0, (), False),
    ],
)
def test_it_fires_only_at_a_target_that_it_faces(distance, off, carried, fires):
    table, mirror = stage(box(-1100, -100, 90, -900, 100, 200), at=(-1000, 0))  # too low to jump under
    mirror.state["turn_rate"], mirror.state["yaw"] = 0, off * UNITS_PER_DEGREE
    give(table, mirror, *carried)
    dummy(table, standing(distance - 1000, 0))
    table.play(1.25)
    assert bool(mirror.state["trigger"]) is fires


def test_its_gaze_slides_toward_the_next_leg_and_turns_to_a_new_noise_for_a_while():
    table, mirror = stage(items=[("minigun", (800, 800, 0))], held=False)

    def is_near_a_corner():
        ahead, here = mirror.bot.navigator.waypoints(), mirror.position
        return len(ahead) > 1 and abs(turn_between(bearing(here, ahead[0]), bearing(*ahead[:2]))) > 15000

    assert table.play(3, until=lambda: is_near_a_corner() and math.hypot(*mirror.bot.me.velocity) > 400)
    table.play(0.3)
    assert abs(degrees(mirror, bearing((0, 0, 0), mirror.bot.me.velocity))) > 20

    table, mirror = stage(items=[("minigun", (1600, 0, 0))], held=False)
    table.play(0.25)
    mirror.bot.on_noise(SOUTH, 900)
    table.play(1.25)
    assert degrees(mirror, SOUTH) == pytest.approx(0, abs=1)
    table.play(1, until=lambda: mirror.bot.on_noise(SOUTH, 900))
    assert degrees(mirror, EAST) == pytest.approx(0, abs=5)


@pytest.mark.parametrize(
    ("items", "goal"),
    [
        ([("vial", (400, 200, 0)), ("minigun", (1600, 200, 0))], (1600, 200)),
        ([("vial", (800, 200, 0)), ("minigun", (1600, 1000, 0))], (800, 200)),
        ([("vial", (1200, 200, 0))], None),
    ],
)
def test_it_goes_for_an_important_item_then_any_item_then_the_enemy(items, goal):
    table, mirror = stage(items=items)
    enemy = dummy(table, standing(400, 1600))
    table.play(0.5)
    if goal:
        assert mirror.bot.navigator.goal == standing(*goal)
    else:
        assert math.dist(mirror.bot.navigator.goal, enemy.position) < 900


def test_stuck_in_a_pocket_it_finds_the_way_out_by_rays():
    pocket = box(-1000, -1200, 0, -950, -800, 500), box(-1500, -1200, 0, -950, -1100, 500)
    table, mirror = stage(*pocket, box(-1500, -900, 0, -950, -800, 500), at=(-1100, -1000), held=False)
    assert table.play(10, until=lambda: mirror.position[0] < -1500)
    assert table.play(30, until=lambda: min(mirror.position[:2]) > -100)


def watch_tags(verdicts, rules=Rules.BOTPRIZE2012, distance=500):
    """Judges tag a suspect in front of mirror, from its side."""
    table, mirror = stage(rules=rules)
    mirror.state["turn_rate"] = 0
    suspect = dummy(table, standing(distance, 0))
    judges = [actor(table, distance, -700 - 100 * number, SOUTH) for number in range(len(verdicts))]
    cast_votes(table, judges, verdicts)
    table.play(32 - table.game.time)
    return table, mirror, suspect, judges


def cast_votes(table, judges, verdicts):
    for judge, human in zip(judges, verdicts, strict=True):
        judge.state["weapon"], judge.state["trigger"] = Weapon.LINK_GUN, 1 + human
    table.play(0.5)
    for judge in judges:
        judge.state["trigger"] = 0


def tags_by(table, seat):
    return {(tag.target, tag.alternate) for tag in table.tags() if tag.judge == seat.slot}


@pytest.mark.parametrize(
    ("verdicts", "distance", "says"),
    [((True, False, True), 500, {True}), ((False,), 500, {False}), ((True, False), 500, ()), ((True,), 700, ())],
)
def test_in_its_second_30_seconds_it_gives_the_majority_s_verdict_from_within_600(verdicts, distance, says):
    table, mirror, suspect, _ = watch_tags(verdicts, distance=distance)
    assert not tags_by(table, mirror)
    table.play(4)
    assert tags_by(table, mirror) == {(suspect.slot, human) for human in says}
    assert mirror.state["weapon"] != Weapon.LINK_GUN or not mirror.state["trigger"]


@pytest.mark.parametrize(("rules", "changes"), [(Rules.BOTPRIZE2012, True), (Rules.CEC2011, False)])
def test_it_follows_a_change_of_mind_where_the_rules_allow_one(rules, changes):
    table, mirror, suspect, judges = watch_tags([True], rules)
    table.play(5)
    assert tags_by(table, mirror) == {(suspect.slot, True)}
    cast_votes(table, judges, [False])
    table.play(3)
    assert tags_by(table, mirror) == ({(suspect.slot, False)} if changes else set())


def test_it_holds_a_tag_while_somebody_stands_in_the_way():
    table, mirror, suspect, _ = watch_tags([True])
    bystander = dummy(table, standing(250, 10))
    table.play(4)
    assert not tags_by(table, mirror)
    put(bystander, HIDDEN)
    table.play(3)
    assert tags_by(table, mirror) == {(suspect.slot, True)}


def game(rules, seconds):
    table, meant = Table(load_map("DM-Hollow"), rules, seed=1), set()
    mirror = table.seat(Mirror)
    for kind in (Hunter, StandIn, StandIn, StandIn):
        table.seat(kind)

    def tag(target, human):
        meant.add((table.game.by_id[target.id].slot, human))
        Mirror.tag(mirror.bot, target, human)

    mirror.bot.tag = tag
    return watch(table, seconds), tags_by(table, mirror), meant


@pytest.mark.parametrize("rules", Rules)
def test_in_a_real_game_it_gets_about_and_every_tag_is_meant(rules):
    samples, landed, meant = game(rules, 300)  # it seldom sees another player's tag
    assert stuck_shares(samples)[0] < 0.03
    assert landed <= meant
    assert bool(landed) is rules.judging


def test_one_seed_gives_one_game():
    first, second = (game(Rules.BOTPRIZE2012, 30)[0] for _ in range(2))
    assert (first["x"] == second["x"]).all()
