"""Teaches ice with two synthetic teachers, and measures how the two bots then play in the same games.

python -m benchmarks.studies.ice_teachers
"""

import math
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import stats

from tourney.arena.maps.catalogue import ROTATION, load_map
from tourney.cli import main
from tourney.supervisor.entrants.seats import arrange_seats
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.training_game import TrainingGame
from tourney_bots.ice.tactics import TAUGHT

TEACHERS, GAME_SECONDS = ("bold", "timid"), 180


def teach_and_train(teacher, folder):
    log, model = folder / f"{teacher}.json", folder / f"{teacher}-model.json"
    teach = "ice", "teach", "--teacher", teacher, "--seed", "1", "--out", str(log)
    train = "ice", "train", str(log), "--keep-weapons", "--generations", "50", "--seed", "1", "--out", str(model)
    if main(list(teach)) or main(list(train)):
        sys.exit(1)
    return model


def measure(model, seed):
    """Shares of the time with a target in sight, and the mean distance to it."""
    settings = Settings(bots=(f"ice:judge=false:model={model}", "hunter"), stand_ins=0, natives=2)
    game = TrainingGame(load_map(ROTATION[seed % len(ROTATION)]), arrange_seats(settings, Path()), seed)
    ice, tactics, distances, speeds = game.bot(0), Counter(), [], []
    while game.time < GAME_SECONDS:
        before = ice.world.time
        game.step()
        if ice.world.time > before and ice.tactic is not None:
            tactics[ice.tactic] += 1
            distances.append(math.dist(ice.me.position, ice.target.position))
            speeds.append(math.hypot(*ice.me.velocity))
    shares = {f"{tactic.word}, %": 100 * tactics[tactic] / tactics.total() for tactic in TAUGHT}
    return shares | {"standing still, %": 100 * np.mean(np.array(speeds) < 30), "distance": np.mean(distances)}


def compare():
    with TemporaryDirectory() as folder:
        models = [teach_and_train(teacher, Path(folder)) for teacher in TEACHERS]
        games = [[measure(model, seed) for seed in range(100, 100 + len(ROTATION))] for model in models]
    print(f"\n{'':20}{TEACHERS[0]:>8}{TEACHERS[1]:>8}   difference, 95% interval over {len(games[0])} paired games")
    for figure in games[0][0]:
        one, other = ([game[figure] for game in played] for played in games)
        low, high = stats.ttest_rel(one, other).confidence_interval()
        print(f"{figure:20}{np.mean(one):8.0f}{np.mean(other):8.0f}   {low:+.0f} to {high:+.0f}")


if __name__ == "__main__":
    compare()
