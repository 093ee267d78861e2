import attrs
import numpy as np
import pytest

from judging.fights.features import measure
from judging.fights.match import Match
from judging.fights.view import view_of
from judging.fights.windows import fight_windows
from tests.support.fights.duels import duel, still
from tests.support.fights.recorders import in_rows, in_unit, mirrored


def first_view(*tracks, **how):
    return view_of(Match("", tracks), tracks[0], **how)


def features(match, recorder=lambda track: track):
    return measure(fight_windows(first_view(*map(recorder, match.tracks)))[0])


def test_errors_are_the_view_less_the_bearing():
    view = first_view(still("a", (0, 0, 0), yaw=100.0), still("b", (0, 100, 100)))
    assert view.of_target(view.errors) == pytest.approx(np.tile([10, -45], (51, 1)))


def test_the_target_is_the_opponent_nearest_to_the_crosshair_and_never_a_friend():
    red, blue = ({"team": np.full(101, number)} for number in (1, 2))
    others = still("friend", (9, 0, 0), **red), still("near", (0, 5, 0), **blue), still("ahead", (90, 20, 0), **blue)
    view = first_view(still("a", (0, 0, 0), **red), *others)
    assert (view.opponents, set(view.target)) == (("near", "ahead"), {1})
    assert set(first_view(still("a", (0, 0, 0))).target) == {-1}


@pytest.mark.parametrize("unit", [0.02, 1, 50])
@pytest.mark.parametrize("cut", ["death", "gap", "teleport"])
def test_nothing_spans_a_death_a_gap_or_a_teleport_in_any_unit(cut, unit):
    own, other = duel(0).tracks
    later = own.t > 10.02
    own = {
        "death": attrs.evolve(own, life=later.astype(int)),
        "gap": in_rows(own, ~later | (own.t > 10.4)),
        "teleport": attrs.evolve(own, position=own.position - np.outer(later, (900, 900, 0))),
    }[cut]
    own, other = in_unit(own, unit), in_unit(other, unit)
    view, theirs = first_view(own, other), first_view(other, own)
    assert [view.t[rows][-1] for rows in view.stretches] == pytest.approx([10, 24], abs=0.1)
    windows, starts = fight_windows(theirs)
    assert len(windows) > 8
    assert not ((theirs.t[starts] > 7.1) & (theirs.t[starts] <= 10)).any()


def test_a_player_who_is_away_is_left_out():
    assert first_view(still("a", (0, 0, 0), seconds=11)) is None


def test_a_tap_between_two_steps_is_kept():
    view = first_view(still("a", (0, 0, 0), rate=40, firing=np.arange(201) == 5))
    assert view.t[view.firing].tolist() == [0.2]


def test_yaw_is_interpolated_the_short_way_round():
    own = still("a", (0, 0, 0), rate=15, yaw=(170 + 6.0 * np.arange(76) + 180) % 360 - 180)
    assert set(np.diff(first_view(own).yaw)) == {9}


@pytest.mark.parametrize(
    "recorder",
    [
        lambda track: in_unit(track, 0.03),
        lambda track: attrs.evolve(track, yaw=track.yaw.round(), pitch=track.pitch.round()),
        lambda track: in_rows(track, slice(None, None, 2)),
        lambda track: in_rows(track, slice(None, None, 4)),
        mirrored,
    ],
    ids=["metres", "whole degrees", "20 Hz", "10 Hz", "mirror"],
)
def test_the_features_do_not_show_the_recorder(recorder):
    assert features(duel(1), recorder) == pytest.approx(features(duel(1)), abs=1e-6)


@pytest.mark.parametrize(
    "change",
    [
        lambda own: {"firing": own.t < 0},
        lambda own: {"yaw": own.yaw + 90},
        lambda own: {"warmup": own.t >= 0},
    ],
    ids=["holding fire", "firing elsewhere", "warm-up"],
)
def test_only_fights_give_windows(change):
    own, other = duel(2).tracks
    assert len(fight_windows(first_view(own, other))[0]) == 17
    assert not len(fight_windows(first_view(attrs.evolve(own, **change(own)), other))[0])
