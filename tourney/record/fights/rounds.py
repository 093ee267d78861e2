"""Turns our own rounds into matches: game seconds into seconds as felt, and Unreal's left-handed axes into right."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from judging.fights.match import Match, Track
from judging.movement.recording import Bools, Floats
from judging.votes import Kind
from tourney.gamedata.physics import FULL_TURN, GAME_SECONDS_PER_SECOND
from tourney.gamedata.weapons import Weapon
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt
from tourney.record.fights.weapon_kinds import weapon_kinds
from tourney.record.round_tracks import read_rounds, tables_of

POSE_COLUMNS = ("t", "x", "y", "z", "yaw", "pitch", "firing", "weapon")
SHOT_COLUMNS = ("t", "x", "y", "z")

_DECIMALS = 3  # an export's
_MUZZLE = 120.0  # a leg of a shot that starts further from the shooter follows a bounce
_WEAPONS = np.array(["", *(weapon.name.lower() for weapon in Weapon), ""], object)


def matches_of_rounds(path: Path, kinds: bool = True) -> Iterator[Match]:
    """Of a tournament file, or of the export to which this `poses.csv` belongs."""
    for each in read_rounds(path, {"poses": POSE_COLUMNS, "shots": SHOT_COLUMNS}, kinds):
        shots, none = each.tracks["shots"], np.empty((0, len(SHOT_COLUMNS)))
        tracks = [
            track_of(player, kind if kinds else None, poses, shots.get((player, kind), none) if shots else None)
            for (player, kind), poses in sorted(each.tracks["poses"].items())
        ]
        yield Match(f"{path}, round {each.number}", tracks)


def match_of_attempt(file: FactReader, attempt: Attempt) -> Match:
    """Of an open file, without kinds or shots. A pose that is not a number is passed over."""
    tables = tables_of(file, attempt, "poses", POSE_COLUMNS).items()
    sound = ((player, poses[np.isfinite(poses).all(axis=1)]) for (player, _), poses in tables)
    return Match(str(file.path), [track_of(player, None, poses) for player, poses in sound if len(poses)])


def track_of(player: str, kind: Kind | None, poses: Floats, shots: Floats | None = None) -> Track:
    """From tables of `POSE_COLUMNS` and `SHOT_COLUMNS`, in the units of `tourney.tracks`."""
    poses = poses.round(_DECIMALS)
    poses = poses[np.unique(poses[:, 0], return_index=True)[1]]
    t, x, y, z, yaw, pitch, firing, weapon = poses.T
    weapons, degrees = _WEAPONS.take(weapon.astype(int), mode="clip"), 360 / FULL_TURN
    return Track(
        player,
        kind,
        t / GAME_SECONDS_PER_SECOND,
        np.column_stack([x, -y, z]),
        -yaw * degrees,
        pitch * degrees,
        firing > 0,
        weapon=weapons,
        weapon_kind=weapon_kinds(weapons),
        shot=None if shots is None else _shots_at(poses, shots.round(_DECIMALS)),
    )


def _shots_at(poses: Floats, shots: Floats) -> Bools:
    rows = np.minimum(np.searchsorted(poses[:, 0], shots[:, 0]), len(poses) - 1)
    fired = np.linalg.norm(poses[rows, 1:4] - shots[:, 1:4], axis=1) < _MUZZLE
    return np.bincount(rows[fired], minlength=len(poses)) > 0
