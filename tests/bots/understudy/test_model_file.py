"""tests/samples/understudy/model-1.json is as version 1 of the format wrote it, and must stay readable."""

import json
import random

import pytest

from tests.support.paths import SAMPLES
from tourney.errors import InputError
from tourney_bots.understudy.acts import FORWARD, Act
from tourney_bots.understudy.movement.features import LOOK_AHEAD, MovementFeatures
from tourney_bots.understudy.movement.model import read_model
from tourney_bots.understudy.movement.sampling import draw_act

SAMPLE = SAMPLES / "understudy" / "model-1.json"


def mean_turn(model, side):
    """Of a player who runs along +x, when the way leads off to one side."""
    situation, rng = MovementFeatures((0, 0, 0)), random.Random(1)
    for step in range(1, 11):
        situation.note(Act(0.0, FORWARD), (44.0 * step, 0, 0))
    way = [(440 + 0.5 * distance, side * 0.87 * distance, 0) for distance in LOOK_AHEAD]
    acts = [
        draw_act(model, situation.describe(0, way, model.draw_mood(rng)), Act(0, FORWARD), False, rng)
        for _ in range(200)
    ]
    return sum(act.turn for act in acts) / len(acts)


@pytest.mark.parametrize("path", [SAMPLE, None])
def test_version_1_and_the_shipped_model_turn_toward_the_way(path):
    model = read_model(path)
    assert mean_turn(model, -1) < -2 < 2 < mean_turn(model, 1)


def test_the_shipped_model_carries_its_credit():
    assert "Karpov, Schrum and Miikkulainen" in read_model(None).origin.credit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model.update(version=2), "upgrade tourney"),
        (lambda model: model.pop("eyes"), "eyes must be a list"),
        (lambda model: model["eyes"][0].pop(), "eyes must have"),
        (lambda model: model["feet"][-1][0].pop(), "a layer of feet"),
        (lambda model: model["feet"][-1].clear(), "feet"),
        (lambda model: model["styles"].clear(), "there must be a style"),
        (lambda model: model["styles"][0].__setitem__(1, float("nan")), "out of range"),
        (lambda model: model.pop("origin"), "origin"),
    ],
)
def test_a_damaged_model_is_refused_with_the_cause(tmp_path, damage, message):
    content = json.loads(SAMPLE.read_text())
    damage(content)
    (path := tmp_path / "model.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=message):
        read_model(path)
