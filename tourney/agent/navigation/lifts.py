"""When a player must wait for a lift, or on one."""

import math
from collections.abc import Mapping

from tourney.agent.navigation.graph import Gait, Link
from tourney.gamebots.values import Vec
from tourney.gamedata.geometry import flat_distance
from tourney.gamedata.physics import GRAVITY, SAFE_LANDING_SPEED, STEP_HEIGHT

ABOARD = 60.0  # from a lift's middle
HOPS_OFF = 150.0  # over its exit, at the most
_BESIDE = 450.0  # nearer than this, a batch reports a lift that is on the player's level
_SAFE_DROP = SAFE_LANDING_SPEED**2 / (2 * GRAVITY)
_COMES_WITHIN = 3.0  # seconds. The arena's lifts come up for a player who waits, and the real game's do not


def is_ride(link: Link) -> bool:
    return link.gait is Gait.LIFT and link.start.lift


def must_stay_aboard(link: Link, here: Vec) -> bool:
    return is_ride(link) and not -STEP_HEIGHT < here[2] - link.end.position[2] < HOPS_OFF


def place_to_wait(link: Link, here: Vec, heights: Mapping[str, float], waited: float) -> Vec | None:
    """Where a player on this link should stand for now, if anywhere. `heights` has the lifts of the last batch."""
    if must_stay_aboard(link, here):
        return link.start.position
    if not link.end.lift or flat_distance(here, link.end.position) > _BESIDE:
        return None
    lowest = link.end.position[2]
    if here[2] - lowest < 2 * STEP_HEIGHT:
        waits = heights.get(link.end.id, math.inf) > max(here[2], lowest) + STEP_HEIGHT
    else:
        waits = here[2] - heights.get(link.end.id, lowest) > _SAFE_DROP and waited < _COMES_WITHIN
    return (link.start.position if link.start.id else here) if waits else None
