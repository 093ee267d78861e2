"""tests/samples/understudy/model-N.json is as version N of the format wrote it, and must stay readable."""

import json
import random
import shutil

import pytest

from tests.support.paths import SAMPLES
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.reader import TournamentReader
from tourney_bots.understudy.acts import FORWARD, Act
from tourney_bots.understudy.model_file import read_models
from tourney_bots.understudy.movement.features import LOOK_AHEAD, MovementFeatures
from tourney_bots.understudy.movement.sampling import draw_act

SAMPLE, FIGHTING_SAMPLE = (SAMPLES / "understudy" / f"model-{version}.json" for version in (1, 2))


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
    model, _ = read_models(path)
    assert mean_turn(model, -1) < -2 < 2 < mean_turn(model, 1)


def test_the_shipped_model_carries_its_credit():
    movement, fighting = read_models(None)
    assert "Karpov, Schrum and Miikkulainen" in movement.origin.credit
    assert "mightycow/uberdemotools" in fighting.origin.credit


def test_a_tournament_that_holds_a_version_1_model_is_resumed(tmp_path, capsys):
    """Commit 00d0f79 wrote it, with a stand-in, and was interrupted in the second of two rounds."""
    path = shutil.copy(SAMPLE.with_name("tournament-with-model-1.db"), tmp_path / "t.db")
    assert main(["resume", str(path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)
    assert results["rounds"] == 2
    with TournamentReader(path) as file:
        assert not list(file.faults(file.rounds[-1]))
        assert "style" in file.learned(file.rounds[-1])["understudy"]


def test_the_shipped_model_fills_in_what_a_file_lacks():
    def origins(path):
        return [part.origin for part in read_models(path)]

    shipped, first, second = origins(None), origins(SAMPLE), origins(FIGHTING_SAMPLE)
    assert first[1] == shipped[1]
    assert second[0] == shipped[0]
    assert second[1].credit == "A synthetic teacher"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model.pop("origin"), "origin"),
        (lambda model: model["aim"][0].pop(), "aim must have"),
        (lambda model: model.pop("aim"), "aim must be a list"),
        (lambda model: model.update(rhythm=[]), "stops must be"),
        (lambda model: model["rhythm"]["stops"][0].__setitem__(-1, 0), "shares above 0"),
    ],
)
def test_a_damaged_fighting_model_is_refused_with_the_cause(tmp_path, damage, message):
    content = json.loads(FIGHTING_SAMPLE.read_text())
    damage(content["fighting"])
    (path := tmp_path / "model.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=message):
        read_models(path)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: model.update(version=3), "upgrade tourney"),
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
        read_models(path)
