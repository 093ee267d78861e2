import attrs
import numpy as np
import pytest
from pytest import approx as about  # noqa: PT013

from judging.movement.features import FEATURES
from judging.movement.pairs import measured
from tests.support.movement.walkers import as_stored, column, walk, wander, with_jitter


def rows_of(recording):
    return measured([recording])[0].rows


def hop(t):
    since = (t - 1) % 4
    return np.maximum(340 * since - 475 * since**2, 0)


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ({}, {"speed": 440, "still": 0, "steady": 100, "straight": 100, "forward": 100, "direct_12": 100, "jumps": 0}),
        ({"speed": 176}, {"speed": 175, "slow": 100, "fast": 0}),
        ({"speed": lambda t: 440 * (t % 5 < 3.99)}, {"still": 20, "pauses": 12, "longest_pause": 1}),
        ({"turn": 48}, {"turn_median": 48, "bend_median": 48, "steady": 0, "dead_ahead": 100, "retracing": 65}),
        ({"turn": lambda t: 90 * np.sin(np.pi * t)}, {"turn_switches": 57, "turn_memory_4": -1, "view_with_path": 1}),
        ({"slip": 90}, {"slip_median": 90, "sideways": 100, "off_keys": 0, "look_1": 90, "strafe_length": 20}),
        ({"slip": -160}, {"backward": 100, "off_keys": 20}),
        ({"slip": lambda t: 45 * np.sign(np.sin(np.pi * t / 2))}, {"strafe_switches": 30, "slip_median": 45}),
        ({"z": hop}, {"jumps": 15}),
        ({"z": lambda t: 16 * np.floor(t * 12)}, {"jumps": 0, "flying": 0}),
    ],
)
def test_worked_examples(how, expected):
    (row,) = rows_of(walk(**how))
    # A pause or a switch may lose a step at its edge.
    slack = {"still": 5, "longest_pause": 0.26, "strafe_switches": 3, "bend_median": 2.1}
    for key, value in expected.items():
        assert row[column(key)] == about(value, rel=0.04, abs=slack.get(key, 0.01)), key


def test_a_player_who_never_moves_has_finite_features():
    assert np.isfinite(rows_of(walk(speed=0))).all()


def test_no_feature_depends_on_the_place_the_bearing_or_the_time():
    here = wander(1, z=hop, slip=lambda t: 50 * np.sin(t))
    there = attrs.evolve(here, t=here.t + 512, x=3000 - here.y, y=here.x - 700, z=here.z + 99, yaw=here.yaw + 16384)
    assert rows_of(there).mean(axis=0) == about(rows_of(here).mean(axis=0), rel=0.01, abs=0.01)


def test_a_ut2004_servers_rate_changes_no_feature():
    recording = wander(2)
    assert rows_of(as_stored(recording, 10)).mean(axis=0) == about(rows_of(recording).mean(axis=0), rel=0.02, abs=0.02)


def test_a_jittering_clock_does_not_look_like_changing_speed():
    rows = rows_of(with_jitter(walk(60, turn=20), 0.005, np.random.default_rng(0)))
    assert not rows[:, [column("acceleration"), column("slow"), column("fast")]].any()


def test_keys_and_words_name_one_feature_each():
    assert len({each.key for each in FEATURES}) == len({each.words for each in FEATURES}) == len(FEATURES)
