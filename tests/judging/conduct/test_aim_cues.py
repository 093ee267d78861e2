import attrs
import numpy as np
import pytest

from judging.conduct.aim import AIM_CUES, CUE_OF_RANGE, Aim, aim_marks
from judging.conduct.variations import Variation, sightings_of
from judging.fights.view import view_of
from judging.sightings import Sighting, as_sightings
from tests.support.fights.duels import duel


def aim(yaw, **columns):
    """At ten steps a second, firing at an opponent who is straight ahead."""
    zeros = np.zeros(len(yaw))
    follows = np.arange(len(yaw)) > 0
    plain = Aim(10, follows, np.array(yaw, float), zeros, zeros == 0, zeros, zeros, follows)
    return attrs.evolve(plain, **{name: np.array(values) for name, values in columns.items()})


@pytest.mark.parametrize(
    ("played", "cue", "value"),
    [
        (aim([175, -170]), "turn speed", 150),
        (aim([0, 20, 18]), "turn after a fast turn", -0.1),
        (aim([0, 5, 4]), "turn after a fast turn", None),
        (aim([0, 20, 40, 60]), "roughness of a turn", 0),
        (aim([0, 20, 40, 60], follows=[False, True, False, True]), "roughness of a turn", None),
        (aim([0, 0, 0, 5]), "turn from rest", 50),
        (aim([0, 30], pitch=[2, -2]), "pitch speed in a fast turn", 40),
        (aim([0, 30], firing=[False, False]), "looks dead level outside fights", 1),
        (aim([0, 30]), "looks dead level outside fights", None),
        (aim([0, 2], bearing=[0, 4]), "turn against the target's", 0.5),
        (aim([0, 2], bearing=[0, 4], same_opponent=[False, False]), "turn against the target's", None),
        (aim([0, 2], bearing=[0, 4]), "error on a moving target", 2),
        (aim([0, 2], bearing=[0, 1]), "error on a moving target", None),
        (aim([10, -1]), "share of the error left", -0.1),
    ],
)
def test_worked_examples_of_cues(played, cue, value):
    edges = (-np.inf, *AIM_CUES[cue], np.inf)
    found = np.flatnonzero(aim_marks(played)[-1, list(AIM_CUES).index(cue) == CUE_OF_RANGE])
    assert found.tolist() == ([] if value is None else [np.searchsorted(edges, value) - 1])


def test_a_player_who_neither_turns_nor_fires_shows_nothing():
    assert len(aim_marks(aim([7] * 100, firing=[False] * 100))) == 0
    assert len(aim_marks(aim([7] * 100 + [8], firing=[False] * 101))) == 16


@pytest.mark.parametrize(("interval", "step"), [(50, 200), (100, 200), (150, 300), (250, 250), (600, 600)])
def test_sightings_at_any_cycle_give_the_true_speed_of_a_turn(interval, step):
    zeros = Sighting._make([0] * len(Sighting._fields))
    rows = [zeros._replace(interval=interval * (n > 0), x=900, yaw=n * interval * 65536 / 3960) for n in range(49)]
    seen = Aim.of_sightings(as_sightings(rows))
    assert seen.rate == pytest.approx(1100 / step)
    assert np.nanmean(seen.speed(seen.yaw)) == pytest.approx(100, abs=1)


def test_simulated_sightings_show_what_the_recording_does_but_for_a_coarser_pitch():
    match = duel(1)
    view = view_of(match, match.tracks[0], 4.4)
    recorded, seen = Aim.of_view(view), Aim.of_sightings(sightings_of(view))
    assert (seen.yaw == recorded.yaw).all()
    assert (seen.follows == recorded.follows).all()
    assert 0 < abs(seen.pitch - recorded.pitch).max() <= 2
    assert seen.bearing == pytest.approx(recorded.bearing, abs=0.3)
    assert seen.elevation == pytest.approx(recorded.elevation, abs=0.3)


def test_a_flatter_map_leaves_perfect_aim_perfect():
    match = Variation(steepness=0.4).of(duel(1, errors=(0, 0)))
    view = view_of(match, match.tracks[0], whole_degrees=False)
    assert abs(view.errors).max() < 0.2
    assert abs(view.pitch).mean() < 0.6 * abs(duel(1, errors=(0, 0)).tracks[0].pitch).mean()
