"""Who plays: each seat's name, kind, program, options and grants."""

import itertools
import json
import re
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Kind
from tourney.agent.bot import COMMON_CYCLE, COMMON_SKILL, Bot
from tourney.errors import InputError, unknown
from tourney.record.facts import Player
from tourney.structuring import plain_key, structure
from tourney.supervisor.programs import STAND_INS, Program, load_file, load_installed
from tourney.supervisor.settings import Settings, is_path, within

MOST_CONNECTED = 32  # a GameBots server takes no more bots
_NATIVE_SKILLS, _DEFAULT_NATIVES = (3, 5, 1, 4, 2), 2
_LONGEST_NAME = 40
# A colon starts an option only before `key=`, so the one in C:\bots\mine.py does not.
_OPTION_START = re.compile(r":(?=[A-Za-z_][\w-]*=)")


@attrs.frozen
class Grant:
    """What the gateway lets a seat have. The defaults are the common limits."""

    skill: float = attrs.field(default=COMMON_SKILL, validator=within(0.1, 7))
    cycle: float = attrs.field(default=COMMON_CYCLE, validator=within(0.05, 2))
    refills: bool = False

    def departures(self) -> dict[str, Any]:
        return attrs.asdict(self, filter=lambda field, value: value != field.default)


_SEAT_KEYS = ("name", "class", *attrs.fields_dict(Grant))


@attrs.frozen
class Seat:
    name: str
    kind: Kind
    program: Program | None = None  # None for a native, which the server runs
    options: Any = None
    grant: Grant = Grant()
    knowledge: Any = None  # what it starts the tournament from

    @property
    def is_person(self) -> bool:
        return self.kind is Kind.HUMAN

    @property
    def needs_real_time(self) -> bool:
        return self.is_person

    def for_the_record(self) -> Player:
        if self.is_person:
            return Player(self.name, self.kind, options=attrs.asdict(self.options))
        if self.program is None:
            return Player(self.name, self.kind, grants={"skill": self.grant.skill})
        return Player(self.name, self.kind, self.program.source, attrs.asdict(self.options), self.grant.departures())


class _Body(Bot):
    """Holds a person's place in the arena, so that they join, are masked and keep play logs just as a bot does."""

    @attrs.frozen
    class Options:
        consent: str
        agreed: str


def person_seat(name: str, consent: str, agreed: str, outside: bool) -> Seat:
    """On an outside server a person joins from the game's own client, so their seat has no program."""
    program = None if outside else Program(name, "", _Body, ours=True)
    return Seat(name, Kind.HUMAN, program, _Body.Options(consent, agreed))


def arrange_seats(settings: Settings, folder: Path, with_models: bool = True) -> list[Seat]:
    """All but people's. `folder` is where the bots' relative paths start."""
    if (count := len(settings.bots) + settings.stand_ins + settings.humans) > MOST_CONNECTED:
        who = "bots, stand-ins and people" if settings.humans else "bots and stand-ins"
        raise InputError(f"{count} {who} are too many: a server takes {MOST_CONNECTED}")
    seats = [bot_seat(entry, folder, with_models) for entry in settings.bots]
    if settings.stand_ins:
        program = load_installed("stand-in", STAND_INS)
        grant = Grant(program.kind.skill)
        seats += [
            Seat(f"stand-in-{number + 1}", Kind.STAND_IN, program, program.kind.Options(), grant)
            for number in range(settings.stand_ins)
        ]
    count = _DEFAULT_NATIVES if settings.natives is None else settings.natives
    skills = settings.native_skills or itertools.islice(itertools.cycle(_NATIVE_SKILLS), count)
    seats += [Seat(f"native-skill{skill}", Kind.NATIVE, grant=Grant(skill)) for skill in skills]
    if not seats and not settings.humans:
        raise InputError("nobody would play: give some bots, stand-ins or natives")
    return _with_distinct_names(
        seats, {index for index, entry in enumerate(settings.bots) if "name" in _entry(entry)[1]}
    )


