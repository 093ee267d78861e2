import pytest

from judging.standings import Results, Share, Standing, VoteCount
from judging.votes import Kind, Rules


# The bounds are those of scipy.stats.binomtest(count, of).proportion_ci(method="wilson").
@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_intervals_match_an_independent_implementation(count, of, low, high):
    share = Share(count, of)
    assert (share.low, share.high) == pytest.approx((low, high), abs=5e-5)


def test_intervals_hold_their_estimate_and_stay_within_0_and_1():
    for of in range(1, 60):
        for count in range(of + 1):
            share = Share(count, of)
            assert 0 <= share.low <= share.value <= share.high <= 1


def test_only_human_judges_make_humanness_but_everyone_has_an_accuracy():
    count = VoteCount({"ann": Kind.HUMAN, "s": Kind.STAND_IN, "b": Kind.BOT})
    count.add("ann", "b", says_human=True)
    count.add("s", "b", says_human=False)
    count.add("b", "s", says_human=False)
    count.add("b", "ann", says_human=False)
    assert [count.humanness(name) for name in ("ann", "s", "b")] == [None, None, Share(1, 1)]
    assert [count.accuracy(name) for name in ("ann", "s", "b")] == [Share(0, 1), Share(1, 1), Share(1, 2)]


def test_the_results_format():
    player = Standing("s", Kind.STAND_IN, 41, 37, 39, humanness=Share(11, 24))
    interval = {"low": pytest.approx(0.28, abs=0.005), "high": pytest.approx(0.65, abs=0.005)}
    figures = {"frags": 41, "deaths": 37, "score": 39, "humanness": {"count": 11, "of": 24, **interval}}
    assert Results(Rules.BOTPRIZE2012, 6, "a.db", (player,)).as_json() == {
        "format": 1,
        "rules": "botprize2012",
        "rehearsal": True,
        "rounds": 6,
        "cut_short": False,
        "file": "a.db",
        "players": [{"name": "s", "kind": "stand-in", **figures, "accuracy": None, "faults": {}}],
    }
