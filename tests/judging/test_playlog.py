import pytest

from judging.playlog import PlayLogger, Sample

HERE = (0.0, 0.0, 0.0)


def at(weapon="flak", **places):
    return {name: ((x, 0.0, 0.0), weapon) for name, x in places.items()}


def following_a():
    logger = PlayLogger()
    assert logger.observe(1.0, HERE, at(a=900)) is None
    return logger


def test_distance_and_weapon_are_those_of_the_earlier_sighting():
    assert following_a().observe(1.25, HERE, at("shock", a=800)) == Sample(1.25, "a", 900, "flak", 100, 0.25)


@pytest.mark.parametrize(
    ("ours", "theirs", "approach"),
    [
        ((300, 0, 0), (1000, 0, 0), -100),
        ((-300, 0, 0), (800, 0, 0), 100),
        ((300, 0, 0), (900, 0, 0), 0),
        (HERE, (900, 30, 40), -50),
    ],
)
def test_approach_is_the_opponents_own_movement(ours, theirs, approach):
    assert following_a().observe(1.25, ours, {"a": (theirs, "flak")}).approach == approach


@pytest.mark.parametrize(("distance", "target"), [(601, "a"), (600, "a"), (599, "b")])
def test_another_takes_over_under_two_thirds_of_the_distance(distance, target):
    logger = following_a()
    sample = logger.observe(1.25, HERE, at(b=distance, a=900))
    assert logger.target == target
    assert (sample is None) == (target == "b")


def test_the_nearest_takes_over_from_a_target_out_of_sight():
    logger = following_a()
    assert logger.observe(1.25, HERE, at(b=3000, c=2500)) is None
    assert logger.observe(1.5, HERE, at(b=3000, c=2400)).opponent == "c"


@pytest.mark.parametrize(
    "gap",
    [
        lambda logger: logger.observe(1.1, HERE, {}),
        lambda logger: logger.interrupt("a"),
        lambda logger: logger.interrupt(),
    ],
)
def test_sightings_are_not_joined_across_a_gap_or_a_death(gap):
    logger = following_a()
    gap(logger)
    assert logger.target is None
    assert logger.observe(1.25, HERE, at(a=100)) is None
    assert logger.observe(1.5, HERE, at(a=90)).distance == 100


@pytest.mark.parametrize("t", [0.0, 1.0, 4.0])
def test_sightings_are_not_joined_across_lost_updates_or_a_clock_that_did_not_advance(t):
    assert following_a().observe(t, HERE, at(a=100)) is None


def test_a_bystanders_death_changes_nothing():
    logger = following_a()
    logger.interrupt("b")
    assert logger.observe(1.25, HERE, at(a=850)).approach == 50
