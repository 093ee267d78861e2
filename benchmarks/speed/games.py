"""Game seconds a second on one core, in turn with ViZDoom (`pip install vizdoom`), which is given the same core."""

import contextlib
import gc
import time

import attrs
import psutil

from benchmarks.speed import doom
from benchmarks.speed.common import arguments, keep_to_one_core, processor_seconds, show
from tourney.arena.maps.catalogue import ROTATION, load_map
from tourney.arena.warm_up import warm_up
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame

TABLES = {"Duel": ["falcon", "advanced"], "Eight bots": ["hunter", "advanced"] * 4}


class Stopwatch:
    """Wall and processor time, the latter with that of child processes."""

    def __init__(self):
        self.wall = self.processor = 0.0

    @contextlib.contextmanager
    def running(self):
        children = psutil.Process().children()
        wall, processor = time.perf_counter(), time.process_time() + processor_seconds(*children)
        yield
        self.wall += time.perf_counter() - wall
        self.processor += time.process_time() + processor_seconds(*children) - processor


def play_tourney(names, seconds, seed):
    """An equal share of the time on each of the six large maps."""
    seats, watch = [attrs.evolve(bot_seat(name), name=f"{name}{n}") for n, name in enumerate(names)], Stopwatch()
    for name in ROTATION:
        game = TrainingGame(load_map(name), seats, seed)
        with watch.running():
            while game.time < seconds / len(ROTATION):
                game.step()
    return watch


def play_doom(players, seconds, seed):
    watch = Stopwatch()
    with doom.doom_game(players, seed) as game, watch.running():
        doom.play(game, seconds, seed)
    return watch


def main():
    parser = arguments(__doc__, repeats=5)
    parser.add_argument("--seconds", type=int, default=1800, help="of play in a duel; eight bots play a third of it")
    options = parser.parse_args()
    keep_to_one_core()
    warm_up(print)
    gc.freeze()  # as `tourney run` does
    for table, names in TABLES.items():
        seconds = options.seconds if len(names) == 2 else options.seconds // 3
        pairs = [
            (play_tourney(names, seconds, seed), play_doom(len(names), seconds, seed))
            for seed in range(1, options.repeats + 1)
        ]
        for clock in ("wall", "processor"):
            ours, theirs = ([seconds / getattr(watch, clock) for watch in side] for side in zip(*pairs, strict=True))
            show(f"{table}, tourney, by {clock} time", ours, "game seconds a second")
            show(f"{table}, ViZDoom, by {clock} time", theirs, "game seconds a second")
            show(f"{table}, ratio, by {clock} time", [a / b for a, b in zip(ours, theirs, strict=True)], "times", 2)


if __name__ == "__main__":
    main()
