import math

from tests.support.arena.table import Table, dummy, give, put, standing
from tests.support.maps.small_maps import box, hall
from tourney.agent import Weapon
from tourney_bots.advanced import Advanced


def test_it_keeps_to_the_assault_rifle_and_refills_it_below_fifty_bullets():
    table = Table(hall())
    seat = table.seat(Advanced, standing(0, 0))
    give(table, seat, "flak-cannon")
    dummy(table, standing(400, 0))
    bullets = []
    table.play(30, until=lambda: bullets.append(seat.state["ammo"][Weapon.ASSAULT_RIFLE]))
    assert min(bullets) in (50, 51)  # one fewer, and the refill comes within the same step
    assert (seat.state["weapon"], seat.state["trigger"], seat.state["skill"]) == (Weapon.ASSAULT_RIFLE, 1, 7)


def test_refused_its_refills_it_takes_up_another_weapon():
    class Unsupplied(Advanced):
        def send(self, command):
            pass

    table = Table(hall())
    seat = table.seat(Unsupplied, standing(0, 0))
    give(table, seat, "minigun")
    seat.state["ammo"][Weapon.ASSAULT_RIFLE] = 3
    dummy(table, standing(400, 0))
    table.play(3)
    assert (seat.state["weapon"], seat.state["trigger"]) == (Weapon.MINIGUN, 1)


def test_it_seeks_out_an_opponent_it_has_lost_and_makes_no_detour_for_items():
    table = Table(hall(box(-2500, 2000, 0, 2500, 2100, 500), items=[("flak-cannon", (-300, 0, 0))]))
    seat, enemy = table.seat(Advanced, standing(0, 0)), dummy(table, standing(1600, 0))
    table.play(0.5)
    put(enemy, standing(0, 2500))
    assert table.play(4, until=lambda: math.dist(seat.position, standing(1600, 0)) < 250)
    assert not seat.state["trigger"]
    assert Weapon.FLAK_CANNON not in seat.bot.inventory
