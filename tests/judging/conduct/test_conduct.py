import numpy as np
import pytest

from judging.conduct.comparison import Forecasts, JudgeComparison, PairedForecasts
from judging.conduct.cues import CUES, STARTS, marks
from judging.conduct.fitting import Fitter
from judging.neural_gas.evaluation import VerdictCounts
from judging.sightings import Sighting, as_sightings, first
from judging.votes import Kind
from tests.support.log_styles import LURKER, known, library, with_sightings

DEGREE = 65536 / 360
# 1000 units ahead of us, standing and facing us.
FACING_US = Sighting(250, 1000, 0, 0, 0, 0, 0, 32768, 0, 0, 0, 2, 0, 0)


def log(*changes):
    rows = [FACING_US._replace(**change) for change in changes]
    return as_sightings([rows[0]._replace(interval=0), *rows[1:]])


def last_range(sightings, name):
    """The edges on either side of the last sample's value."""
    index = [cue.name for cue in CUES].index(name)
    edges = (-np.inf, *CUES[index].edges, np.inf)
    return [edges[at : at + 2] for at in np.flatnonzero(marks(sightings)[-1, STARTS[index] : STARTS[index + 1]])]


@pytest.mark.parametrize(
    ("changes", "cue", "value"),
    [
        ([{"yaw": 175 * DEGREE}, {"yaw": -170 * DEGREE}], "turn rate", 60),
        ([{}, {"yaw": 210 * DEGREE, "interval": 100}], "turn rate", 300),
        ([{"yaw": 0}, {"yaw": -50 * DEGREE}, {"yaw": -45 * DEGREE}], "turn after a flick", -20),
        ([{}, {}, {"interval": 0}, {"yaw": 0}], "change of turn rate", None),
        ([{}, {"vx": 300, "vy": 400}], "ground speed", 500),
        ([{}, {"vx": 300, "vz": 200}], "ground speed", None),
        ([{}, {"vy": 660, "vz": 200}], "speed in the air", 660),
        ([{}, {"vy": 440, "firing": 1}], "facing against heading, firing", 90),
        ([{}, {"vx": 311, "vy": 311}], "heading off the keys' eight", 0),
        ([{}, {"vx": -440}], "course while facing us", 0),
        ([{}, {"yaw": 176 * DEGREE, "firing": 2}], "aim error, firing", 4),
        ([{}, {"z": 176, "pitch": -8 * DEGREE}], "pitch error", 2),
        ([{}, {"y": 88}], "lead on our movement", -5),
        ([{"yaw": 90 * DEGREE}, {"yaw": 162 * DEGREE}], "share of the error left by a turn", 0.2),
        ([{}, {}, {"yaw": 0}, {}, {}, {"firing": 1}], "delay from facing us to firing", 0.5),
        ([{"yaw": 60 * DEGREE, "own_firing": 1}, {"yaw": 100 * DEGREE}], "turn toward our fire", 160),
        ([{"own_firing": 1, "own_yaw": 90 * DEGREE}, {}], "speed under our fire", None),
    ],
)
def test_worked_examples_of_cues(changes, cue, value):
    found = last_range(log(*changes), cue)
    assert found == [] if value is None else found[0][0] < value < found[0][1]


def test_cues_depend_neither_on_the_future_nor_on_which_way_the_map_lies():
    sightings = with_sightings(known("a", Kind.BOT, LURKER), wobble=20).sightings
    assert (marks(first(sightings, 25)) == marks(sightings)[:25]).all()
    rows = map(Sighting._make, sightings.tolist())
    turned = [s._replace(x=-s.y, y=s.x, vx=-s.vy, vy=s.vx, yaw=s.yaw + 16384, own_yaw=s.own_yaw + 16384) for s in rows]
    assert (marks(as_sightings(turned)) == marks(sightings)).all()


def players(kind, wobbles, weapon=2):
    """Alike to the gas. Only their aim differs."""
    return [
        with_sightings(known(f"{kind}-{number}", kind, LURKER), wobble, weapon) for number, wobble in enumerate(wobbles)
    ]