def _entry(entry: Any) -> tuple[str, dict[str, Any]]:
    """A program and its options, from `hunter:skill=3` or from a table with the key `program`."""
    if isinstance(entry, str):
        program, *parts = _OPTION_START.split(entry.strip())
        pairs = [(key, value) for key, _, value in (part.partition("=") for part in parts)]
    elif isinstance(entry, dict):
        pairs = [(key, value) for key, value in entry.items() if plain_key(key) != "program"]
        program = next((str(value) for key, value in entry.items() if plain_key(key) == "program"), "")
    else:
        raise InputError(f"each of bots must be a name or a table, not {entry!r}")
    if not program:
        raise InputError(f"this entry of bots names no program: {entry!r}")
    options = {plain_key(key): value for key, value in pairs}
    if len(options) < len(pairs):
        raise InputError(f"{program} is given one option twice")
    return program, options


def bot_seat(entry: Any, folder: Path = Path(), with_models: bool = True) -> Seat:
    """The seat for one entry of `bots`, with its program, options and models loaded."""
    source, options = _entry(entry)
    if is_path(source):
        program = load_file(folder / Path(source).expanduser(), options.pop("class", None))
    elif "class" in options:
        raise InputError(f"{source}: the option class is only for a bot in a file")
    else:
        program = load_installed(source)
    if not attrs.has(program.kind.Options):
        raise InputError(f"{source}: its Options must be an attrs class")
    own_keys = [plain_key(field.alias) for field in attrs.fields(program.kind.Options)]
    if clash := next((key for key in own_keys if key in _SEAT_KEYS), None):
        raise InputError(f"{source}: its option {clash!r} has the name of one that every seat has; rename it")
    for key in options:
        if key not in own_keys and key not in _SEAT_KEYS:
            raise unknown(f"option of {source}", key, {*own_keys, *_SEAT_KEYS} - {"class"})
    name = str(options.pop("name", program.name)).strip()
    if not (name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
        raise InputError(f"{source}: a name must be 1 to {_LONGEST_NAME} printable characters, not {name!r}")
    grant = _grant(source, program, {key: options.pop(key) for key in attrs.fields_dict(Grant) if key in options})
    own_options = _anchored(structure(options, program.kind.Options, source), options, folder)
    return Seat(
        name, Kind.BOT, program, own_options, grant, _knowledge(source, program, own_options) if with_models else None
    )


def _knowledge(source: str, program: Program, options: Any) -> Any:
    try:
        return json.loads(json.dumps(program.kind.load(options)))
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    except Exception as error:
        raise InputError(f"{source} cannot load its models: {type(error).__name__}: {error}") from error


def _anchored(options: Any, given: dict[str, Any], folder: Path) -> Any:
    typed = {f.alias: getattr(options, f.name) for f in attrs.fields(type(options)) if plain_key(f.alias) in given}
    return attrs.evolve(options, **{key: folder / value for key, value in typed.items() if isinstance(value, Path)})


def _grant(source: str, program: Program, given: dict[str, Any]) -> Grant:
    asked = {key: getattr(program.kind, key) for key in attrs.fields_dict(Grant)}
    grant = structure(asked | given, Grant, source)
    beyond = {"skill": grant.skill > COMMON_SKILL, "cycle": grant.cycle < COMMON_CYCLE, "refills": grant.refills}
    for key, value in asked.items():
        if beyond[key] and key not in given and not program.ours:
            raise InputError(
                f"{source} asks for {key} {value}, which is beyond the common limits. "
                f"Grant it with {source}:{key}={value}, or refuse it with {source}:{key}={getattr(Grant(), key)}"
            )
    return grant


def _with_distinct_names(seats: list[Seat], chosen: set[int]) -> list[Seat]:
    """Numbers a repeated name. A name that somebody typed is never changed."""
    taken: set[str] = set()
    for index in sorted(chosen):
        if seats[index].name.lower() in taken:
            raise InputError(f"two bots are named {seats[index].name!r}")
        taken.add(seats[index].name.lower())
    named = []
    for index, seat in enumerate(seats):
        candidates = itertools.chain([seat.name], (f"{seat.name}-{number}" for number in itertools.count(2)))
        name = seat.name if index in chosen else next(name for name in candidates if name.lower() not in taken)
        taken.add(name.lower())
        named.append(attrs.evolve(seat, name=name))
    return named
