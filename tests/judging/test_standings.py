import pytest

from judging.standings import Results, Share, Standing, wilson
from judging.votes import Kind, Rules


# The bounds are those of scipy.stats.binomtest(count, of).proportion_ci(method="wilson").
@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_intervals_match_an_independent_implementation(count, of, low, high):
    assert wilson(count, of) == pytest.approx((low, high), abs=5e-5)


def test_intervals_hold_their_estimate_and_stay_within_0_and_1():
    for of in range(1, 60):
        for count in range(of + 1):
            low, high = wilson(count, of)
            assert 0 <= low <= count / of <= high <= 1


def test_the_results_format():
    player = Standing("s", Kind.STAND_IN, 41, 37, 39, humanness=Share(11, 24), intervals={"humanness": (0.2, 0.7)})
    interval = {"low": 0.2, "high": 0.7}
    figures = {"frags": 41, "deaths": 37, "score": 39, "humanness": {"count": 11, "of": 24, **interval}}
    figures |= {"rounds": None, "score_per_minute": None}
    assert Results(Rules.BOTPRIZE2012, 6, "a.db", (player,)).as_json() == {
        "format": 1,
        "rules": "botprize2012",
        "rehearsal": True,
        "not_fully_blind": False,
        "rounds": 6,
        "cut_short": False,
        "file": "a.db",
        "players": [
            {"name": "s", "kind": "stand-in", **figures, "accuracy": None, "faults": {}, "seats": 1, "away_votes": 0}
        ],
    }
