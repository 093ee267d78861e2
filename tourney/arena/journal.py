"""The arena's private channel to the supervisor: what the GameBots ports do not report."""

import base64
import json
from typing import Any

import attrs
import numpy as np
from attrs import Factory, define, frozen
from numpy.typing import NDArray

from tourney.tracks import STORED_TRACKS


@frozen
class Entered:
    """From now on `slot`, in entries and tracks, is this player."""

    slot: int
    id: str
    name: str


@frozen
class Spawn:
    """A player has started a life."""

    slot: int


@frozen
class Restarted:
    """The match was restarted at game time `t`, and scores are back to zero."""

    t: float


@frozen
class Death:
    """A player has died. The players are slots, and `cause` is a damage type's class name."""

    t: float
    victim: int
    killer: int  # -1 is nobody
    cause: str


@frozen
class Tagged:
    """A shot from the judging gun has hit. Alternate fire says human, and primary fire says bot."""

    t: float
    judge: int
    target: int
    alternate: bool


@frozen
class PenaltyOrder:
    """The supervisor's one message to the arena: kill `loser`, and add `points` to the judge's score."""

    loser: int
    judge: int
    points: int


@frozen
class PenaltyApplied:
    """A `PenaltyOrder` has been carried out. It was not `fatal` if the loser was already dead."""

    t: float
    fatal: bool


Entry = Entered | Spawn | Restarted | Death | Tagged | PenaltyApplied
_ENTRIES = {kind.__name__: kind for kind in Entry.__args__}


@define
class Journal:
    """The entries and the rows of tracks since the last journal was taken, and the game time now."""

    time: float = 0.0
    entries: list[Entry] = Factory(list)
    tracks: dict[str, NDArray[Any]] = Factory(dict)

    def to_line(self) -> bytes:
        entries = [(type(entry).__name__, *attrs.astuple(entry)) for entry in self.entries]
        tracks = {name: base64.b64encode(rows.tobytes()).decode() for name, rows in self.tracks.items()}
        return json.dumps([self.time, entries, tracks]).encode() + b"\n"

    @staticmethod
    def from_line(line: bytes) -> "Journal":
        time, entries, tracks = json.loads(line)
        return Journal(
            time,
            [_ENTRIES[kind](*values) for kind, *values in entries],
            {name: np.frombuffer(base64.b64decode(text), STORED_TRACKS[name]) for name, text in tracks.items()},
        )
