import numpy as np

import tourney.env
from tests.support.learner import NOTHING, choose, named


def watch(seed, opponent_acts):
    """What a learner who stands still observes, and what the other does."""
    env, rng = tourney.env.parallel_env(map="Kiln", seconds_per_episode=15), np.random.default_rng(0)
    steps = [env.reset(seed=seed)[0]]
    while env.agents:
        action = choose(steps[-1]["learner_1"], rng) if opponent_acts else NOTHING
        steps.append(env.step({"learner_0": NOTHING, "learner_1": action})[0])
    return ([named(step[agent]) for step in steps] for agent in env.possible_agents)


def test_an_opponent_changes_nothing_until_it_or_its_doing_is_seen():
    unseen_steps = noticed = 0
    for seed in range(5):
        (alone, idle), (together, busy) = watch(seed, False), watch(seed, True)
        for step, (before, after) in enumerate(zip(alone, together, strict=True)):
            if before != after:
                noticed += 1
                in_view = before["opponent0.present"] or after["opponent0.present"] or after["projectile0.present"]
                item_has_gone = any(before[f"item{n}.distance"] != after[f"item{n}.distance"] for n in range(4))
                assert in_view or item_has_gone, (seed, step, [name for name in before if before[name] != after[name]])
                break
            unseen_steps += busy[step]["self.x"] != idle[step]["self.x"]
    assert unseen_steps > 100
    assert noticed
