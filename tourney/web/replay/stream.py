"""A stretch of a round as a browser gets it: in pieces, on a clock of its own, and with players as bare numbers."""

import math
import secrets
from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np

from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND, GRAVITY
from tourney.tracks import LONGEST_POSE_GAP, PLAYER_COLUMNS
from tourney.web.map_json import scenery
from tourney.web.replay.round_data import RoundData, Rows

PIECE_SECONDS = 10.0
_MARGIN = 2 * LONGEST_POSE_GAP  # lets a piece tell a death from its own end


@attrs.frozen
class ReplayStream:
    start: float
    length: float
    seats: Sequence[int]  # in the order that the browser numbers them
    looks: Sequence[int]
    blind: bool = False

    def heading(self, recording: RoundData) -> dict[str, Any]:
        return {
            "scenery": scenery(recording.level),
            "looks": list(self.looks),
            "length": self.length,
            "pieceSeconds": PIECE_SECONDS,
            "longestGap": LONGEST_POSE_GAP,
            "pace": GAME_SECONDS_PER_SECOND,
            "gravity": GRAVITY,
        }

    @property
    def pieces(self) -> int:
        return max(1, math.ceil(self.length / PIECE_SECONDS))

    def piece(self, recording: RoundData, number: int) -> dict[str, Any]:
        """Each track as columns."""
        first = self.start + number * PIECE_SECONDS
        last = min(first + PIECE_SECONDS, self.start + self.length)
        piece: dict[str, Any] = {}
        for name, rows in (recording.blind_tracks if self.blind else recording.tracks).items():
            ends = rows["t"] + rows["duration"] if name == "shots" else rows["t"]
            rows = rows[(ends >= first - _MARGIN) & (rows["t"] <= last + _MARGIN)]
            piece[name] = self._columns(rows)
        piece["absences"] = sorted(
            (item, round(max(went, first) - self.start, 3), round(min(back, last + _MARGIN) - self.start, 3))
            for item, went, back in recording.absences
            if went <= last and back >= first
        )
        return piece

    def _columns(self, rows: Rows) -> dict[str, list[Any]]:
        numbers = np.full(256, -1)  # by seat; the last place serves seat -1, which is nobody
        numbers[list(self.seats)] = range(len(self.seats))
        columns = {}
        for name in rows.dtype.names or ():
            column = numbers[rows[name]] if name in PLAYER_COLUMNS else rows[name]
            if column.dtype.kind == "f":
                column = column.astype(float) - (self.start if name == "t" else 0)
                column = column.round(3 if name in ("t", "duration") else 1)
            columns[name] = column
        # Within a tick the file's rows go by the order of joining, which must not show.
        order = np.lexsort(list(columns.values())[::-1])
        return {name: column[order].tolist() for name, column in columns.items()}


def blind_stream(start: float, length: float, target: int, seats: int) -> ReplayStream:
    """The target is player 0. The other numbers and all looks are drawn for this reel alone."""
    rng = secrets.SystemRandom()
    others = rng.sample([seat for seat in range(seats) if seat != target], seats - 1)
    first_look = rng.randrange(1000)  # the stage gives neighbouring looks colours that are far apart
    return ReplayStream(start, length, [target, *others], range(first_look, first_look + seats), blind=True)
