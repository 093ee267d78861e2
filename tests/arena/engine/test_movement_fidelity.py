import attrs
import numpy as np
import pytest

from tests.support.movement.manoeuvres import constants, errors, find, played
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.gamedata import physics
from tourney.record.movement.sources import read_people


@pytest.fixture(scope="module")
def arena():
    return played()


def medians(found):
    return {name: np.median(values) for name, values in constants(found).items()}


def test_fitting_the_engines_own_play_gives_back_its_constants(arena):
    fitted = medians(arena)
    names = ("run speed", "gravity", "jump speed", "second jump speed", "acceleration")
    known = (physics.RUN_SPEED, physics.GRAVITY, physics.JUMP_SPEED, physics.DOUBLE_JUMP_SPEED, physics.ACCELERATION)
    assert [fitted[name] for name in names] == pytest.approx(known, rel=0.002)


@pytest.mark.parametrize("name", ["jump", "start", "stop"])
def test_a_manoeuvre_that_takes_half_as_long_again_shows_as_an_error(arena, name):
    slower = [attrs.evolve(each, t=each.t * 1.5) for each in arena[name]]
    assert errors(arena[name], arena[name])[0, 0] < 3
    assert errors(slower, arena[name])[0, 0] > 12


@needs_public_data
def test_the_arena_moves_as_people_do_in_the_real_game(arena):
    recorded = find(read_people(sorted((PUBLIC_DATA / "traces").glob("*Corrugation.p?.1.*"))))
    assert medians(recorded) == pytest.approx(medians(arena), rel=0.02)
    for name in ("jump", "double jump", "start", "stop"):
        in_speed, in_place = np.median(errors(recorded[name], arena[name]), axis=0)
        assert in_speed < 8, name
        assert in_place < 4, name
