"""The game in ViZDoom (`pip install vizdoom`) that tourney is timed beside. It imports nothing of tourney.

python -m benchmarks.speed.doom PLAYERS SECONDS SEED
"""

import contextlib
import random
import sys
import tempfile
from pathlib import Path

import vizdoom

TICS_A_SECOND, TICS_A_STEP = 35, 7


@contextlib.contextmanager
def doom_game(players, seed):
    """ViZDoom's own bots, and one player for `play`. Nothing is drawn or recorded."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # ViZDoom leaves files where it runs
        game = vizdoom.DoomGame()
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
            yield game
            game.advance_action(1, True)
            assert game.get_server_state().player_count == players
        finally:
            game.close()


def play(game, seconds, seed):
    """Acts at random for that many game seconds, counting those that respawning plays."""
    rng, buttons = random.Random(seed), range(game.get_available_buttons_size())
    actions = [[float(button == pressed) for button in buttons] for pressed in buttons]
    end = game.get_episode_time() + seconds * TICS_A_SECOND
    while game.get_episode_time() < end:
        game.set_action(rng.choice(actions))
        game.advance_action(TICS_A_STEP, False)
        if game.is_player_dead():
            game.respawn_player()


if __name__ == "__main__":
    players, seconds, seed = map(int, sys.argv[1:])
    with doom_game(players, seed) as started:
        play(started, seconds, seed)
