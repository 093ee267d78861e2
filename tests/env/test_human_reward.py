import gymnasium
import numpy as np
import pytest

import tourney.env  # noqa: F401
from judging.conduct.people_model import model_of
from tests.support.learner import NOTHING, choose, play
from tourney.agent.judge import SHIPPED_MODEL
from tourney.errors import InputError
from tourney.record.judges import read_judge
from tourney.record.reader import TournamentReader
from tourney.record.sightings import RoundPoses

DUEL = "tourney/Duel-v0"


@pytest.mark.parametrize(("opponent", "step"), [("hunter", 0.25), ("advanced", 0.1)])
def test_it_is_what_the_judge_makes_of_the_opponents_play_log(tmp_path, opponent, step):
    options = {"opponent": opponent, "seconds_per_step": step, "seconds_per_episode": 180, "map": "Warren"}
    env = gymnasium.make(DUEL, rewards={"human": 2}, judge_model=str(SHIPPED_MODEL), **options)
    parts = play(env, seed=2)[1]
    env.unwrapped.save_episode(tmp_path / "t.db")

    with TournamentReader(tmp_path / "t.db") as file:
        log = [sample for observer, sample in file.samples(file.attempts[0]) if observer == f"{opponent}_1"]
        sightings = RoundPoses(file, file.attempts[0]).sightings(f"{opponent}_1", log)
    sightings[:, 11] *= sightings[:, 11] != 5
    assert len(log) > 20
    assert not parts["human"][:-1].any()
    assert parts["human"][-1] == pytest.approx(model_of(read_judge()).in_play(sightings))
    assert parts["reward"][-1] == 2 * parts["human"][-1]


def test_each_arena_is_judged_on_its_own_episode():
    options = {"rewards": {"human": 1}, "map": "Warren", "seconds_per_episode": 120}
    vector, single = gymnasium.make_vec(DUEL, num_envs=3, **options), gymnasium.make(DUEL, **options)
    for seed in (1, 4):
        observations, generators = vector.reset(seed=seed)[0], [np.random.default_rng(0) for _ in range(3)]
        for _ in range(480):
            observations, rewards, *_ = vector.step(np.array(list(map(choose, observations, generators))))
    assert rewards[2] == play(single, seed=6)[1]["human"][-1]
    assert len(set(rewards)) == 3


@pytest.mark.parametrize("seconds", [1, 120])
def test_a_learner_who_is_not_seen_or_never_aims_gets_nothing(seconds):
    env = gymnasium.make(DUEL, rewards={"human": 1}, map="Warren", seconds_per_episode=seconds)
    env.reset(seed=4)
    assert sum(env.step(NOTHING)[1] for _ in range(4 * seconds)) == 0


def test_a_judge_that_would_not_be_used_is_refused():
    with pytest.raises(InputError, match="no weight"):
        gymnasium.make(DUEL, judge_model="mine.json")
