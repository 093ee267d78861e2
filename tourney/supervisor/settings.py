"""A tournament's settings: each one's name, type, default, limits and help text, and how they are loaded.

A field of `Settings` is both a key of the TOML file and a flag of `tourney run`. Bots' processes import this module, so
it does not import cyclopts: `tourney.cli.shared.options` makes the flags from the fields.
"""

# ruff: noqa: RUF009  (`setting` makes an attrs field, not a shared default)

import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Rules
from tourney.addresses import HOSTING_FLAGS, Hosting
from tourney.arena.maps.catalogue import ROTATION
from tourney.errors import InputError
from tourney.files.validation import plain_key, read_toml, structure

MOST_NATIVES = 16
MOST_HUMANS = 16
MOST_MINUTES = 600
MAX_SEED = 2**63 - 1
DAMAGE_LIMITS = (0.1, 10)
DEFAULT_ROUNDS = 6
# Defaults for settings that are None or empty until set, and that a tournament file stores that way.
DEFAULT_NATIVES = 2
DEFAULT_NATIVE_SKILLS = (3, 5, 1, 4, 2)
DEFAULT_SERVER_PORTS = (3000, 3001, 3002)
DEFAULT_BREAK_SECONDS = 60.0
DEFAULT_SPECTATOR_DELAY = 30.0
# Headings in the help.
PEOPLE_GROUP, SERVER_GROUP = "When people play", "A UT2004 server"

_DEFAULT_STAND_INS = 4
_LONGEST_CONSENT = 4000
_FOLDERS = ("ut2004", "user_logs")
_CERTIFICATE = ("certificate", "certificate_key")
_LISTS = ("bots", "maps", "native_skills", "server_ports")


def within(low: float, high: float) -> Callable[[Any, Any, Any], None]:
    """An attrs validator for a number, or for each number of a tuple. None passes."""

    def check(_: Any, field: Any, value: Any) -> None:
        for each in value if isinstance(value, tuple) else (value,):
            if each is not None and not low <= each <= high:
                raise ValueError(f"{field.name.replace('_', '-')} must be from {low} to {high}, not {each}")

    return check


def setting(
    default: Any, help: str, limits: tuple[float, float] | None = None, *, shown: str = "", group: str = ""
) -> Any:
    """An attrs field that can become a flag. `shown`, if given, is the default as the help prints it."""
    metadata = {"help": help, "shown": shown, "group": group}
    return attrs.field(default=default, validator=within(*limits) if limits else None, metadata=metadata)


def random_seed() -> int:
    return secrets.randbelow(10**9)


def with_commas(values: tuple[Any, ...]) -> str:
    return ",".join(map(str, values))


