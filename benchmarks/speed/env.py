"""Game seconds a second of the vector duel, observations included, in turn with ViZDoom on the same core.

The learner acts at random, as ViZDoom's player does, and both take a step every 0.2 s. Episodes' resets are timed too.
"""

import contextlib
import tempfile
import time

import gymnasium
import numpy as np
import psutil

from benchmarks.speed.common import arguments, keep_to_one_core, show
from benchmarks.speed.games import Stopwatch, play_doom
from tourney.env import ACTION_CHOICES

STEP, DOOM_SECONDS = 0.2, 900


def duels(count, cores=1, opponent="sparring"):
    return gymnasium.make_vec("tourney/Duel-v0", num_envs=count, cores=cores, opponent=opponent, seconds_per_step=STEP)


def play(env, seed, episodes=320, steps=600):
    """Gives the game seconds a second by wall and by processor time. Any number of arenas plays the same games."""
    actions = np.random.default_rng(seed).integers(
        env.single_action_space.nvec, size=(steps, episodes, len(ACTION_CHOICES))
    )
    watch = Stopwatch()
    with watch.running():
        for first in range(0, episodes, env.num_envs):
            env.reset(seed=1000 * seed + first)
            for action in actions[:, first : first + env.num_envs]:
                env.step(action)
    seconds = episodes * steps * STEP
    return seconds / watch.wall, seconds / watch.processor


def reset_milliseconds(env):
    start = time.perf_counter()
    env.reset()
    return 1000 * (time.perf_counter() - start)


def show_ratio(label, ours, theirs):
    show(label, [a / b for a, b in zip(ours, theirs, strict=True)], "times", 2)


def main():
    seeds = range(1, arguments(__doc__, repeats=3).parse_args().repeats + 1)
    envs = {count: duels(count) for count in (32, 320)}
    for env in envs.values():
        env.reset()
    for count, env in envs.items():
        on_two = duels(count, cores=2)
        one, two = zip(*((play(env, seed)[0], play(on_two, seed)[0]) for seed in seeds), strict=True)
        show(f"{count} arenas on two cores, by wall time", two, "game seconds a second")
        show_ratio(f"{count} arenas, two cores over one", two, one)
        on_two.close()

    keep_to_one_core()
    runs = [(play(envs[32], seed), play(envs[320], seed), play_doom(2, DOOM_SECONDS, seed)) for seed in seeds]
    for index, clock in enumerate(("wall", "processor")):
        few, many = ([run[which][index] for run in runs] for which in (0, 1))
        doom = [DOOM_SECONDS / getattr(run[2], clock) for run in runs]
        show(f"32 arenas on one core, by {clock} time", few, "game seconds a second")
        show(f"ViZDoom, by {clock} time", doom, "game seconds a second")
        show_ratio(f"32 arenas over ViZDoom, by {clock} time", few, doom)
        show_ratio(f"Cost of an arena's step, 320 over 32, by {clock} time", few, many)
    for env in (duels(1), envs[32]):
        show(f"A reset of {env.num_envs}", [reset_milliseconds(env) for _ in range(21)], "ms", 2)
    show("Against hunter, by wall time", [play(duels(1, 1, "hunter"), s, 1)[0] for s in seeds], "game seconds a second")
    print(f"Load average: {psutil.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # ViZDoom leaves files where it runs
        main()
