"""Takes the judging gun out of a round's tracks. Only those who judge draw it, so it would tell a viewer who is who."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourney.gamedata.weapons import Weapon
from tourney.tracks import LONGEST_POSE_GAP

Rows = NDArray[Any]


def by_life(poses: Rows) -> tuple[Rows, NDArray[np.bool_]]:
    """The poses by player and then time, and which of them begin a life."""
    poses = poses[np.lexsort((poses["t"], poses["player"]))]
    after_a_gap = np.diff(poses["t"], prepend=-np.inf) > LONGEST_POSE_GAP
    return poses, after_a_gap | (np.diff(poses["player"], prepend=-1) != 0)


def without_judging_gun(tracks: dict[str, Rows]) -> dict[str, Rows]:
    """Whoever holds it is shown with the weapon that they held before, not firing. Its bolts are gone."""
    poses, spawns = by_life(tracks["poses"])
    judging = poses["weapon"] == Weapon.LINK_GUN
    poses["firing"][judging] = 0
    poses["weapon"][judging & spawns] = Weapon.ASSAULT_RIFLE
    poses["weapon"] = poses["weapon"][np.maximum.accumulate(np.where(judging & ~spawns, 0, np.arange(len(poses))))]
    return tracks | {"poses": poses, "shots": tracks["shots"][tracks["shots"]["weapon"] != Weapon.LINK_GUN]}
