"""Times one decision and one learning step of FALCON at 150 codes, beside artlib's FusionART in the same run.

python -m benchmarks.speed.falcon_network
"""

import random
import statistics
import time

import numpy as np
from artlib import FusionART, FuzzyART

from tourney_bots.falcon import Network, Parameters, TdFalcon

CODES, ROUNDS = 150, 7


def coded(state, action, reward):
    return np.r_[state, 1 - np.array(state), np.eye(4)[action], 1 - np.eye(4)[action], reward, 1 - reward][None]


def milliseconds(step, examples):
    start = time.perf_counter()
    for example in examples:
        step(*example)
    return 1000 * (time.perf_counter() - start) / len(examples)


def main():
    rng, p = np.random.default_rng(1), Parameters(operations="fuzzy", epsilon=0)
    vigilance = [rho - 1e-9 for rho in p.vigilance]  # with match tracking off, artlib wants a match above it
    modules = [FuzzyART(*each) for each in zip(vigilance, p.choice, p.learning_rate, strict=True)]
    theirs, ours, examples = FusionART(modules, list(p.contribution), [22, 8, 2]), Network(11, 4, p), []
    while len(ours) < CODES:
        examples.append(
            ([rng.random(), *(rng.random(10) < 0.3).astype(float).tolist()], int(rng.integers(4)), rng.random())
        )
        ours.learn(*examples[-1])
        theirs.partial_fit(coded(*examples[-1]), match_tracking="MT~")
    combinatorial = Network(11, 4, Parameters(epsilon=0))
    combinatorial.add_codes(ours.codes)
    fuzzy_td, combinatorial_td = (TdFalcon(network, random.Random(1)) for network in (ours, combinatorial))

    def artlib_step(state, action, reward):
        theirs.predict(coded(state, action, 1.0), skip_channels=[1])
        theirs.partial_fit(coded(state, action, reward), match_tracking="MT~")

    def fuzzy_step(state, action, reward):
        fuzzy_td.choose(state)
        fuzzy_td.learn(state, action, reward, state)

    def full_step(state, action, _):
        combinatorial_td.choose(state)
        combinatorial_td.learn(state, action, None, examples[0][0])

    steps = {"artlib": artlib_step, "tourney, fuzzy": fuzzy_step, "tourney, combinatorial with a TD step": full_step}
    times = {name: [] for name in steps}
    for _ in range(ROUNDS):
        for name, step in steps.items():
            times[name].append(milliseconds(step, examples[-10:]))
    for (name, taken), codes in zip(times.items(), (theirs.n_clusters, len(ours), len(combinatorial)), strict=True):
        median = statistics.median(taken)
        ratio = statistics.median(times["artlib"]) / median
        print(f"{name:40} {median:8.3f} ms ({min(taken):.3f} to {max(taken):.3f})  {ratio:5.0f}x  {codes} codes")


if __name__ == "__main__":
    main()
