import math

import pytest

from tests.support.arena.table import Table, put
from tests.support.maps.lift_hall import FOOT, HEAD, MIDDLE, call_lift, lift_hall, lift_top
from tourney.agent import Bot, Journey
from tourney.agent.navigation.graph import Gait, Graph
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription


def traveller(at, level=None, called_ago=0):
    table = Table(level or lift_hall())
    if called_ago:
        call_lift(table.game)
        table.play(called_ago)
    seat = table.seat(Bot, at)
    table.play(0.1)
    return table, seat, seat.bot


def arrives(table, seat, goal, seconds):
    assert seat.bot.go_to(goal)
    table.play(seconds, until=lambda: not seat.bot.navigator.busy)
    return seat.bot.navigator.state is Journey.ARRIVED and math.dist(seat.position, goal) < 60


@pytest.mark.parametrize("called_ago", [0, 0.2, 1, 2, 3])
@pytest.mark.parametrize(("start", "goal"), [((400, 0, 44), HEAD), (HEAD, (400, 0, 44))])
def test_it_goes_up_and_down_wherever_the_lift_is(start, goal, called_ago):
    table, seat, bot = traveller(start, called_ago=called_ago)
    assert bot.world.graph.nodes["DM-Hall.LiftCenter0"].position == MIDDLE
    assert arrives(table, seat, goal, 7)


def test_it_waits_at_the_exit_while_the_lift_is_up():
    table, seat, bot = traveller((0, 0, 44), called_ago=0.6)
    bot.go_to(HEAD)
    table.play(2)
    assert lift_top(table.game) > 200
    assert math.dist(seat.position, FOOT) < 60


def test_it_waits_for_the_lift_where_a_drop_would_hurt():
    table, seat, _ = traveller((50, 0, 1244), lift_hall(1200, 2.0))
    assert arrives(table, seat, FOOT, 8)
    assert seat.state["health"] == 100


def test_a_new_goal_does_not_take_it_off_the_lift():
    table, seat, bot = traveller(FOOT)
    bot.go_to(HEAD)
    assert table.play(3, until=lambda: seat.position[2] > 150)
    assert arrives(table, seat, (0, 200, 444), 2.5)


def test_it_tries_again_when_knocked_off():
    table, seat, bot = traveller(FOOT)
    bot.go_to(HEAD)
    assert table.play(3, until=lambda: seat.position[2] > 150)
    put(seat, (-200, 100, 44))
    assert arrives(table, seat, HEAD, 7)


def test_a_real_exit_that_needs_a_jump_from_the_lift_is_not_planned_for():
    points = [
        m.NavPoint("Lift", (0, 0, 0), lift_center=True),
        m.NavPoint("Plain", (200, 0, 300), lift_exit=True, details={"LiftJumpExit": "False"}),
        m.NavPoint("High", (200, 0, 900), lift_exit=True, details={"LiftJumpExit": "True"}),
    ]
    graph = Graph(GameDescription(nav_points=points, links={"Lift": [m.NavLink("Plain", 32), m.NavLink("High", 32)]}))
    assert [(link.end.id, link.gait) for link in graph.nodes["Lift"].links] == [("Plain", Gait.LIFT)]
