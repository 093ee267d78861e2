import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import tourney.env
from tests.support.learner import NOTHING, choose, play
from tourney.errors import InputError

DUEL = "tourney/Duel-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "opponent"), [(DUEL, "sparring"), (DUEL, "hunter"), ("tourney/Deathmatch-v0", None)])
def test_gymnasium_accepts_it(name, opponent):
    check_env(gymnasium.make(name, opponent=opponent, render_mode="rgb_array").unwrapped)


@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_it():
    parallel_api_test(tourney.env.parallel_env(seconds_per_episode=30))
    parallel_api_test(tourney.env.parallel_env(3, players=5, seconds_per_episode=10))
    parallel_seed_test(tourney.env.parallel_env)


def test_a_seed_gives_one_episode_whatever_was_played_before():
    env = gymnasium.make(DUEL, seconds_per_episode=60)
    first, other, again = (play(env, seed)[0] for seed in (1, 2, 1))
    assert first.shape == (241, len(tourney.env.OBSERVATION_NAMES))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert all(observation in env.observation_space for observation in first)

    second_seed = env.reset()[1]["seed"]
    third = play(env, None)[0]
    assert not np.array_equal(third, first)
    env.reset(seed=second_seed)
    assert np.array_equal(play(env, None)[0], third)


@pytest.mark.parametrize(("cores", "opponent"), [(1, "sparring"), (2, "sparring"), ("all", "sparring"), (1, "native")])
def test_the_vector_is_so_many_single_environments(cores, opponent):
    options = {"opponent": opponent, "seconds_per_step": 0.2, "seconds_per_episode": 12}
    native = gymnasium.make_vec(DUEL, num_envs=3, cores=cores, **options)
    singles = gymnasium.make_vec(DUEL, num_envs=3, vectorization_mode="sync", **options)
    rng, results = np.random.default_rng(0), [env.reset(seed=7) for env in (native, singles)]
    ends = 0
    for _ in range(130):
        np.testing.assert_equal(*results)
        actions = np.array([choose(observation, rng) for observation in results[0][0]])
        results = [env.step(actions) for env in (native, singles)]
        ends += results[0][3].sum()
    assert ends == 6
    native.close()


def test_the_reward_is_its_weighted_parts():
    env = gymnasium.make(DUEL, map="Warren", rewards={"death": -2, "damage_dealt": 0.01, "new_weapon": 0.5})
    parts = play(env, seed=1)[1]
    assert all(parts[name].any() for name in ("death", "damage_dealt", "damage_taken", "pickup", "new_weapon"))
    assert np.allclose(parts["reward"], -2 * parts["death"] + 0.01 * parts["damage_dealt"] + 0.5 * parts["new_weapon"])


def test_in_self_play_one_learners_frag_is_the_others_death():
    env, rng, totals = tourney.env.parallel_env(map="Warren"), np.random.default_rng(0), 0
    observations = env.reset(seed=1)[0]
    while env.agents:
        observations, *_, infos = env.step({agent: choose(seen, rng) for agent, seen in observations.items()})
        totals += np.array([[info["reward_parts"][p] for p in ("frag", "death", "suicide")] for info in infos.values()])
    frags, deaths, suicides = totals.T
    assert frags.all()
    assert (frags[::-1] + suicides).tolist() == deaths.tolist()


def test_the_plan_view_follows_the_learner():
    env = gymnasium.make(DUEL, render_mode="rgb_array")
    env.reset(seed=1)
    places = []
    for _ in range(2):
        places.append(np.argwhere((env.render() == (0, 114, 255)).all(axis=2)).mean(axis=0))
        for _ in range(3):
            env.step(np.array([1, *NOTHING[1:]]))
    assert np.hypot(*(places[1] - places[0])) > 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seconds_per_step": 0.12}, "multiple of 0.05"),
        ({"seconds_per_step": "0.2"}, "must be a number"),
        ({"seconds_per_episode": 0}, "seconds_per_episode"),
        ({"second_per_step": 0.2}, "Nearest: 'seconds_per_step'"),
        ({"map": "Holow"}, "Nearest: 'DM-Hollow'"),
        ({"opponent": "huntr"}, "Nearest: 'hunter'"),
        ({"opponent": "native:skill=9"}, "skill"),
        ({"opponent": "sparring:skill=2"}, "option of sparring"),
        ({"opponent": ["hunter", "ice"]}, "room for 1"),
        ({"opponent": "hunter", "cores": 2}, "only sparring"),
        ({"rewards": {"frags": 1}}, "Nearest: 'frag'"),
        ({"rewards": {"frag": float("nan")}}, "weight of frag"),
        ({"players": 33}, "players"),
        ({"cores": 0}, "cores"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make_vec(DUEL, num_envs=2, **options)


def test_a_wrong_action_never_reaches_the_engine():
    env = gymnasium.make(DUEL, seconds_per_episode=0.25).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(NOTHING)
    env.reset(seed=1)
    for action in (NOTHING - 1, NOTHING + 3, NOTHING[1:], NOTHING + 0.5, None):
        with pytest.raises(InputError, match="action"):
            env.step(action)
    assert env.step(NOTHING)[3]
    with pytest.raises(ResetNeeded):
        env.step(NOTHING)


def test_a_tournament_imports_none_of_it():
    code = "import sys, tourney.cli.run, tourney.supervisor.venues.lockstep; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in modules if name.startswith(("tourney.env", "tourney.agent.policy", "gymnasium"))] == []
