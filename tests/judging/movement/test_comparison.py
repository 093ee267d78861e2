import attrs
import numpy as np
import pytest

from judging.movement.classifiers import line
from judging.movement.comparison import NotEnoughRecordings, compare, halves
from judging.movement.cross_validation import held_out_aucs
from judging.movement.pairs import Measured, measured, pair_weights, pooled, share_above
from tests.support.movement.walkers import as_stored, drawn, ridge, walk, wander
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.record.movement.sources import read_people


def crowd(first, count, **how):
    return [wander(seed, **how) for seed in range(first, first + count)]


def test_ties_count_as_halves():
    assert share_above(np.array([1.0, 2, 3]), np.array([2.0, 0])) == pytest.approx((1 + 1.5 + 2) / 6)


def test_a_player_who_never_pauses_is_caught_and_told_so():
    found = compare(crowd(0, 4, pausing=0), crowd(10, 4, pausing=0.2), learner=line)
    assert found.auc.value > 0.95
    assert 0.5 < found.auc.low < found.auc.value <= found.auc.high
    still = next(each for each in found.differences if each.feature.key == "still")
    assert (still.direction, still.player.median, still.auc) == ("lower", 0, pytest.approx(1))
    assert 5 < still.people.median < 25
    # Of the many ways to say that it does not pause, not all are listed.
    assert not {"speed", "still", "pauses"} <= {each.feature.key for each in found.giveaways}


def test_a_player_who_is_right_on_average_but_always_the_same_is_caught():
    people = [wander(10 + index, turning=turning) for index, turning in enumerate([15, 20, 150, 200, 25, 170])]
    found = compare(crowd(0, 2, turning=70), people)
    assert found.auc.value > 0.9
    assert next(each for each in found.differences if each.feature.key == "turn_mean").direction == "steadier"


def test_the_map_cannot_stand_in_for_the_player():
    tight, wide = {"turning": 150, "map_name": "DM-Tight"}, {"turning": 20, "map_name": "DM-Wide"}
    player, people = crowd(0, 10, **tight) + crowd(10, 2, **wide), crowd(20, 2, **tight) + crowd(30, 10, **wide)
    assert compare(player, people, learner=line).auc.value < 0.7
    one_map = [[attrs.evolve(each, map="DM-One") for each in side] for side in (player, people)]
    assert compare(*one_map, learner=line).auc.value > 0.7


@pytest.mark.parametrize(("ours", "theirs", "maps"), [(2, 2, 1), (2, 2, 2), (5, 2, 2), (3, 11, 3), (9, 9, 9)])
def test_every_pair_on_a_map_is_scored_by_a_classifier_that_saw_neither(ours, theirs, maps):
    rng = np.random.default_rng(0)
    sides = [drawn(rng, count, np.zeros((maps, 1))) for count in (ours, theirs)]
    player, people = (
        [Measured(each.recording, np.full((3, 1), sign * (1.0 + i)), 30) for i, each in enumerate(side)]
        for sign, side in zip((1, -1), sides, strict=True)
    )

    def spy(rows, labels, weights, rng):
        assert weights[labels == 1].sum() == pytest.approx(weights[labels == 0].sum())

        def score(new):
            assert not np.isin(new, rows).any()
            return new[:, 0]

        return score

    assert (held_out_aucs(player, people, rng, spy) == (pair_weights(player, people) > 0)).all()


def test_with_nothing_to_find_the_auc_is_unbiased_and_the_interval_holds_a_half():
    rng, aucs = np.random.default_rng(0), []
    for _ in range(80):
        scenery = rng.normal(size=(3, 12))
        sides = drawn(rng, 6, scenery, windows=6), drawn(rng, 9, scenery, windows=6)
        aucs.append(pooled(held_out_aucs(*sides, rng, ridge), *sides))
    assert np.mean([auc.value for auc in aucs]) == pytest.approx(0.5, abs=0.035)
    assert np.mean([auc.low <= 0.5 <= auc.high for auc in aucs]) >= 0.92
    assert np.mean([auc.high - auc.low for auc in aucs]) < 0.6


def test_perfect_separation_is_surer_with_more_recordings_and_never_certain():
    rng, scenery = np.random.default_rng(0), np.zeros((1, 1))
    lows = [pooled(np.ones((n, n)), drawn(rng, n, scenery), drawn(rng, n, scenery)).low for n in (2, 5, 20)]
    assert lows[0] < 0.7 < lows[1] < lows[2] < 1


def test_the_order_of_the_recordings_does_not_matter():
    player, people = measured(crowd(0, 5)), measured(crowd(10, 3))
    assert compare(player, people, 4, ridge) == compare(player[::-1], people[::-1], 4, ridge)


@pytest.mark.parametrize(
    ("player", "people", "message"),
    [
        (crowd(0, 2, map_name="DM-Kiln"), crowd(5, 2), "no map in common: the player was on DM-Kiln, and the people"),
        (crowd(0, 1), crowd(5, 2), "the player has only one recording"),
        (crowd(0, 2), [wander(5), wander(6, map_name="DM-Kiln")], "the people have only one recording"),
        ([walk(19)], crowd(5, 2), "the player has no 20 s"),
        (crowd(0, 2), crowd(0, 2), "besides the player's own"),
    ],
)
def test_too_little_to_go_on(player, people, message):
    with pytest.raises(NotEnoughRecordings, match=message):
        compare(player, people)


@needs_public_data
def test_real_people_are_not_told_from_people_nor_given_away_by_the_tournament_file():
    people = measured(read_people([PUBLIC_DATA / "traces"]))
    assert np.mean([compare(*halves(people, split), learner=ridge).auc.value for split in range(6)]) < 0.65
    first, second = halves(people)
    stored = compare([as_stored(each.recording) for each in first], second, learner=ridge)
    assert stored.auc.value == pytest.approx(compare(first, second, learner=ridge).auc.value, abs=0.05)


def test_one_name_in_two_unicode_forms_is_one_person():
    people = crowd(10, 1, player="Zo\u00eb") + crowd(11, 1, player="ZOE\u0308")
    assert compare(crowd(0, 2), people, learner=line).people.players == 1
