"""Game seconds a second on one core, in turn with ViZDoom (`pip install vizdoom`), which is given the same core."""

import contextlib
import gc
import random
import tempfile
import time
from pathlib import Path

import attrs
import psutil
import vizdoom

from benchmarks.speed.common import arguments, keep_to_one_core, processor_seconds, show
from tourney.arena.maps.catalogue import ROTATION, load_map
from tourney.arena.warm_up import warm_up
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame

TABLES = {"Duel": ["falcon", "advanced"], "Eight bots": ["hunter", "advanced"] * 4}
DOOM_TICS_A_SECOND, DOOM_TICS_A_STEP = 35, 7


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
    game, rng, watch = vizdoom.DoomGame(), random.Random(seed), Stopwatch()
    game.load_config(str(Path(vizdoom.scenarios_path, "cig.cfg")))
    game.set_doom_map("map01")
    game.add_game_args("-host 1 -deathmatch")  # a host of one player opens no socket
    game.set_mode(vizdoom.Mode.PLAYER)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_window_visible(False)
    game.set_episode_timeout(0)
    game.set_seed(seed)
    game.init()
    try:
        for _ in range(players - 1):
            game.send_game_command("addbot")
        buttons = range(game.get_available_buttons_size())
        actions = [[float(button == pressed) for button in buttons] for pressed in buttons]
        with watch.running():
            start = game.get_episode_time()
            for _ in range(seconds * DOOM_TICS_A_SECOND // DOOM_TICS_A_STEP):
                game.set_action(rng.choice(actions))
                game.advance_action(DOOM_TICS_A_STEP, False)
                if game.is_player_dead():
                    game.respawn_player()
        game.advance_action(1, True)
        assert game.get_server_state().player_count == players
        # Respawning plays tics of its own.
        played = (game.get_episode_time() - start) / DOOM_TICS_A_SECOND
        watch.wall, watch.processor = watch.wall * seconds / played, watch.processor * seconds / played
    finally:
        game.close()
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
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # ViZDoom leaves files where it runs
        main()
