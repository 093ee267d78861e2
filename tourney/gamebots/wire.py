"""The protocol's values: how each type is read, liberally, and written, exactly."""

import math
import re
from collections.abc import Callable
from typing import Annotated, Any

Vec = tuple[float, float, float]
Rot = Annotated[tuple[float, float, float], "pitch, yaw, roll"]
Ref = Annotated[str | None, "an id or class, which the wire spells None when there is none"]

ZERO = (0.0, 0.0, 0.0)

_LARGEST = 2**31 - 1  # the game's integers have 32 bits
_UNSAFE = re.compile(r"[^ -z|~]")  # braces, line ends and whatever is not printable ASCII


def read_real(text: str) -> float:
    """As on the real server, what is not a number reads as 0."""
    try:
        value = float(text)
    except ValueError:
        return 0.0
    if -_LARGEST <= value <= _LARGEST:
        return value
    return math.copysign(_LARGEST, value) if math.isfinite(value) else 0.0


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


def write_vector(v: Vec) -> str:
    return f"{v[0]:.2f},{v[1]:.2f},{v[2]:.2f}"


def write_rotation(r: Rot) -> str:
    return f"{round(r[0])},{round(r[1])},{round(r[2])}"


VALUE_TYPES: dict[object, tuple[Callable[[str], Any], Callable[[Any], str]]] = {
    str: (str, write_text),
    int: (read_integer, lambda value: str(int(value))),
    float: (read_real, "{:.2f}".format),
    bool: (read_flag, lambda value: "True" if value else "False"),
    Vec: (read_triple, write_vector),
    Rot: (read_triple, write_rotation),
    Ref: (read_ref, lambda value: write_text(value or "None")),
}
