"""The aiming network's inputs: the last strokes of the mouse, where the target should be, and the weapon.

Training and play use this same code, and it takes nothing that the gateway does not tell a bot. `AimFeatures` has no
branch, so that training can run it on arrays, for many players at once.
"""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from judging.fights.match import WeaponKind
from tourney.agent import Vec
from tourney.gamedata.physics import EYE_BELOW_TOP, HALF_HEIGHT, RADIUS, RUN_SPEED

Values = Any  # a number in play, and in training an array with one for each player
STROKE = 0.05  # seconds: one for each of the server's updates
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

    turn: Values
    tilt: Values
    fires: Values = False


# Places in what `situation_of` gives. A mirror changes the sign of all before SIDEWAYS_PARTS.
SIDEWAYS_PARTS, IN_FIGHT, SITUATION_SIZE = 6, 12, 18
# Places in what `describe` gives. A stroke's mean is a weighted sum of the first TERMS of each axis.
TERMS = 6
TURN, TILT = 0, 13  # where each axis starts
LEAD, ASIDE, ABOVE, RANGE = 4, 6, 19, 24
WEAPON, SIZE = slice(37, 43), 44
RECORDER_SIZE = 2  # inputs that say how coarse the recording was. They are 0 in play.
INPUTS = SIZE + RECORDER_SIZE + STYLE_SIZE
_KINDS = [[float(kind == each) for each in WeaponKind][1:] for kind in WeaponKind]
_LOOKS = [[float(look == each) for each in Look] for look in Look]
_FADING, _SLOW_FADING = 1 - math.exp(-STROKE / 0.3), 1 - math.exp(-STROKE / 1.0)


def compressed(features: Values) -> Values:
    """A flick is a thousand times a tremor, and the network has to tell sizes apart at both ends."""
    return np.arcsinh(features)


def miss_after(features: list[float], turn: float, tilt: float, gun: Gun) -> float:
    """How far from the target a shot would pass after this stroke, in half-widths of a body, or of the splash."""
    reach = math.radians(_USUAL_RANGE * math.exp(features[RANGE]))
    aside = (2 * features[ASIDE] + _LEAD_SHARE * features[LEAD] / (2 * STROKE) - turn) * reach
    above = (2 * features[ABOVE] - tilt) * reach
    return math.hypot(aside / (RADIUS + gun.splash / 3), above / (HALF_HEIGHT + gun.splash / 3))


def situation_of(own: Sighting, target: Sighting, look: Look, gun: Gun) -> list[float]:
    """All that does not depend on the mouse. `own` is the player, now."""
    (now, (own_x, own_y, own_z), (own_vx, own_vy, own_vz)), (seen, (x, y, z), (vx, vy, vz)) = own, target
    age = min(now - seen, _LONGEST_GUESS)
    x, y, z = x + vx * age - own_x, y + vy * age - own_y, z + vz * min(age, _LONGEST_CLIMB) - own_z - _EYE
    flat = max(math.hypot(x, y), _NEAREST)
    cos, sin, degrees = x / flat, y / flat, math.degrees(STROKE / flat)
    across, own_across = vy * cos - vx * sin, own_vy * cos - own_vx * sin
    closing, own_closing = -vx * cos - vy * sin, own_vx * cos + own_vy * sin
    rising = (vz - own_vz + (closing + own_closing) * z / flat) * degrees / (1 + (z / flat) ** 2)
    lead = math.degrees(math.atan2(across, gun.shot_speed)) if gun.shot_speed else 0.0
    return [
        math.degrees(math.atan2(y, x)), (across - own_across) * degrees, lead,
        own_across * degrees, across / RUN_SPEED, own_across / RUN_SPEED,
        math.degrees(math.atan2(z, flat)), rising, own_closing / RUN_SPEED, math.log(flat / _USUAL_RANGE),
        gun.interval, gun.shot_speed / 2000, *_LOOKS[look], *_KINDS[gun.kind],
    ]  # fmt: skip


class AimFeatures:
    """Builds the network's inputs, and remembers the last moments for them. `zero` has the shape of `Values`."""

    def __init__(self, zero: Values = 0.0) -> None:
        self._last = self._second = self._third = Stroke(zero, zero, zero)
        self._mean_turn = self._mean_tilt = self._since_moved = zero
        self._crossing = self._rising = self._aside = self._above = zero  # running means
        self._turning = self._tilting = self._long_turning = zero + 1
        self._since_trigger = self.since_pull = self._since_fight = zero + 10

    def note(self, stroke: Stroke, in_fight: Values) -> None:
        (turn, tilt, fires), fired = stroke, self._last.fires
        self._since_trigger = self._since_trigger * (fires == fired) + STROKE
        self.since_pull = self.since_pull * (fires <= fired) + STROKE
        self._since_moved = (self._since_moved + STROKE) * (turn == 0) * (tilt == 0)
        self._since_fight = (self._since_fight + STROKE) * (1 - in_fight)
        self._last, self._second, self._third = stroke, self._last, self._second
        self._mean_turn = self._mean_turn + _FADING * (turn - self._mean_turn)
        self._mean_tilt = self._mean_tilt + _FADING * (tilt - self._mean_tilt)
        self._turning = self._turning + _FADING * (abs(turn) - self._turning)
        self._tilting = self._tilting + _FADING * (abs(tilt) - self._tilting)
        self._long_turning = self._long_turning + _SLOW_FADING * (abs(turn) - self._long_turning)

    def describe(self, situation: Sequence[Values], yaw: Values, pitch: Values, looseness: Values) -> list[Values]:
        """Call it once before each stroke. `looseness` is how far off the aim is, in standard deviations."""
        bearing, crossing, lead, own_crossing, across, own_across = situation[:SIDEWAYS_PARTS]
        elevation, rising, own_closing, log_range, interval, shot_speed = situation[SIDEWAYS_PARTS:IN_FIGHT]
        aside, above = (bearing - yaw + 180) % 360 - 180, elevation - pitch
        (turn, tilt, fires), second, third = self._last, self._second, self._third
        self._crossing = self._crossing + _FADING * (crossing - self._crossing)
        self._rising = self._rising + _FADING * (rising - self._rising)
        self._aside = self._aside + _SLOW_FADING * (_levelling_off(aside, 20) - self._aside)
        self._above = self._above + _SLOW_FADING * (_levelling_off(above, 20) - self._above)
        pull = 2 * STROKE
        return [
            turn, turn - second.turn, aside * pull, crossing, lead * pull, self._crossing,
            aside / 2, self._aside / 2, third.turn, self._mean_turn, own_crossing, across, own_across,
            tilt, tilt - second.tilt, above * pull, rising, -pitch * pull, self._rising,
            above / 2, self._above / 2, third.tilt, self._mean_tilt, own_closing, log_range,
            abs(aside) / 4, 0.5 / (abs(turn) + abs(tilt) + 0.05), self._turning, 2 * self._tilting, self._long_turning,
            _levelling_off(5 * self._since_moved, 10), _levelling_off(self._since_fight, 3),
            2.0 * fires, _levelling_off(3 * self._since_trigger, 10), *situation[IN_FIGHT:],
            (1 - interval) * (interval < 1), -2 / (1 + (self.since_pull / interval) ** 3), shot_speed,
            looseness,
        ]  # fmt: skip


def _levelling_off(value: Values, most: float) -> Values:
    return value / (1 + abs(value) / most)
