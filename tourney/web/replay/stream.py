"""A stretch of a round as a browser gets it: in chunks, on a clock of its own, and with players as bare numbers."""

import math
import secrets
from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np

from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND, GRAVITY
from tourney.tracks import LONGEST_POSE_GAP, PLAYER_COLUMNS
from tourney.web.map_json import map_json
from tourney.web.replay.lift_trips import calls_during
from tourney.web.replay.round_data import RoundData, Rows

CHUNK_SECONDS = 10.0
_MARGIN = 2 * LONGEST_POSE_GAP  # lets a chunk tell a death from its own end


@attrs.frozen
class ReplayStream:
    """Which stretch of a round to send, and how to number and colour its players. `blind` hides the judging gun."""

    start: float
    length: float
    seats: Sequence[int]  # in the order that the browser numbers them
    looks: Sequence[int]  # in the same order; each decides a character's model and colours
    blind: bool = False

    def info(self, recording: RoundData) -> dict[str, Any]:
        """What the browser needs before the first chunk."""
        return {
            "scenery": map_json(recording.level),
            "looks": list(self.looks),
            "length": self.length,
            "pieceSeconds": CHUNK_SECONDS,
            "longestGap": LONGEST_POSE_GAP,
            "pace": GAME_SECONDS_PER_SECOND,
            "gravity": GRAVITY,
            "liftCalls": [
                calls_during(lift, recording.tracks["poses"], self.start, self.length) for lift in recording.level.lifts
            ],
        }

    @property
    def chunk_count(self) -> int:
        return max(1, math.ceil(self.length / CHUNK_SECONDS))

    def chunk(self, recording: RoundData, number: int) -> dict[str, Any]:
        """Each track as columns."""
        first = self.start + number * CHUNK_SECONDS
        last = min(first + CHUNK_SECONDS, self.start + self.length)
        chunk: dict[str, Any] = {}
        for name, rows in (recording.blind_tracks if self.blind else recording.tracks).items():
            ends = rows["t"] + rows["duration"] if name in ("shots", "drops") else rows["t"]
            rows = rows[(ends >= first - _MARGIN) & (rows["t"] <= last + _MARGIN)]
            chunk[name] = self._columns(rows)
        chunk["absences"] = sorted(
            (item, round(max(went, first) - self.start, 3), round(min(back, last + _MARGIN) - self.start, 3))
            for item, went, back in recording.absences
            if went <= last and back >= first
        )
        return chunk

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


def whole_round(recording: RoundData, seats: int) -> ReplayStream:
    """Players go by their seats, and look as they did to the judges."""
    looks = [recording.looks.get(seat, seat) for seat in range(seats)]
    return ReplayStream(0.0, recording.length, range(seats), looks)


def blind_stream(start: float, length: float, target: int, seats: int) -> ReplayStream:
    """The target is player 0. The other numbers and all looks are drawn for this stream alone."""
    rng = secrets.SystemRandom()
    others = rng.sample([seat for seat in range(seats) if seat != target], seats - 1)
    first_look = rng.randrange(1000)  # the renderer gives neighbouring looks colours that are far apart
    return ReplayStream(start, length, [target, *others], range(first_look, first_look + seats), blind=True)
