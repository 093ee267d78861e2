"""The inputs and actions of the two networks."""

from enum import IntEnum
from typing import NamedTuple

from tourney.agent import Weapon
from tourney.gamedata.physics import MAX_HEALTH

FARTHEST = 3000.0  # the only scale that gives the paper's worked example
WEAPONS = list(Weapon)


class Behaviour(IntEnum):
    """The actions of the behaviour network."""

    RUN_AROUND = 0
    COLLECT_ITEM = 1
    ESCAPE = 2
    ENGAGE = 3


_ONE_HOT = [[float(one is other) for other in Behaviour] for one in Behaviour]


class Situation(NamedTuple):
    """The state on which the behaviour network decides."""

    health: int
    being_damaged: bool
    opponent_in_sight: bool
    adequate_ammo: bool
    health_nearby: bool
    weapon_nearby: bool
    well_armed: bool
    behaviour: Behaviour

    def inputs(self) -> tuple[float, ...]:
        health = 0.0 if self.health < 0 else 1.0 if self.health > MAX_HEALTH else self.health / MAX_HEALTH
        return (health, *self[1:-1], *_ONE_HOT[self.behaviour])


BEHAVIOUR_INPUTS = len(Situation._fields) - 1 + len(Behaviour)


def distance_input(distance: float) -> tuple[float]:
    return (min(1.0, distance / FARTHEST),)
