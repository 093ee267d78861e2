"""A tournament's settings, from flags and a TOML file."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Rules
from tourney.arena.maps.catalogue import ROTATION
from tourney.errors import InputError
from tourney.files.validation import plain_key, read_toml, structure

MOST_NATIVES = 16
MOST_HUMANS = 16
_LONGEST_CONSENT = 4000
_LISTS = ("bots", "maps", "native_skills", "server_ports")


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
    humans: int = attrs.field(default=0, validator=within(0, MOST_HUMANS))
    stand_ins: int = attrs.field(validator=within(0, 32))
    natives: int | None = attrs.field(default=None, validator=within(0, MOST_NATIVES))
    native_skills: tuple[int, ...] = attrs.field(default=(), validator=within(1, 5))
    server: str | None = None
    ut2004: Path | None = None  # the game's folder, to launch its server from
    server_ports: tuple[int, ...] = attrs.field(default=(), validator=within(1, 65535))  # bot, control and observer
    password: str | None = None
    maps: tuple[str, ...] = attrs.field()  # on an outside server, none is the map that it has loaded
    rules: Rules = Rules.BOTPRIZE2012
    seed: int = attrs.field(factory=lambda: secrets.randbelow(10**9), validator=within(0, 2**63 - 1))
    shuffle_weapons: int | None = None
    speed: float | None = attrs.field(default=None, validator=within(0.1, 50))
    out: Path | None = None
    host: str | None = None  # where the judges' pages are served
    port: int | None = attrs.field(default=None, validator=within(0, 65535))
    consent: str | None = None
    break_seconds: float | None = attrs.field(default=None, validator=within(0, 3600))
    spectator_delay: float | None = attrs.field(default=None, validator=within(0, 600))

    @stand_ins.default
    def _unless_people_play(self) -> int:
        return 0 if self.humans else 4

    @maps.default
    def _our_maps_in_our_arena(self) -> tuple[str, ...]:
        return () if self.outside else ROTATION

    @property
    def outside(self) -> bool:
        return self.server is not None or self.ut2004 is not None

    def for_the_record(self) -> dict[str, Any]:
        paths = {"ut2004": self.ut2004 and str(self.ut2004.resolve())}
        return attrs.asdict(self) | paths | {"password": None}

    def __attrs_post_init__(self) -> None:
        if not self.maps and not self.outside:
            raise ValueError("maps must name at least one map")
        for keys, used, needs in (
            (("host", "port", "consent", "break_seconds"), self.humans, "humans"),
            (("spectator_delay",), self.humans and not self.outside, "humans in our own arena"),
            (("server_ports", "password"), self.outside, "server or ut2004"),
            (("shuffle_weapons",), not self.outside, "our own arena"),
        ):
            if not used and (key := next((key for key in keys if getattr(self, key) not in (None, ())), None)):
                raise ValueError(f"{key.replace('_', '-')} does nothing without {needs}")
        if self.server is not None and self.ut2004 is not None:
            raise ValueError("give server for one that is running or ut2004 to launch one, not both")
        if len(self.server_ports) not in (0, 3):
            raise ValueError("server-ports must be three numbers: the bot, control and observer ports")
        if self.humans and self.speed not in (None, 1):
            raise ValueError(f"people play at speed 1, not {self.speed:g}")
        if self.consent is not None and not 0 < len(self.consent.strip()) <= _LONGEST_CONSENT:
            raise ValueError(f"consent must have 1 to {_LONGEST_CONSENT} characters")
        if len(self.native_skills) > MOST_NATIVES:
            raise ValueError(f"native-skills lists {len(self.native_skills)} natives, and the limit is {MOST_NATIVES}")
        if self.native_skills and self.natives not in (None, len(self.native_skills)):
            raise ValueError(f"natives is {self.natives}, but native-skills lists {len(self.native_skills)}")


def load_settings(file: Path | None, flags: dict[str, Any]) -> tuple[Settings, Path]:
    """Flags that are not None override the file. Also gives the folder to which the bots' paths are relative."""
    given = {key: value for key, value in flags.items() if value is not None}
    if file is None:
        return structure(_with_lists(given), Settings), Path()
    values = {}
    for key, value in _with_lists(read_toml(file)).items():
        if plain_key(key) in values:
            raise InputError(f"{file}: {plain_key(key)} is given twice")
        values[plain_key(key)] = value
    if "native_skills" in given:
        values.pop("natives", None)
    try:
        settings = structure(values | _with_lists(given), Settings)
    except InputError as error:
        raise InputError(f"{file}{' with these flags' if _mentions(error, given) else ''}: {error}") from error
    beside: dict[str, Any] = {key: getattr(settings, key) for key in ("out", "ut2004") if key not in given}
    beside = {key: path and file.parent / path for key, path in beside.items()}
    if "maps" not in given and not settings.outside:
        beside["maps"] = tuple(str(file.parent / Path(m).expanduser()) if is_path(m) else m for m in settings.maps)
    return attrs.evolve(settings, **beside), Path() if "bots" in given else file.parent


def _mentions(error: InputError, flags: dict[str, Any]) -> bool:
    return plain_key(str(error)).startswith(tuple(flags))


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
