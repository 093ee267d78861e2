"""A tournament's settings, from flags and a TOML file."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Rules
from tourney.arena.maps.catalogue import ROTATION
from tourney.errors import InputError
from tourney.structuring import plain_key, read_toml, structure

MOST_NATIVES = 16
_LISTS = ("bots", "maps", "native_skills")


def within(low: float, high: float) -> Callable[[Any, Any, Any], None]:
    def check(_: Any, field: Any, value: Any) -> None:
        for each in value if isinstance(value, tuple) else (value,):
            if each is not None and not low <= each <= high:
                raise ValueError(f"{field.name.replace('_', '-')} must be from {low} to {high}, not {each}")

    return check


@attrs.frozen(kw_only=True)
class Settings:
    rounds: int = attrs.field(default=6, validator=within(1, 10_000))
    minutes: float = attrs.field(default=10.0, validator=within(0.01, 600))
    bots: tuple[Any, ...] = ("ice", "falcon", "hunter", "advanced")  # each a text such as `hunter:skill=3`, or a table
    stand_ins: int = attrs.field(default=4, validator=within(0, 32))
    natives: int | None = attrs.field(default=None, validator=within(0, MOST_NATIVES))
    native_skills: tuple[int, ...] = attrs.field(default=(), validator=within(1, 5))
    maps: tuple[str, ...] = ROTATION
    rules: Rules = Rules.BOTPRIZE2012
    seed: int = attrs.field(factory=lambda: secrets.randbelow(10**9), validator=within(0, 2**63 - 1))
    shuffle_weapons: int | None = None
    speed: float | None = attrs.field(default=None, validator=within(0.1, 50))
    out: Path | None = None

    def __attrs_post_init__(self) -> None:
        if not self.maps:
            raise ValueError("maps must name at least one map")
        if len(self.native_skills) > MOST_NATIVES:
            raise ValueError(f"native-skills lists {len(self.native_skills)} natives, and the limit is {MOST_NATIVES}")
        if self.native_skills and self.natives not in (None, len(self.native_skills)):
            raise ValueError(f"natives is {self.natives}, but native-skills lists {len(self.native_skills)}")


def load_settings(file: Path | None, flags: dict[str, Any]) -> tuple[Settings, Path]:
    """Flags that are not None override the file. Also gives the folder to which the bots' paths are relative."""
    given = {key: value for key, value in flags.items() if value is not None}
    if file is None:
        return structure(_with_lists(given), Settings), Path()
    written = _with_lists(read_toml(file))
    try:
        from_file = structure(written, Settings)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    values = attrs.asdict(from_file, recurse=False)
    values["maps"] = [str(file.parent / Path(name).expanduser()) if is_path(name) else name for name in from_file.maps]
    values["out"] = from_file.out and str(file.parent / from_file.out)
    if "native_skills" in given:
        values["natives"] = None
    return structure(values | _with_lists(given), Settings), Path() if "bots" in given else file.parent


def is_path(name: str) -> bool:
    return any(mark in name for mark in "./\\")


def _with_lists(values: dict[str, Any]) -> dict[str, Any]:
    """A list may be typed as one text with commas."""
    return {
        key: [part.strip() for part in value.split(",") if part.strip()]
        if plain_key(key) in _LISTS and isinstance(value, str)
        else value
        for key, value in values.items()
    }
