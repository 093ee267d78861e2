"""A synthetic learner for `tourney.env`: it follows the ways and fights by its observation alone, with some noise."""

import math

import gymnasium
import numpy as np

from tourney.env import ACTION_CHOICES, OBSERVATION_NAMES, recorded_play

SIZES = [len(choices) for choices in ACTION_CHOICES.values()]
NOTHING = np.zeros(len(SIZES), int)


def named(observation):
    return dict(zip(OBSERVATION_NAMES, observation.tolist(), strict=True))


def nearest_choice(name, degrees):
    return int(np.abs(np.array(ACTION_CHOICES[name]) - degrees).argmin())


def choose(observation, rng, noise=0.15):
    seen, action = named(observation), dict.fromkeys(ACTION_CHOICES, 0)
    places = ["opponent0", "way_to_opponent", "way_to_weapon", "way_to_armour", "way_to_health", "way_to_ammo"]
    if place := next((place for place in places if seen[f"{place}.present"]), None):
        turn = math.degrees(math.atan2(seen[f"{place}.right"], seen[f"{place}.ahead"]))
        action["turn"], action["forward"] = nearest_choice("turn", turn), int(abs(turn) < 90)
        action["leap"] = 2 if seen.get(f"{place}.jump") or seen.get(f"{place}.double_jump") else 0
    action["look"] = nearest_choice("look", -88 * seen["self.pitch"])
    if place == "opponent0":
        action["look"], action["trigger"] = nearest_choice("look", 20 * seen["opponent0.aim_up"]), 1
    weapons = enumerate(ACTION_CHOICES["weapon"][1:], 1)
    action["weapon"] = max((n for n, name in weapons if seen[f"{name}.owned"] and seen[f"{name}.ammo"]), default=0)
    return np.where(rng.random(len(SIZES)) < noise, rng.integers(SIZES), list(action.values()))


def play(env, seed):
    """An episode of a Gymnasium environment: its observations, and each step's reward and parts."""
    rng, observations, steps, over = np.random.default_rng(0), [env.reset(seed=seed)[0]], [], False
    while not over:
        observation, reward, _, over, info = env.step(choose(observations[-1], rng))
        observations.append(observation)
        steps.append({"reward": reward, **info["reward_parts"]})
    return np.array(observations), {name: np.array([step[name] for step in steps]) for name in steps[0]}


def lived_and_recorded(path, level, seconds):
    """A learner's observations and actions among four players, and then the same as read from its saved episode."""
    env = gymnasium.make("tourney/Deathmatch-v0", map=level, players=4, seconds_per_episode=seconds)
    rng, observations, actions, over = np.random.default_rng(0), [env.reset(seed=1)[0]], [], False
    while not over:
        actions.append(choose(observations[-1], rng))
        observation, _, _, over, _ = env.step(actions[-1])
        observations.append(observation)
    env.unwrapped.save_episode(path)
    (read,) = recorded_play(path, players="learner_0")
    steps = np.round(read.t / 0.25).astype(int) - 1
    return np.array(observations)[steps], np.array(actions)[steps], read.observations, read.actions
