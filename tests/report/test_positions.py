import numpy as np
import pytest

from tourney.arena.maps.model import Map, Solid, Start
from tourney.report.floor_plan import Grid, floor_plan
from tourney.report.play_totals import Visits
from tourney.report.sections.positions import densities
from tourney.tracks import POSE


def box(left, top, right, foot, low, high):
    return Solid(((left, top), (right, top), (right, foot), (left, foot)), (0, 0, low), (0, 0, high))


def test_the_plan_is_the_highest_floor_in_play():
    floor, roof, wall = box(0, 0, 1000, 600, -32, 0), box(0, 0, 1000, 600, 400, 432), box(700, 0, 750, 600, 0, 400)
    deck, step = box(0, 0, 200, 200, 168, 200), box(300, 400, 400, 500, 0, 30)
    level = Map("DM-Test", (floor, roof, wall, deck, step), (Start((500, 300, 0)), Start((100, 100, 200))))
    grid, heights = floor_plan(level, 100)
    places = np.array([(500, 100), (100, 100), (350, 450), (725, 300), (900, 300)])
    np.testing.assert_array_equal(heights[grid.square_of(places)], [0, 200, 30, np.nan, np.nan])


def test_heat_is_a_multiple_of_an_even_spread():
    """Three quarters of the time in the left half is 1.5 times an even spread, up to the walls."""
    x, y = (axis.ravel() for axis in np.mgrid[-1248:1280:64, 32:640:64])
    visits = Visits()
    for taken in (x < 0, x < 0, x < 9999):
        poses = np.zeros(taken.sum(), POSE)
        poses["x"], poses["y"] = x[taken], y[taken]
        visits.add(poses)
    (heat,) = densities([[visits]], Grid(-1280, 0, 64, 10, 40), np.ones((10, 40), bool))
    assert heat[[0, 5, 5, 9], [0, 10, 30, 39]] == pytest.approx([1.5, 1.5, 0.5, 0.5], rel=0.01)
