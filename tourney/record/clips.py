"""The stretches of recorded play that viewers are asked to judge, and the keeping of their votes."""

import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs
import numpy as np

from tourney.errors import WriteError
from tourney.record.amending import amending
from tourney.record.facts import ClipVote
from tourney.record.reader import Attempt, TournamentReader

# The same low bar for everyone. Picking each player's best fights would measure those, and not the player.
_MOVING_SHARE, _FIGHTING_SHARE = 1 / 3, 1 / 10
_MOVING_SPEED = 50


@attrs.frozen
class Clip:
    """`start` and `length` are game seconds of the attempt with this key."""

    attempt: int
    target: str
    start: float
    length: float

    def overlaps(self, other: "Clip") -> bool:
        shared = min(self.start + self.length, other.start + other.length) - max(self.start, other.start)
        return (self.attempt, self.target) == (other.attempt, other.target) and shared > 0.01


def find_clips(file: TournamentReader, length: float) -> list[Clip]:
    """Cuts each scored round of the arena into equal stretches, and keeps those in which a player is in action."""
    clips = []
    for attempt in file.rounds:
        if file.map_text(attempt):
            moving, fighting, played = _activity(file, attempt)
            for number in range(math.floor((played + 0.1) / length)):
                seconds = range(round(number * length), round((number + 1) * length))
                clips += [
                    Clip(attempt.key, player.name, round(number * length, 3), length)
                    for seat, player in enumerate(file.players)
                    if sum((seat, second) in moving for second in seconds) >= _MOVING_SHARE * len(seconds)
                    and sum((seat, second) in fighting for second in seconds) >= _FIGHTING_SHARE * len(seconds)
                ]
    return clips


def _activity(file: TournamentReader, attempt: Attempt) -> tuple[set[tuple[int, int]], set[tuple[int, int]], float]:
    """Each (seat, second) with movement, each with a trigger pulled or a wound taken, and how far the poses go."""
    moving: set[tuple[int, int]] = set()
    fighting: set[tuple[int, int]] = set()
    played = 0.0
    for poses in file.track(attempt, "poses"):
        played = max(played, float(poses["t"].max(initial=0)))
        is_moving = np.hypot(poses["vx"], poses["vy"]) > _MOVING_SPEED
        for found, rows in ((moving, poses[is_moving]), (fighting, poses[poses["firing"] > 0])):
            found.update(zip(rows["player"].tolist(), rows["t"].astype(int).tolist(), strict=True))
    for hits in file.track(attempt, "hits"):
        wounds = hits[hits["attacker"] >= 0]
        fighting.update(zip(wounds["victim"].tolist(), wounds["t"].astype(int).tolist(), strict=True))
    return moving, fighting, played


@contextmanager
def keeping_votes(path: Path) -> Iterator[Callable[[int, ClipVote], None]]:
    """Locks the file, and gives a function that returns once an attempt's vote is on the disk."""
    with amending(path) as db:
        db.execute("PRAGMA journal_mode = WAL")  # so that someone scoring the file never blocks a vote

        def keep(attempt: int, vote: ClipVote) -> None:
            try:
                with db:
                    db.execute("INSERT INTO clip_votes VALUES (?,?,?,?,?,?,?,?)", (attempt, *attrs.astuple(vote)))
            except sqlite3.OperationalError as error:
                raise WriteError(f"cannot write {path}: {error}") from error

        yield keep
