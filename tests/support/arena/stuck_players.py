"""Watches the players of a game, and says how much of the time each is stuck."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tourney.arena.engine.players import HALT

STEP, WINDOW = 0.25, 12  # samples, and how many of them make three seconds
COLUMNS = ["x", "y", "z", "alive", "life", "route"]


def watch(table, seconds):
    """The engine's view of every player, a row a sample."""
    players, rows = table.game.world.players[COLUMNS][: len(table.game.participants)], []
    for _ in range(round(seconds / STEP)):
        table.play(STEP)
        rows.append(players.tolist())
    return dict(zip(COLUMNS, np.moveaxis(np.array(rows), 2, 0), strict=True))


def stuck_shares(samples):
    """For each player, the share of its life that begins 3 s of trying to move and ending within 50 units."""
    trying = sliding_window_view((samples["route"] != HALT) & (samples["alive"] > 0), WINDOW + 1, axis=0).all(axis=2)
    x, y, life = (samples[column][WINDOW:] - samples[column][:-WINDOW] for column in ("x", "y", "life"))
    return (trying & (np.hypot(x, y) < 50) & (life == 0)).sum(axis=0) / samples["alive"].sum(axis=0)
