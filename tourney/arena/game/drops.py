"""Notices when a weapon is dropped or taken from the floor, for the track `drops`."""

from typing import Any

import numpy as np

from tourney.arena.engine.players import TICK
from tourney.arena.engine.world import MAX_DROPPED
from tourney.arena.game.state import Game


class DropWatcher:
    """The engine has no event for a drop, so this compares its dropped weapons with those at the last look."""

    def __init__(self, game: Game) -> None:
        self._game, self._items = game, game.world.items[-MAX_DROPPED:]
        self._gone_ticks = self._items["gone_tick"]  # a view, which follows the engine
        self._seen = self._gone_ticks.tobytes()

    def changes(self) -> list[tuple[Any, ...]]:
        """Rows of `tourney.tracks.DROP`, since the last call."""
        before, self._seen = self._seen, self._gone_ticks.tobytes()
        if before == self._seen:
            return []
        rows, now = [], self._game.tick
        for number in np.flatnonzero(np.frombuffer(before, self._gone_ticks.dtype) != self._gone_ticks).tolist():
            weapon, x, y, z, gone = self._items[["weapon", "x", "y", "z", "gone_tick"]][number].item()
            rows.append((min(gone, now) * TICK, number, weapon, x, y, z, max(gone - now, 0) * TICK))
        return rows
