"""What a browser may say: one tick's keys and mouse. Anything else is refused."""

import json
from typing import Any

from attrs import frozen

from tourney.gamedata.physics import FULL_TURN

LONGEST_LINE = 1024
HIGHEST_PITCH, LOWEST_PITCH = 18000, -16383
_LATEST_TICK = 1 << 31


class InputRefused(Exception):
    """A client's message is not allowed. The text goes to the client, so it never quotes what the client sent."""


@frozen(kw_only=True)
class Input:
    """The keys and mouse of one tick."""

    tick: int | None = None  # the tick that it is meant for; None is the next
    life: int | None = None  # the life that it is meant for; None is the present one
    seen: float | None = None  # the tick at which the others were drawn; None is the present
    forward: int = 0
    right: int = 0
    yaw: float | None = None  # None keeps the facing
    pitch: float | None = None
    crouch: bool = False
    walk: bool = False
    fire: int = 0  # 1 primary, 2 alternate
    # These are presses: they happen once, and are never repeated for want of an input.
    jump: bool = False
    dodge: int = 0  # 1 forward, 2 right, 3 back, 4 left
    weapon: int = 0
    combo: int = 0


_WHOLE, _REAL, _FLAG = (int,), (int, float), (bool,)
_FIELDS: dict[str, tuple[tuple[type, ...], float, float]] = {
    "tick": (_WHOLE, 0, _LATEST_TICK),
    "life": (_WHOLE, 0, _LATEST_TICK),
    "seen": (_REAL, 0, _LATEST_TICK),
    "forward": (_WHOLE, -1, 1),
    "right": (_WHOLE, -1, 1),
    "yaw": (_REAL, -FULL_TURN, FULL_TURN),
    "pitch": (_REAL, LOWEST_PITCH, HIGHEST_PITCH),
    "crouch": (_FLAG, 0, 1),
    "walk": (_FLAG, 0, 1),
    "fire": (_WHOLE, 0, 2),
    "jump": (_FLAG, 0, 1),
    "dodge": (_WHOLE, 0, 4),
    "weapon": (_WHOLE, 0, 9),
    "combo": (_WHOLE, 0, 4),
}


def read_object(line: bytes) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise InputRefused(f"a message is at most {LONGEST_LINE} bytes long")
    try:
        content = json.loads(line.decode())
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise InputRefused("a message is one JSON object")
    return content


def read_input(line: bytes) -> Input:
    content = read_object(line)
    if content.pop("type", None) != "input":
        raise InputRefused("the only type of message is `input`")
    for name, value in content.items():
        if name not in _FIELDS:
            raise InputRefused(f"an input has no other fields than {', '.join(_FIELDS)}")
        types, low, high = _FIELDS[name]
        if type(value) not in types or not low <= value <= high:  # NaN fails this too
            kind = "a number" if types is _REAL else "a whole number"
            raise InputRefused(
                f"`{name}` is " + ("true or false" if types is _FLAG else f"{kind} from {low} to {high}")
            )
    return Input(**content)
