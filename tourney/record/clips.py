"""Finds the stretches of recorded play that viewers are asked to judge, and saves their votes."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import attrs
import numpy as np

from tourney.record.appending import appending, insertion
from tourney.record.facts import Attempt, ClipVote
from tourney.record.hide_judging_gun import Rows, by_life, without_judging_gun
from tourney.record.reader import TournamentReader
from tourney.tracks import LONGEST_POSE_GAP, TRACKS

# The same low bar for everyone. Picking each player's best fights would measure those, and not the player.
_MOVING_SHARE, _FIGHTING_SHARE = 1 / 3, 1 / 10
_MOVING_SPEED = 50
_LONGEST_DEATH = 2.0  # everyone respawns after a second
_LONGEST_WITHOUT_TURNING = 4.0
_PLAYED_THROUGH = ("blocked", "lagging", "breakpoint")  # the faults that stop nobody
_MARGIN = 0.5  # seconds on each side of a break, since a browser gets a little more than its clip


@attrs.frozen(cache_hash=True)
class Clip:
    """A stretch of one player's play. `start` and `length` are game seconds of the attempt with this key.

    `tournament` is the id of its file.
    """

    attempt: int
    target: str
    start: float
    length: float
    tournament: str = ""

    def overlaps(self, other: "Clip") -> bool:
        shared = min(self.start + self.length, other.start + other.length) - max(self.start, other.start)
        same = (self.tournament, self.attempt, self.target) == (other.tournament, other.attempt, other.target)
        return same and shared > 0.01


def find_clips(file: TournamentReader, length: float) -> list[Clip]:
    """Cuts each player's unbroken play in the arena into equal stretches, and keeps those with action.

    It goes by what a viewer is shown. If tags counted as action, a clip with no fighting would be a judge's.
    """
    return [clip for attempt in file.rounds if file.map_text(attempt) for clip in _clips_in(file, attempt, length)]


def _clips_in(file: TournamentReader, attempt: Attempt, length: float) -> list[Clip]:
    tracks = {name: np.concatenate([np.empty(0, row), *file.track(attempt, name)]) for name, row in TRACKS.items()}
    if file.rules.judging:
        tracks = without_judging_gun(tracks)
    poses, hits = by_life(tracks["poses"])[0], tracks["hits"][tracks["hits"]["attacker"] >= 0]
    played, clips = float(poses["t"].max(initial=0)), []
    penalties, absences = file.penalties(attempt), file.absences(attempt)
    # Where a fault is all that the file has, the poses must tell when it was.
    stopped = {fault.player for fault in file.faults(attempt) if fault.kind not in _PLAYED_THROUGH}
    stopped -= {absence.player for absence in absences}
    for seat, name in enumerate(player.name for player in file.players):
        own = poses[poses["player"] == seat]
        moving = _seconds(own[np.hypot(own["vx"], own["vy"]) > _MOVING_SPEED])
        fighting = _seconds(own[own["firing"] > 0]) | _seconds(hits[hits["victim"] == seat])
        # Under `cec2011` a verdict kills, which shows that one of the two holds the judging gun.
        breaks = [(each.t, each.t) for each in penalties if each.fatal and name in (each.judge, each.target)]
        # Only people are away and only bots crash, so a clip of either would give the answer away.
        breaks += [(each.start, each.until(played)) for each in absences if each.player == name]
        breaks += _gaps(own["t"], _LONGEST_DEATH, played) + (_idle_times(own, played) if name in stopped else [])
        for start in _starts(breaks, length, played):
            seconds = range(round(start), round(start + length))
            moves, fights = (len(found.intersection(seconds)) for found in (moving, fighting))
            if moves >= _MOVING_SHARE * len(seconds) and fights >= _FIGHTING_SHARE * len(seconds):
                clips.append(Clip(attempt.key, name, start, length, file.id))
    return sorted(clips, key=lambda clip: clip.start)


def _seconds(rows: Rows) -> set[int]:
    return set(rows["t"].astype(int).tolist())


def _idle_times(poses: Rows, played: float) -> list[tuple[float, float]]:
    """When the player did not turn for long. A character that nobody controls may be pushed about, but never turns."""
    turns = (np.diff(poses["yaw"]) != 0) & (np.diff(poses["t"]) <= LONGEST_POSE_GAP)
    return _gaps(poses["t"][1:][turns], _LONGEST_WITHOUT_TURNING, played)


def _gaps(times: Rows, longest: float, played: float) -> list[tuple[float, float]]:
    return [(went, back) for went, back in pairwise([0.0, *times.tolist(), played]) if back - went > longest]


def _starts(breaks: list[tuple[float, float]], length: float, played: float) -> Iterator[float]:
    start = 0.0
    for went, back in sorted([*((went - _MARGIN, back + _MARGIN) for went, back in breaks), (played + 0.1, math.inf)]):
        while start + length <= went:
            yield round(start, 3)
            start += length
        start = max(start, back)


@contextmanager
def saving_clip_votes(path: Path) -> Iterator[Callable[[int, ClipVote], None]]:
    """Locks the file, and gives a function that returns once an attempt's vote is on the disk."""
    with appending(path) as file:
        yield lambda attempt, vote: file.save_now(insertion("clip_votes", [(attempt, *attrs.astuple(vote))]))
