"""`logits.onnx` runs on and turns right before a wall, at 0.2 s a step. `action.onnx` runs in a circle."""

import shutil
from pathlib import Path

import gymnasium
import numpy as np
import onnxruntime
import pytest

import tourney.env  # noqa: F401
from judging.votes import Kind
from tests.support.learner import NOTHING, SIZES, named
from tests.support.paths import SAMPLES
from tourney.agent.policy.bot import PolicyBot
from tourney.arena.maps.catalogue import load_map
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.bot_classes import BotClass
from tourney.supervisor.entrants.seats import Seat, bot_seat
from tourney.supervisor.venues.training_game import TrainingGame


@pytest.fixture(autouse=True)
def beside_the_models(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "policy", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def run(bots, rules="deathmatch"):
    flags = f"--rules {rules} --rounds 1 --minutes 0.5 --maps Hollow --stand-ins 0 --natives 0 --seed 4 --out t.db"
    assert main(["run", "--bots", bots, *flags.split()]) == 0
    return played("t.db")


def played(path):
    with TournamentReader(path) as file:
        poses = np.concatenate(list(file.track(file.attempts[0], "poses")))
        return poses[poses["player"] == 0], file.faults(file.attempts[0])


def test_it_plays_a_tournament_exactly_as_it_played_in_the_environment():
    model = onnxruntime.InferenceSession("logits.onnx")
    env = gymnasium.make("tourney/Duel-v0", opponent="hunter", seconds_per_step=0.2, seconds_per_episode=32.8)
    observation, over = env.reset(seed=4)[0], False
    while not over:
        logits = model.run(None, {"observation": observation[None]})[0][0]
        action = np.array([each.argmax() for each in np.split(logits, np.cumsum(SIZES)[:-1])])
        observation, _, _, over, _ = env.step(action)
    env.unwrapped.save_episode("episode.db")

    poses, faults = run("policy:model=logits.onnx:greedy=true:cycle=0.2,hunter")
    assert faults == []
    assert np.array_equal(poses, played("episode.db")[0])
    assert len(np.unique(poses["x"])) > 100


@pytest.mark.parametrize("entry", ["policy:model=action.onnx", "policy:model=logits.onnx:cycle=0.2"])
def test_it_plays_under_judging_rules(entry):
    poses, faults = run(f"{entry},advanced", rules="botprize2012")
    assert faults == []
    assert len(np.unique(poses["x"])) > 100


def test_it_can_be_the_opponent_in_training():
    env = gymnasium.make("tourney/Duel-v0", opponent="policy:model=action.onnx")
    env.reset(seed=1)
    for _ in range(20):
        env.step(NOTHING)
    env.unwrapped.save_episode("episode.db")
    with TournamentReader("episode.db") as file:
        poses = np.concatenate(list(file.track(file.attempts[0], "poses")))
    assert len(np.unique(poses["x"][poses["player"] == 1])) > 20


@pytest.mark.parametrize(("combo", "adrenaline"), [(1, 100), (2, 100), (3, 100), (4, 100), (1, 99)])
def test_a_combo_takes_full_adrenaline_as_a_learner_and_as_a_bot(combo, adrenaline):
    action, heard = np.array([*NOTHING[:-1], combo]), []

    class Eager(PolicyBot):
        def act(self, observation):
            heard.append(named(observation))
            return action

    game = TrainingGame(load_map("Hollow"), [Seat("e", Kind.BOT, BotClass("e", "e", Eager, True), Eager.Options())], 1)
    env = gymnasium.make("tourney/Duel-v0", players=1)
    env.reset(seed=1)
    states = game.players[0].state, env.unwrapped._episodes._games.games[0].world.players[0]
    for state in states:
        state["adrenaline"] = adrenaline
    while game.time < 0.75:
        game.step()
    seen = [named(env.step(action)[0]) for _ in range(2)][-1]
    assert [state["combo"] for state in states] == [combo * (adrenaline == 100)] * 2
    assert seen["self.combo"] == heard[-1]["self.combo"] == (adrenaline == 100)


def test_it_will_not_play_at_another_step_than_it_was_trained_at():
    assert "add :cycle=0.2" in run("policy:model=logits.onnx,advanced")[1][0].detail


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("policy", "needs a model"),
        ("policy:model=none.onnx", "cannot read"),
        ("policy:model=text.onnx", "must be an ONNX model"),
        ("policy:model=wrong-input.onnx", "215 float32 numbers"),
        ("policy:model=wrong-output.onnx", "not 5 of int64"),
    ],
)
def test_a_model_that_cannot_play_is_refused_before_play(entry, message):
    Path("text.onnx").write_text("weights")
    with pytest.raises(InputError, match=message):
        bot_seat(entry)
