"""Times ice's neural gas and its NEAT, each beside the plain way of doing the same. It takes a few minutes.

python -m benchmarks.speed.ice
"""

import statistics
import sys
import time
from itertools import product
from pathlib import Path

import neat
import numpy as np

from judging.neural_gas.gas import ALPHA, EPOCHS, RANKS, GasUpdate, train_gas
from tourney.record.known_players import ENCODING, read_library
from tourney.supervisor.entrants.seats import arrange_seats
from tourney.supervisor.settings import Settings
from tourney_bots.ice.lab.evolution import answer_at_once, evolve
from tourney_bots.ice.lab.lesson import Lesson
from tourney_bots.ice.lab.teachers import Script, ScriptedTeacher
from tourney_bots.ice.lab.training import Rows, agreement
from tourney_bots.ice.tactics import Tactic

SAMPLES, ROWS, GENERATIONS, POPULATION = 400, 2000, 100, 150


def timed(work, *arguments, **options):
    """In processor seconds, so that other programs matter less."""
    start = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - start, result


def plain_gas(points):
    """Cottrell's rule in textbook numpy."""
    neurons = np.array(list(product((1 / 6, 1 / 2, 5 / 6), repeat=3)))
    for t in range(EPOCHS):
        ranks = np.linalg.norm(points[:, None] - neurons, axis=2).argsort(axis=1).argsort(axis=1) + 1
        gains = np.exp(-ranks / ALPHA ** ((EPOCHS - t) / EPOCHS)) * (ranks <= RANKS)
        used = gains.any(axis=0)
        neurons[used] = (gains.T @ points)[used] / gains.sum(axis=0)[used, None]
    return neurons


def time_gas():
    points = ENCODING.points([reading for log in read_library(None).logs[:8] for reading in log.readings][:SAMPLES])
    print(f"One gas on {len(points)} samples, median of 15:")
    ways = {update: lambda update=update: train_gas(points, update) for update in GasUpdate}
    times = {}
    for name, train in (ways | {"cottrell in textbook numpy": lambda: plain_gas(points)}).items():
        times[name] = statistics.median(timed(train)[0] for _ in range(15))
        print(f"  {name:28}{times[name] * 1000:6.1f} ms")
    return max(times[update] for update in GasUpdate) < 0.05


def time_neat():
    settings = Settings(rounds=2, minutes=7, bots=("ice:judge=false", "hunter"), stand_ins=0, natives=4, seed=1)
    lesson = Lesson(settings, arrange_seats(settings, Path()), ScriptedTeacher(Script.WATCHFUL, 1))
    lesson.play(lambda _: True)
    rows = Rows.of(lesson.rounds)
    cases = rows.features[:ROWS]
    fitness = agreement(np.isin(rows.tactics[:ROWS], (Tactic.APPROACH, Tactic.OBSERVE)), rows.changes[:ROWS])
    listed = []

    def answer_one_by_one(genome, configuration, columns):
        listed[:] = listed or columns.T.tolist()
        network = neat.nn.FeedForwardNetwork.create(genome, configuration)
        return np.array([[network.activate(case)[0] for case in listed]])

    print(f"{GENERATIONS} generations of {POPULATION} on {len(cases):,} rows from a synthetic teacher:")
    ours, champion = timed(evolve, cases, fitness, 1, GENERATIONS, POPULATION, answer=answer_at_once)
    print(f"  {'batched':28}{ours:6.1f} s", flush=True)
    theirs, same = timed(evolve, cases, fitness, 1, GENERATIONS, POPULATION, answer=answer_one_by_one)
    print(f"  {'through activate()':28}{theirs:6.1f} s")
    print(f"  {theirs / ours:.1f} times as fast, to {'the same' if champion == same else 'another'} champion")
    return theirs / ours >= 15


if __name__ == "__main__":
    sys.exit(0 if all([time_gas(), time_neat()]) else "Missed a target: 50 ms for a gas, or 15 times for NEAT.")