@attrs.frozen(kw_only=True)
class Settings(Hosting):
    """All that an organiser can choose about a tournament. Making one checks each value, and that they fit together."""

    rounds: int = setting(DEFAULT_ROUNDS, "How many rounds to play.", (1, 10_000))
    minutes: float = setting(10.0, "A round's length in real minutes, as a person would play it.", (0.01, MOST_MINUTES))
    bots: tuple[Any, ...] = setting(  # in a file, each may also be a table
        ("ice", "falcon", "hunter", "advanced"),
        "The bots that compete: names, Python files, folders of them, or `reserved` for one that you start by hand. "
        "Put commas between them and options after colons: hunter:skill=3,./mine.py.",
    )
    humans: int = setting(0, "How many people play and judge. They join from a browser.", (0, MOST_HUMANS))
    stand_ins: int = setting(
        attrs.Factory(lambda self: 0 if self.humans else _DEFAULT_STAND_INS, takes_self=True),
        "How many synthetic stand-ins join: scripts that play and vote in place of people.",
        (0, 32),
        shown=f"{_DEFAULT_STAND_INS}, or 0 when people play",
    )
    natives: int | None = setting(
        None, "How many of the game's own bots join.", (0, MOST_NATIVES), shown=str(DEFAULT_NATIVES)
    )
    native_skills: tuple[int, ...] = setting(
        (),
        "The skill of each of the game's own bots, 1 to 5, with commas between.",
        (1, 5),
        shown=f"{with_commas(DEFAULT_NATIVE_SKILLS)} in turn",
    )
    server: str | None = setting(
        None, "The host on which a UT2004 server with the GameBots2004 mod is running.", group=SERVER_GROUP
    )
    ut2004: Path | None = setting(None, "The game's folder, to launch the server from.", group=SERVER_GROUP)
    server_ports: tuple[int, ...] = setting(
        (),
        "The server's bot, control and observer ports, with commas between.",
        (1, 65535),
        shown=with_commas(DEFAULT_SERVER_PORTS),
        group=SERVER_GROUP,
    )
    password: str | None = setting(None, "The server's password.", group=SERVER_GROUP)
    botprize_mod: bool = setting(  # also set once the mod is found, so that the tournament file says so
        False,
        "Insist on the BotPrize mod, and wait if it is between matches. tourney also finds the mod by itself.",
        group=SERVER_GROUP,
    )
    user_logs: Path | None = setting(
        None,
        "The folder in which the BotPrize mod writes its vote log, as this machine sees it.",
        shown="UserLogs, if the server is on this machine",
        group=SERVER_GROUP,
    )
    maps: tuple[str, ...] = setting(  # on a UT2004 server, none means the map that it has loaded
        attrs.Factory(lambda self: () if self.on_ut2004 else ROTATION, takes_self=True),
        "Map names or files, with commas between, played in turn.",
        shown=f"in the arena, {', '.join(ROTATION)}",
    )
    rules: Rules = setting(
        Rules.BOTPRIZE2012,
        "botprize2012: players vote human or bot by shooting one another with a harmless gun. cec2011: a right vote "
        "kills its target, and a wrong one the voter. deathmatch: nobody votes.",
    )
    damage: float | None = setting(  # None on a UT2004 server, where it is not ours to set or to know
        attrs.Factory(lambda self: None if self.on_ut2004 else self.rules.damage, takes_self=True),
        "Multiply all damage by this. With less, fights last longer.",
        DAMAGE_LIMITS,
        shown=f"{Rules.BOTPRIZE2012.damage:g}, or {Rules.DEATHMATCH.damage:g} under deathmatch",
    )
    seed: int = setting(
        attrs.Factory(random_seed), "At full speed, one seed gives one result.", (0, MAX_SEED), shown="random"
    )
    shuffle_weapons: int | None = setting(None, "Shuffle the weapons' damage with this seed.")
    speed: float | None = setting(
        None, "Play over TCP at this many times real time.", (0.1, 50), shown="full speed, without sockets"
    )
    out: Path | None = setting(None, "The tournament file to write.", shown="a new one under runs/")
    consent: str | None = setting(None, "The text that people agree to before they play.", group=PEOPLE_GROUP)
    break_seconds: float | None = setting(
        None, "The break between rounds.", (0, 3600), shown=f"{DEFAULT_BREAK_SECONDS:g}", group=PEOPLE_GROUP
    )
    spectator_delay: float | None = setting(
        None,
        "How many seconds the spectators' view is behind the game.",
        (0, 600),
        shown=f"{DEFAULT_SPECTATOR_DELAY:g}",
        group=PEOPLE_GROUP,
    )

    @property
    def on_ut2004(self) -> bool:
        """Whether play is on a UT2004 server, and not in our arena."""
        return self.server is not None or self.ut2004 is not None

    @property
    def on_stock_server(self) -> bool:
        """Whether play is on a UT2004 server without the BotPrize mod, where votes are cast by ballot."""
        return self.on_ut2004 and not self.botprize_mod

    def for_the_record(self) -> dict[str, Any]:
        """As a tournament file keeps them, which is without the password."""
        paths = {key: (path := getattr(self, key)) and str(path.expanduser().resolve()) for key in _FOLDERS}
        # Not resolved, since renewing a certificate points its link at a new file.
        paths |= {key: str(path.absolute()) for key in _CERTIFICATE if (path := getattr(self, key))}
        # Without that key, saved results from before it still have the same settings.
        kept = attrs.asdict(self, filter=lambda field, value: field.name != "botprize_mod" or value)
        return kept | paths | {"password": None}

    def __attrs_post_init__(self) -> None:
        if not self.maps and not self.on_ut2004:
            raise ValueError("maps must name at least one map")
        for keys, used, needs in (
            ((*HOSTING_FLAGS, "consent", "break_seconds"), self.humans, "humans"),
            (("spectator_delay",), self.humans and not self.on_ut2004, "humans in our own arena"),
            (("server_ports", "password", "user_logs"), self.on_ut2004, "server or ut2004"),
            (("damage", "shuffle_weapons"), not self.on_ut2004, "our own arena"),
        ):
            if not used and (key := next((key for key in keys if getattr(self, key) not in (None, ())), None)):
                raise ValueError(f"{key.replace('_', '-')} does nothing without {needs}")
        within(0, 65535)(self, attrs.fields(Hosting).port, self.port)
        super().__attrs_post_init__()
        if self.botprize_mod and not self.on_ut2004:
            raise ValueError("botprize-mod does nothing without server or ut2004")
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


def load_settings(file: Path | None, flags: Mapping[str, Any]) -> tuple[Settings, Path]:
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
    beside: dict[str, Any] = {
        key: getattr(settings, key) for key in ("out", *_FOLDERS, *_CERTIFICATE) if key not in given
    }
    beside = {key: path and file.parent / path for key, path in beside.items()}
    if "maps" not in given and not settings.on_ut2004:
        beside["maps"] = tuple(str(file.parent / Path(m).expanduser()) if is_path(m) else m for m in settings.maps)
    return attrs.evolve(settings, **beside), Path() if "bots" in given else file.parent


def _mentions(error: InputError, flags: Mapping[str, Any]) -> bool:
    return plain_key(str(error)).startswith(tuple(flags))


def is_path(name: str) -> bool:
    """Whether a map is named by its file."""
    return any(mark in name for mark in "./\\")


def _with_lists(values: dict[str, Any]) -> dict[str, Any]:
    """A list may be typed as one text with commas."""
    return {
        key: [part.strip() for part in value.split(",") if part.strip()]
        if plain_key(key) in _LISTS and isinstance(value, str)
        else value
        for key, value in values.items()
    }