@pytest.fixture(scope="module")
def contest():
    """The last bot aims as the people do."""
    return JudgeComparison(library(players(Kind.HUMAN, [6] * 6), players(Kind.BOT, [0.3] * 5 + [6])), k=3).at(25)


def test_it_sees_what_the_gas_cannot_but_never_knows_a_held_out_player(contest):
    gas, conduct = contest.as_the_gas_abstains()
    assert (conduct.said[6:11] == -1).all()
    assert conduct.said[11] == 1
    assert gas.balanced_accuracy() < 0.7 < conduct.balanced_accuracy()


def test_the_weapon_in_hand_counts_only_if_asked_for():
    known = library(players(Kind.HUMAN, [3] * 3, weapon=5), players(Kind.BOT, [3] * 3))
    blind, seeing = Fitter.of(known), Fitter.of(known, ignored=())
    assert blind.reliance(blind.model())["weapon"] == 0
    assert seeing.reliance(seeing.model())["weapon"] > 0.5


def test_it_is_unsure_of_classes_that_play_alike():
    fitter = Fitter.of(library(players(Kind.HUMAN, [3] * 12), players(Kind.BOT, [3] * 12)))
    model = fitter.model()
    fresh = [model.probability(marks(each.sightings)) for each in players(Kind.NATIVE, [3] * 10)]
    assert 0.2 < np.median(fresh) < 0.8
    assert np.std(fresh) < 0.15


def test_a_few_players_give_no_certainty_and_a_few_samples_no_opinion():
    fitter = Fitter.of(library(players(Kind.HUMAN, [6] * 4), players(Kind.BOT, [0.3] * 3)))
    model = fitter.model()
    assert [model.probability(fitter.marks[index]) for index in (0, -1)] == pytest.approx([8 / 9, 1 / 11])
    assert model.probability(fitter.marks[0][:9]) == 0.5


def test_once_stand_ins_count_as_bots_they_are_one_program():
    stand_ins = players(Kind.STAND_IN, [6] * 3)
    assert len(set(library(stand_ins, players(Kind.HUMAN, [6] * 3)).players())) == 6
    assert len(set(library(stand_ins, players(Kind.HUMAN, [6] * 4)).players())) == 5


def forecasts(*probabilities):
    return Forecasts("abcde", np.array([1, 0, 0, 0, 0], bool), np.array(probabilities))


def test_both_judges_abstain_as_often_where_each_is_least_sure():
    contest = PairedForecasts(forecasts(0.9, 0.5, 0.6, 0.1, 0.3), forecasts(0.7, 0.1, 0.1, 0.45, 0.25))
    assert [each.said.tolist() for each in contest.as_the_gas_abstains()] == [[1, 0, 1, -1, -1], [1, -1, -1, 0, -1]]
    assert [each.said.tolist() for each in contest.as_conduct_abstains()] == [[1, 0, 0, -1, 0], [0, -1, -1, 0, 0]]


def test_the_brier_score_and_reliability_weigh_the_classes_alike():
    said = forecasts(0.9, 0.9, 0.1, 0.1, 0.1)
    assert said.brier() == pytest.approx((0.01 + (0.81 + 3 * 0.01) / 4) / 2)
    bands = [(band.count, band.forecast, band.outcome) for band in said.reliability()]
    assert np.array(bands) == pytest.approx(np.array([(3, 0.1, 0), (2, 0.9, 0.8)]))


def test_the_ratio_of_errors_resamples_both_judges_together():
    human = np.arange(400) < 200
    right = np.where(human, 1, -1)
    often, seldom = (VerdictCounts(range(400), human, np.where(np.arange(400) % n, right, -right)) for n in (4, 20))
    ratio, same = seldom.error_ratio(often), often.error_ratio(often)
    assert 0.1 < ratio.low < ratio.value == pytest.approx(0.2)
    assert 0.25 < ratio.high < 0.35
    assert (same.low, same.high) == (1, 1)
    assert often.error_ratio(VerdictCounts(range(400), human, right)) is None
