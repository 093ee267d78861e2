import math

import pytest
from attrs import evolve

from tests.support.arena.table import Table, put, standing
from tests.support.maps.small_maps import box, hall
from tourney.agent import Bot, Journey
from tourney.arena.maps.model import MapLink, MapNode, Passage


def traveller(level, at=(0, 0), kind=Bot):
    table = Table(level)
    seat = table.seat(kind, standing(*at))
    table.play(0.25)
    return table, seat, seat.bot


def travel(table, bot, goal, seconds):
    assert bot.go_to(goal)
    table.play(seconds, until=lambda: not bot.navigator.busy)
    return bot.navigator.state


def with_a_ledge(height, passage):
    """A block west of the grid, with a link to its top from the origin."""
    level = hall(box(-700, -200, 0, -260, 200, height))
    return evolve(
        level, nodes=(*level.nodes, MapNode((-400.0, 0.0, height))), links=(*level.links, MapLink(0, 25, passage))
    )


def test_it_takes_the_shortest_way_round_missing_links():
    level = hall()
    in_the_gap = [link for link in level.links if {link.start // 5, link.end // 5} == {1, 2} and link.start % 5 < 2]
    table, _, bot = traveller(evolve(level, links=tuple(set(level.links) - set(in_the_gap))))
    bot.go_to(standing(800, 0))
    way = [standing(0, 0), *bot.navigator.waypoints()]
    assert sum(map(math.dist, way, way[1:])) == 2400
    assert travel(table, bot, standing(800, 0), 7) is Journey.ARRIVED


def test_it_arrives_at_a_goal_that_is_off_the_graph():
    table, seat, bot = traveller(hall())
    assert travel(table, bot, standing(1000, 630), 6) is Journey.ARRIVED
    assert math.dist(seat.position, standing(1000, 630)) < 50


def test_there_is_no_journey_without_a_path():
    level = hall()
    _, _, bot = traveller(evolve(level, nodes=(*level.nodes, MapNode((-2000.0, 0.0, 0.0)))))
    assert not bot.go_to(standing(-2000, 0))
    assert bot.navigator.state is Journey.FAILED


@pytest.mark.parametrize(("height", "passage"), [(50, Passage.JUMP), (110, Passage.DOUBLE_JUMP)])
def test_it_jumps_where_a_link_says_so_even_from_a_crouch(height, passage):
    table, seat, bot = traveller(with_a_ledge(height, passage), at=(400, 0))
    bot.crouch()
    assert travel(table, bot, (-400, 0, height + 44), 5) is Journey.ARRIVED
    assert seat.position[2] == height + 44


def test_a_goal_given_in_mid_air_is_taken_up_on_landing():
    table, seat, bot = traveller(hall())
    bot.go_to(standing(1600, 0))
    bot.jump()
    assert table.play(1, until=lambda: bot.me.airborne)
    assert travel(table, bot, standing(0, 800), 6) is Journey.ARRIVED
    assert math.dist(seat.position, standing(0, 800)) < 50


def test_it_finds_another_way_when_a_link_is_blocked():
    table, seat, bot = traveller(hall(box(580, -1000, 0, 620, 250, 500)))
    assert travel(table, bot, standing(800, 0), 15) is Journey.ARRIVED
    assert math.dist(seat.position, standing(800, 0)) < 50


def test_it_gives_up_and_stands_when_the_goal_is_walled_in():
    table, seat, bot = traveller(hall(box(700, 700, 0, 900, 900, 500)))
    assert travel(table, bot, standing(800, 800), 30) is Journey.FAILED
    table.play(1)
    assert not seat.state["route"]


def test_it_plans_again_when_thrown_off_its_way():
    table, seat, bot = traveller(hall())
    bot.go_to(standing(1600, 0))
    table.play(1)
    put(seat, standing(1600, 1200))
    table.play(0.5)
    assert all(x == 1600 for x, _, _ in bot.navigator.waypoints())


def test_veering_bends_the_way_but_keeps_the_journey():
    class Swerver(Bot):
        def think(self):
            if self.me.position[0] < 400:
                self.navigator.veer(standing(800, 200))

    table, seat, bot = traveller(hall(), kind=Swerver)
    bot.go_to(standing(1600, 0))
    assert table.play(2, until=lambda: seat.position[1] > 60)
    assert table.play(6, until=lambda: bot.navigator.state is Journey.ARRIVED)


def test_it_looks_along_its_way():
    _, _, bot = traveller(with_a_ledge(50, Passage.JUMP), at=(800, 0))
    bot.go_to((-400, 0, 94))
    assert bot.navigator.point_ahead(500) == standing(300, 0)
    assert bot.navigator.point_ahead(5000) == (-400, 0, 94)
    assert (bot.navigator.leaps_within(750), bot.navigator.leaps_within(850)) == (False, True)


def test_the_nearest_item_is_the_nearest_by_path():
    level = hall(items=[("health", (0, 200, 0)), ("vial", (1000, 0, 0))])
    roundabout = [link for link in level.links if 25 not in (link.start, link.end)] + [MapLink(24, 25), MapLink(25, 24)]
    _, _, bot = traveller(evolve(level, links=tuple(roundabout)))
    assert bot.navigator.nearest(bot.world.items.values()).kind.name == "vial"
