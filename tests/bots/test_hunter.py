import math

import pytest

from tests.support.arena.table import Table, dummy, give, put, standing
from tests.support.maps.small_maps import box, hall
from tourney.agent import UNITS_PER_DEGREE, Bot, Rules, Weapon, turn_between
from tourney_bots.hunter import Hunter

SCREEN = box(-2500, 2000, 0, 2500, 2100, 500)
HIDDEN = standing(0, 2500)
ARSENAL = ("flak-cannon", "link-gun", "minigun", "lightning-gun", "shock-rifle", "rocket-launcher", "bio-rifle")


def hunt(*solids, items=(), rules=Rules.DEATHMATCH, seed=0):
    table = Table(hall(SCREEN, *solids, items=items), rules, seed)
    return table, table.seat(Hunter, standing(0, 0))


def target_of(seat):
    return int(seat.state["target"]) if seat.state["trigger"] else None


@pytest.mark.parametrize(
    ("distance", "carried", "weapon", "trigger"),
    [
        (400, ARSENAL, Weapon.FLAK_CANNON, 1),
        (400, ARSENAL[1:], Weapon.LINK_GUN, 1),
        (800, ARSENAL, Weapon.LINK_GUN, 2),
        (800, ARSENAL[2:], Weapon.MINIGUN, 1),
        (2000, ARSENAL, Weapon.LIGHTNING_GUN, 2),
        (2000, ARSENAL[4:], Weapon.SHOCK_RIFLE, 1),
        (400, ARSENAL[2:], Weapon.LIGHTNING_GUN, 1),
        (2000, ("minigun", "flak-cannon"), Weapon.MINIGUN, 2),
        (400, ARSENAL[5:], Weapon.ROCKET_LAUNCHER, 1),
        (400, ("bio-rifle",), Weapon.ASSAULT_RIFLE, 1),
    ],
)
def test_it_shoots_with_the_weapon_it_prefers_at_that_distance(distance, carried, weapon, trigger):
    table, hunter = hunt()
    hunter.state["speed_factor"] = 0.01
    give(table, hunter, *carried)
    dummy(table, standing(distance, 0))
    table.play(1.5)
    assert (hunter.state["weapon"], hunter.state["trigger"]) == (weapon, trigger)


def test_it_takes_the_nearest_enemy_and_keeps_that_one_while_in_view():
    table, hunter = hunt()
    hunter.state["speed_factor"] = 0.01
    second, first = dummy(table, standing(900, 100)), dummy(table, standing(700, -100))
    table.play(1)
    put(second, standing(300, 100))
    table.play(1)
    assert target_of(hunter) == first.slot
    put(first, HIDDEN)
    table.play(1)
    assert target_of(hunter) == second.slot


@pytest.mark.parametrize(("distance", "least", "most"), [(150, 0, 0), (600, 0.3, 0.7), (1500, 1, 1)])
def test_it_runs_at_an_enemy_beyond_a_random_distance_and_otherwise_stands(distance, least, most):
    table, hunter = hunt()
    dummy(table, standing(distance, 0))
    running = []
    for _ in range(50):
        put(hunter, standing(0, 0))
        table.play(0.25)
        running.append(hunter.state["route"] > 0)
    assert least <= sum(running) / len(running) <= most


def test_with_no_shot_to_fire_it_runs_at_the_enemy():
    table, hunter = hunt()
    hunter.state["ammo"][:] = 0
    enemy = dummy(table, standing(800, 0))
    assert table.play(2.5, until=lambda: math.dist(hunter.position, enemy.position) < 100)
    assert not hunter.state["trigger"]


def test_shot_from_behind_it_stops_and_turns_round():
    table, hunter = hunt(items=[("minigun", (1600, 0, 0))])
    table.play(1.5)
    hunter.bot.on_damage(7, None, "")
    table.play(0.25)
    assert not hunter.state["route"]
    table.play(0.6)
    assert abs(turn_between(0, hunter.state["yaw"])) / UNITS_PER_DEGREE == pytest.approx(176, abs=2)


def test_it_holds_fire_and_goes_to_where_it_last_saw_the_enemy():
    table, hunter = hunt(items=[("minigun", (0, 1600, 0))])
    enemy = dummy(table, standing(1600, 0))
    table.play(0.5)
    put(enemy, HIDDEN)
    table.play(0.5)
    assert not hunter.state["trigger"]
    assert table.play(4, until=lambda: math.dist(hunter.position, standing(1600, 0)) < 50)
    table.play(0.5)
    assert hunter.bot.navigator.goal == standing(0, 1600)


def test_it_gives_up_a_pursuit_after_thirty_updates():
    table, hunter = hunt(items=[("minigun", (0, 1600, 0))])
    hunter.state["speed_factor"] = 0.4
    enemy = dummy(table, standing(1800, 1800))
    table.play(0.25)
    put(enemy, HIDDEN)
    table.play(30 * 0.25)
    assert hunter.bot.navigator.goal == standing(1800, 1800)
    table.play(2 * 0.25)
    assert hunter.bot.navigator.goal == standing(0, 1600)


def test_it_forgets_an_enemy_that_has_died():
    table, hunter = hunt(items=[("minigun", (0, 1600, 0))])
    enemy = table.seat(Bot, standing(1600, 0))
    table.play(0.5)
    table.arena.match.kill(enemy.connection.player)
    table.play(0.5)
    assert hunter.bot.navigator.goal == standing(0, 1600)


def goals(items, health=100, carried=()):
    found = set()
    for seed in range(12):
        table, hunter = hunt(items=items, seed=seed)
        hunter.state["health"] = health
        give(table, hunter, *carried)
        table.play(0.25)
        found |= {name for name, (x, y, _) in items if hunter.bot.navigator.goal == standing(x, y)}
    return found


ITEMS = [
    ("health", (1400, 1400, 0)),
    ("vial", (600, 200, 0)),
    ("minigun", (200, 600, 0)),
    ("flak-cannon", (1000, 600, 0)),
    ("flak-ammo", (600, 1000, 0)),
]


def test_below_75_health_it_goes_to_the_nearest_health():
    assert goals(ITEMS, health=74) == {"vial"}
    assert goals(ITEMS[2:], health=74) == {"minigun", "flak-cannon"}


def test_it_collects_weapons_it_lacks_and_health_packs_when_hurt():
    assert goals(ITEMS) == {"minigun", "flak-cannon"}
    assert goals(ITEMS, health=75, carried=["minigun"]) == {"health", "flak-cannon"}


def test_it_collects_armour_and_double_damage_once_they_have_spawned():
    table, hunter = hunt(items=[("shield", (-300, 0, 0)), ("double-damage", (1900, 1600, 0))])
    table.play(60, until=lambda: hunter.bot.me.armour and hunter.bot.me.double_damage)
    assert (hunter.bot.me.armour, hunter.bot.me.double_damage) == (50, True)


def test_with_nothing_to_collect_it_walks_about():
    table, hunter = hunt()
    visited = set()
    table.play(30, until=lambda: visited.add((hunter.position[0] // 400, hunter.position[1] // 400)))
    assert len(visited) > 8


def test_it_shuns_for_ten_seconds_an_item_it_cannot_reach():
    table, hunter = hunt(box(500, 500, 0, 700, 700, 500), items=[("minigun", (600, 600, 0))])

    def wants_it():
        return hunter.bot.navigator.goal == standing(600, 600)

    table.play(0.25)
    assert wants_it()
    assert table.play(30, until=lambda: not wants_it())
    assert not table.play(9.5, until=wants_it)
    assert table.play(10, until=wants_it)
