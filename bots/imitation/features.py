"""The aiming network's inputs: the last strokes of the mouse, where the target should be, and the weapon.

Training and play use this same code, and it takes nothing that the gateway does not tell a bot.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from judging.fights.match import WeaponKind
from tourney.agent import Vec
from tourney.gamedata.physics import EYE_BELOW_TOP, HALF_HEIGHT, RADIUS, RUN_SPEED

from .dense_network import Floats

SIGHT_DELAY = 0.125  # people are taken to aim by what they saw this long before
STYLE_SIZE = 4
_EYE = HALF_HEIGHT - EYE_BELOW_TOP
_NEAREST, _USUAL_RANGE, _LEAD_SHARE = 60.0, 700.0, 0.6
_LONGEST_GUESS, _LONGEST_CLIMB = 1.2, 0.15  # seconds for which a target is taken to run on, and to rise or fall


class Look(IntEnum):
    """Why the player looks at the target."""

    FIGHT = 0
    EXPECT = 1  # an opponent, just before or after a fight
    TRAVEL = 2  # the place that is a second ahead on the way


class Sighting(NamedTuple):
    """Where a target was, and how it moved, at an earlier time."""

    time: float
    position: Vec
    velocity: Vec = (0.0, 0.0, 0.0)


class Gun(NamedTuple):
    """What the aim depends on, of the weapon in hand."""

    kind: WeaponKind = WeaponKind.OTHER
    shot_speed: float = 0.0  # 0 hits at once
    interval: float = 1.0
    splash: float = 0.0  # which only the trigger allows for


class Stroke(NamedTuple):
    """How far the mouse moves, and whether the trigger is down."""

    turn: float
    tilt: float
    fires: bool = False


# What `describe` gives, in order. A stroke's mean is a weighted sum of the first TERMS of each axis.
TERMS = 5
TURN, TILT = 0, 11  # where each axis starts. A mirror changes the sign of all before TILT.
LEAD, ASIDE, ABOVE, RANGE = 4, 5, 16, 20
WEAPON, SIZE = slice(33, 39), 40
RECORDER_SIZE = 2  # inputs that say how coarse the recording was. They are 0 in play.
INPUTS = SIZE + RECORDER_SIZE + STYLE_SIZE
_KINDS = [[float(kind == each) for each in WeaponKind][1:] for kind in WeaponKind]
_LOOKS = [[float(look == each) for each in Look] for look in Look]


def squashed(features: Floats) -> Floats:
    """A flick is a thousand times a tremor, and the network has to tell sizes apart at both ends."""
    return np.arcsinh(features)


def miss_after(features: list[float], turn: float, tilt: float, step: float, gun: Gun) -> float:
    """How far from the target a shot would pass after this stroke, in half-widths of a body, or of the splash."""
    reach = math.radians(_USUAL_RANGE * math.exp(features[RANGE]))
    aside = (2 * features[ASIDE] + _LEAD_SHARE * features[LEAD] / (2 * step) - turn) * reach
    above = (2 * features[ABOVE] - tilt) * reach
    return math.hypot(aside / (RADIUS + gun.splash / 3), above / (HALF_HEIGHT + gun.splash / 3))


class AimFeatures:
    """Remembers a player's last strokes, and builds the network's inputs from them."""

    def __init__(self, step: float) -> None:
        self._step = step
        self._fading, self._slow_fading = 1 - math.exp(-step / 0.3), 1 - math.exp(-step / 1.0)
        self._last = self._second = self._third = Stroke(0.0, 0.0)
        self._mean_turn = self._mean_tilt = 0.0
        self._turning = self._tilting = self._long_turning = step * 20
        self._since_moved = 0.0
        self._since_trigger = self.since_pull = self._since_fight = 10.0

    def note(self, stroke: Stroke, look: Look) -> None:
        (turn, tilt, fires), step, fading = stroke, self._step, self._fading
        changed = fires != self._last.fires
        self._since_trigger = step if changed else self._since_trigger + step
        self.since_pull = step if changed and fires else self.since_pull + step
        self._since_moved = 0.0 if turn or tilt else self._since_moved + step
        self._since_fight = self._since_fight + step if look else 0.0
        self._last, self._second, self._third = stroke, self._last, self._second
        self._mean_turn += fading * (turn - self._mean_turn)
        self._mean_tilt += fading * (tilt - self._mean_tilt)
        self._turning += fading * (abs(turn) - self._turning)
        self._tilting += fading * (abs(tilt) - self._tilting)
        self._long_turning += self._slow_fading * (abs(turn) - self._long_turning)

    def describe(
        self, own: Sighting, yaw: float, pitch: float, target: Sighting, look: Look, gun: Gun, looseness: float
    ) -> list[float]:
        """`own` is the player, now. `looseness` is how far off the aim is about this time, in standard deviations."""
        (now, (own_x, own_y, own_z), (own_vx, own_vy, own_vz)), (seen, (x, y, z), (vx, vy, vz)) = own, target
        age, step = min(now - seen, _LONGEST_GUESS), self._step
        x, y, z = x + vx * age - own_x, y + vy * age - own_y, z + vz * min(age, _LONGEST_CLIMB) - own_z - _EYE
        flat = max(math.hypot(x, y), _NEAREST)
        cos, sin, degrees = x / flat, y / flat, math.degrees(step / flat)
        aside = (math.degrees(math.atan2(y, x)) - yaw + 180) % 360 - 180
        above = math.degrees(math.atan2(z, flat)) - pitch
        across, own_across = vy * cos - vx * sin, own_vy * cos - own_vx * sin
        closing, own_closing = -vx * cos - vy * sin, own_vx * cos + own_vy * sin
        rising = (vz - own_vz + (closing + own_closing) * z / flat) * degrees / (1 + (z / flat) ** 2)
        lead = math.degrees(math.atan2(across, gun.shot_speed)) if gun.shot_speed else 0.0
        (turn, tilt, fires), second, third = self._last, self._second, self._third
        pull = 2 * step
        return [
            turn, turn - second.turn, aside * pull, (across - own_across) * degrees, lead * pull,
            aside / 2, third.turn, self._mean_turn, own_across * degrees, across / RUN_SPEED, own_across / RUN_SPEED,
            tilt, tilt - second.tilt, above * pull, rising, -pitch * pull,
            above / 2, third.tilt, self._mean_tilt, own_closing / RUN_SPEED, math.log(flat / _USUAL_RANGE),
            abs(aside) / 4, math.log(abs(turn) + abs(tilt) + 0.05), self._turning, 2 * self._tilting,
            self._long_turning, min(5 * self._since_moved, 10), min(self._since_fight, 3), *_LOOKS[look],
            2.0 * fires, min(3 * self._since_trigger, 10),
            *_KINDS[gun.kind], 1 - min(gun.interval, 1), min(self.since_pull / gun.interval, 2) - 2,
            gun.shot_speed / 2000,
            looseness,
        ]  # fmt: skip
