"""Draws a game from above, for `render_mode="rgb_array"`."""

import numpy as np

from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.players import NOBODY
from tourney.arena.maps.model import Map
from tourney.env.compiled.state import EnvGame
from tourney.gamedata.geometry import ahead
from tourney.report.floor_plan import floor_plan

_PIXELS = 512
_ROCK, _LOWEST, _HIGHEST = 24, 90, 190  # greys
_ITEM, _PROJECTILE, _LEARNER, _OPPONENT = (0, 158, 115), (240, 228, 66), (0, 114, 255), (230, 75, 0)


class PlanView:
    """A square picture of one map, on which higher floors are lighter."""

    def __init__(self, level: Map) -> None:
        self._grid, heights = floor_plan(level, _PIXELS - 1)
        low, high = np.nanmin(heights), np.nanmax(heights)
        greys = np.nan_to_num(_LOWEST + (_HIGHEST - _LOWEST) * (heights - low) / max(high - low, 1.0), nan=_ROCK)
        self._floors = np.full((_PIXELS, _PIXELS, 3), _ROCK, np.uint8)
        self._floors[: self._grid.rows, : self._grid.columns] = greys[..., None]

    def draw(self, game: EnvGame) -> Array:
        picture, world = self._floors.copy(), game.world
        tick = world.game[0]["tick"]
        for item in world.items[(world.items["back_tick"] <= tick) & (tick < world.items["gone_tick"])]:
            self._dot(picture, item["x"], item["y"], 2, _ITEM)
        for shot in world.projectiles[world.projectiles["live"]]:
            self._dot(picture, shot["x"], shot["y"], 2, _PROJECTILE)
        for player, seat in zip(world.players, game.seats, strict=False):
            if player["alive"]:
                self._player(picture, player, _OPPONENT if seat["learner"] == NOBODY else _LEARNER)
        return picture

    def _player(self, picture: Array, player: Record, colour: tuple[int, int, int]) -> None:
        """A disc, with a line the way that it faces."""
        for pixels in range(16):
            x, y, _ = ahead((player["x"], player["y"], 0.0), player["yaw"], pixels * self._grid.step)
            self._dot(picture, x, y, 1 if pixels else 6, colour)

    def _dot(self, picture: Array, x: float, y: float, radius: int, colour: tuple[int, int, int]) -> None:
        (row,), (column,) = self._grid.square_of(np.array([[x, y]]))
        rows, columns = np.mgrid[row - radius : row + radius + 1, column - radius : column + radius + 1]
        inside = np.hypot(rows - row, columns - column) <= radius
        inside &= (np.minimum(rows, columns) >= 0) & (np.maximum(rows, columns) < _PIXELS)
        picture[rows[inside], columns[inside]] = colour
