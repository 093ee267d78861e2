"""The protocol's value types. Reading accepts any spelling that a peer may use; writing uses the game's own."""

import math
import re
from collections.abc import Callable
from typing import Annotated, Any

Vec = tuple[float, float, float]
Rot = Annotated[tuple[float, float, float], "pitch, yaw, roll"]
Ref = Annotated[str | None, "an id or class, which the wire spells None when there is none"]
OptionalRef = Annotated[str | None, "an id or class that we leave out, and others may spell None, when there is none"]

ZERO = (0.0, 0.0, 0.0)

_LARGEST = 2**31 - 1  # the game's integers have 32 bits
_UNSAFE = re.compile(r"[^ -z|~]")  # braces, line ends and whatever is not printable ASCII


def _in_range(value: float) -> float:
    """The wire has no way to spell NaN or infinity."""
    if -_LARGEST <= value <= _LARGEST:
        return value
    return math.copysign(_LARGEST, value) if math.isfinite(value) else 0.0


def read_real(text: str) -> float:
    """As on the real server, what is not a number reads as 0."""
    try:
        value = float(text)
    except ValueError:
        return 0.0
    return value if -_LARGEST <= value <= _LARGEST else _in_range(value)


def read_integer(text: str) -> int:
    return int(read_real(text))


def read_flag(text: str) -> bool:
    return text == "True" or (text != "False" and (text.strip().lower() == "true" or read_real(text) != 0))


def read_triple(text: str) -> Vec:
    parts = text.split(",")
    if len(parts) != 3:
        parts = [*text.replace(",", " ").split(), "", "", ""]
    return read_real(parts[0]), read_real(parts[1]), read_real(parts[2])


def read_ref(text: str) -> str | None:
    return None if text in ("None", "") else text


def write_text(text: str) -> str:
    """The protocol has no escapes, so whatever could end a value or a line becomes an underscore."""
    return _UNSAFE.sub("_", text)


def write_real(value: float) -> str:
    return f"{_in_range(value):.2f}"


def write_integer(value: float) -> str:
    return str(int(_in_range(value)))


def write_vector(v: Vec) -> str:
    if abs(v[0]) + abs(v[1]) + abs(v[2]) <= _LARGEST:  # the usual case, and the quickest
        return f"{v[0]:.2f},{v[1]:.2f},{v[2]:.2f}"
    return ",".join(map(write_real, v))


def write_rotation(r: Rot) -> str:
    return f"{round(_in_range(r[0]))},{round(_in_range(r[1]))},{round(_in_range(r[2]))}"


VALUE_TYPES: dict[object, tuple[Callable[[str], Any], Callable[[Any], str]]] = {
    str: (str, write_text),
    int: (read_integer, write_integer),
    float: (read_real, write_real),
    bool: (read_flag, lambda value: "True" if value else "False"),
    Vec: (read_triple, write_vector),
    Rot: (read_triple, write_rotation),
    Ref: (read_ref, lambda value: write_text(value or "None")),
    OptionalRef: (read_ref, write_text),
}
