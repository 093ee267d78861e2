"""The three ICE bots, each with its shipped model, in the same situations."""

import math
from collections import Counter
from itertools import groupby

import pytest

from judging.votes import Rules
from tests.support.arena.table import Table, dummy, give
from tests.support.maps.small_maps import box, hall
from tourney.agent import Weapon
from tourney.arena.maps.catalogue import load_map
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame
from tourney_bots.ice.bot import Ice
from tourney_bots.ice.earlier import IceCec2011, IceCig2010
from tourney_bots.ice.tactics import Tactic

NAMES = "ice", "ice-cec2011", "ice-cig2010"
WALL = box(560, 1000, 0, 640, 1700, 400)  # hides the corner at (400, 1200) from the stranger


def meet_a_stranger(kind, *solids, distance=1200, weapons=("minigun",), health=100, items=()):
    table = Table(hall(*solids, items=items))
    options = kind.Options() if kind is IceCig2010 else kind.Options(judge=False)
    ice = table.seat(kind, (400, 800, 44), learned=kind.load(options), options=options)
    give(table, ice, *weapons)
    ice.state["health"] = health
    return table, ice, dummy(table, (400 + distance, 800, 44), yaw=32768)


def watch(table, ice, other, seconds):
    """For each cycle: whether it sees the other, whether it fires, and how far away it is."""
    cycles = []
    for _ in range(seconds * 4):
        table.play(0.25)
        cycles.append((bool(ice.bot.world.visible), bool(ice.bot.me.firing), math.dist(ice.position, other.position)))
    return zip(*cycles, strict=True)


def test_ice_stands_in_the_open_and_holds_its_fire():
    sees, fires, distances = watch(*meet_a_stranger(Ice, WALL), 8)
    assert all(sees[1:])
    assert not any(fires[6:])
    assert max(distances[6:]) - min(distances[6:]) < 1


def test_cec2011_hides_and_comes_out_to_shoot_again_and_again():
    sees, fires, distances = watch(*meet_a_stranger(IceCec2011, WALL), 14)
    spells = [
        (seen, [fired for _, fired in run]) for seen, run in groupby(zip(sees, fires, strict=True), lambda c: c[0])
    ]
    assert sum(not seen and len(run) >= 3 for seen, run in spells) >= 2
    assert sum(seen and any(run) for seen, run in spells) >= 3
    assert min(distances) > 500


def test_with_no_cover_cec2011_backs_away_firing():
    sees, fires, distances = watch(*meet_a_stranger(IceCec2011, distance=900), 4)
    assert all(sees[1:])
    assert all(fires[6:])
    assert distances[-1] > 1200


def test_cig2010_closes_in_firing():
    sees, fires, distances = watch(*meet_a_stranger(IceCig2010, WALL), 6)
    assert all(sees[1:])
    assert all(fires[6:])
    assert distances[-1] < 550


@pytest.mark.parametrize(
    ("health", "items", "tactic"),
    [(50, (), Tactic.APPROACH), (49, (), Tactic.RETREAT), (49, [("health", (0, 200, 0))], Tactic.RECOVER)],
)
def test_cig2010_breaks_off_below_50_health(health, items, tactic):
    table, ice, _ = meet_a_stranger(IceCig2010, health=health, items=items)
    table.play(0.75)
    assert ice.bot.tactic is tactic


@pytest.mark.parametrize(("distance", "weapon"), [(300, Weapon.FLAK_CANNON), (2500, Weapon.LIGHTNING_GUN)])
def test_cig2010_picks_weapons_by_the_network(distance, weapon):
    table, ice, _ = meet_a_stranger(IceCig2010, distance=distance, weapons=("flak-cannon", "lightning-gun"))
    table.play(1.5)
    assert ice.bot.inventory.current is weapon


def test_in_one_game_each_has_its_own_tactics_and_only_cig2010_never_judges():
    seats = [bot_seat(entry) for entry in ("ice:threshold=20", "ice-cec2011:threshold=20", "ice-cig2010", "hunter")]
    game = TrainingGame(load_map("Hollow"), seats, 1, Rules.CEC2011)
    used, drew_the_gun = [Counter() for _ in NAMES], set()
    while game.time < 180:
        game.step()
        for seat, name in enumerate(NAMES):
            bot = game.bot(seat)
            used[seat][bot.tactic] += 1
            if bot.inventory.current is Weapon.LINK_GUN and bot.me.firing:
                drew_the_gun.add(name)
    shared = {None, Tactic.APPROACH, Tactic.RETREAT, Tactic.RECOVER}
    assert [set(each) - shared for each in used] == [{Tactic.OBSERVE}, {Tactic.HIDE_AND_SHOOT}, set()]
    assert all(each[Tactic.APPROACH] and each[Tactic.RETREAT] + each[Tactic.RECOVER] for each in used)
    assert drew_the_gun == {"ice", "ice-cec2011"}


def test_cig2010_has_no_options_for_judging(tourney):
    status, said = tourney("run", "--bots", "ice-cig2010:threshold=20")
    assert (status, "unknown option" in said) == (2, True)
