"""An action: the keys, mouse, trigger, weapon and combo of one step, as nine whole numbers. All zeros does nothing."""

import math
from typing import Any

from tourney.gamedata.geometry import UNITS_PER_DEGREE, UNITS_PER_RADIAN
from tourney.gamedata.physics import FULL_TURN
from tourney.gamedata.weapons import WEAPON_NAMES


def _both_ways(*degrees: float) -> tuple[float, ...]:
    return 0, *(sign * angle for angle in degrees for sign in (1, -1))


# The choices for each of an action's numbers. `turn` and `look` are degrees to the right and up.
ACTION_CHOICES: dict[str, tuple[Any, ...]] = {
    "forward": ("none", "forward", "back"),
    "strafe": ("none", "right", "left"),
    "leap": ("none", "jump", "double-jump", "dodge", "dodge-jump"),
    "stance": ("run", "walk", "crouch"),
    "turn": _both_ways(0.5, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 25, 32, 40, 50, 65, 80),
    "look": _both_ways(0.5, 1, 2, 3, 4, 6, 8, 11, 15, 25),
    "trigger": ("none", "primary", "alternate"),
    "weapon": ("keep", *WEAPON_NAMES.values()),
    "combo": ("none", "speed", "berserk", "defensive", "invisible"),
}
ACTION_SIZES = tuple(map(len, ACTION_CHOICES.values()))
FORWARD, STRAFE, LEAP, STANCE, TURN, LOOK, TRIGGER, WEAPON, COMBO = range(len(ACTION_CHOICES))
NO_LEAP, JUMP, DOUBLE_JUMP, DODGE, DODGE_JUMP = range(ACTION_SIZES[LEAP])
RUN, WALK, CROUCH = range(ACTION_SIZES[STANCE])

STEEPEST_LOOK = 16000
_TURNS, _LOOKS = (tuple(round(d * UNITS_PER_DEGREE) for d in ACTION_CHOICES[name]) for name in ("turn", "look"))
_KEYS = (0.0, 1.0, -1.0)
_FAR = 5000.0  # farther than anybody runs in a step


def keys_held(action: Any) -> tuple[float, float]:
    """Ahead, and to the right."""
    return _KEYS[action[FORWARD]], _KEYS[action[STRAFE]]


def move_mouse(me: Any, action: Any) -> int:
    """Gives the yaw to turn to, and sets `me.pitch`, which SLF reports too coarsely to aim by."""
    me.pitch = max(-STEEPEST_LOOK, min(STEEPEST_LOOK, me.pitch + _LOOKS[action[LOOK]]))
    return (me.yaw + _TURNS[action[TURN]] - 1) % FULL_TURN + 1  # a rotation of all zeros would read as absent


def run_target(me: Any, action: Any, yaw: int) -> tuple[float, float]:
    """The protocol has no keys, so a key is a MOVE to a far point, in the direction that it has after the turn."""
    ahead, right = keys_held(action)
    angle = yaw / UNITS_PER_RADIAN + math.atan2(right, ahead)
    return float(round(me.x + _FAR * math.cos(angle))), float(round(me.y + _FAR * math.sin(angle)))
