"""Who plays: each seat's name, kind, program, options and grants."""

import itertools
import json
import shlex
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Kind
from tourney.agent.bot import Bot
from tourney.digests import digest
from tourney.errors import InputError, unknown
from tourney.record.facts import PlayerRecord
from tourney.supervisor.entrants import versions
from tourney.supervisor.entrants.bot_classes import STAND_INS, BotClass, is_ours, load_installed
from tourney.supervisor.entrants.bot_spec import COMMAND, RESERVED, read_entry, take
from tourney.supervisor.entrants.driver import TimeLimits
from tourney.supervisor.entrants.external.base import ExternalBot, ProcessOptions
from tourney.supervisor.entrants.external.program import SocketProgram
from tourney.supervisor.entrants.external.program_settings import (
    ProgramOptions,
    SeatAddress,
    name_for,
    read_command_line,
)
from tourney.supervisor.entrants.external.python_bot import PythonBot
from tourney.supervisor.entrants.external.seat_port import SeatPort
from tourney.supervisor.entrants.loading import load_bot
from tourney.supervisor.gateway.grants import Grant
from tourney.supervisor.settings import DEFAULT_NATIVE_SKILLS, DEFAULT_NATIVES, Settings, is_path

__all__ = ["MOST_CONNECTED", "Grant", "Seat", "arrange_seats", "bot_seat", "native_seat", "person_seat"]

MOST_CONNECTED = 32  # a GameBots server takes no more bots
_LONGEST_NAME = 40
_PROGRAMS_HANG_TIMEOUT = 30.0  # silence is all that we see, and a bot that lies in wait is silent too
_TIME_TO_START_BY_HAND = 60.0


@attrs.frozen
class Seat:
    """One player for a whole tournament: a bot, a stand-in, a native or a person."""

    name: str
    kind: Kind
    program: BotClass | None = None  # None for a native, which the server runs
    options: Any = None
    grant: Grant = attrs.Factory(Grant)
    knowledge: Any = None  # what it starts the tournament from
    external: ExternalBot | None = None  # how to run a bot that is not ours
    code: str = ""  # `code_now` as it was when the seat was made
    choices: str = ""  # a digest of an external bot's options without the paths, which only it can tell
    time_limits: TimeLimits = attrs.Factory(TimeLimits)  # in this process. An external bot has options for its own
    skill_is_known: bool = True  # not of a native that the BotPrize mod added, and never logged

    @property
    def is_person(self) -> bool:
        return self.kind is Kind.HUMAN

    @property
    def needs_real_time(self) -> bool:
        return self.is_person or bool(self.external and self.external.needs_real_time)

    @property
    def invitation(self) -> str | None:
        """The address of a reserved seat."""
        return self.external.invitation if self.external else None

    @property
    def judges(self) -> bool:
        """Whether it gets the judging gun. Only a command or reserved seat can be without."""
        return not isinstance(self.external, SocketProgram) or bool(self.options["judges"])

    def as_first_played(self, recorded: PlayerRecord) -> "Seat":
        """For a resume. A file that does not say whether a program judges is from when every program did."""
        if isinstance(self.external, SocketProgram) and "judges" not in recorded.options:
            return attrs.evolve(self, options=attrs.asdict(ProgramOptions(judges=True)))
        if self.kind is Kind.BOT and self.program and self.program.ours:  # which may since have come to ask for more
            return attrs.evolve(self, grant=Grant(**recorded.grants))
        return self

    def in_process(self) -> "Seat":
        """For training, where a bot is trusted and the trainer needs the object itself."""
        if isinstance(self.external, PythonBot):
            bot = load_bot(self.external.source, self.external.options, self.external.folder, with_models=False)
            return attrs.evolve(self, program=bot.program, options=bot.options, external=None)
        if self.external:
            raise InputError(f"{self.name} is a separate program, which can play only in a tournament")
        return self

    def for_the_record(self) -> PlayerRecord:
        if self.is_person:
            return PlayerRecord(self.name, self.kind, options=attrs.asdict(self.options))
        if self.program is None:
            return PlayerRecord(self.name, self.kind, grants={"skill": self.grant.skill} if self.skill_is_known else {})
        options = self.options if self.external else attrs.asdict(self.options)
        source, grants = self.program.source, self.grant.departures()
        setup = digest([source, self.choices or versions.of_options(options), grants, self.knowledge])
        return PlayerRecord(self.name, self.kind, source, options, grants, self.code, setup)

    def code_now(self) -> str:
        """A digest of its source, as that is on the disk now. Empty where tourney cannot see any."""
        external = self.external
        if isinstance(external, SocketProgram):
            return versions.of_command(external.command, external.folder) if external.command else ""
        if isinstance(external, PythonBot) and is_path(external.source):
            return versions.of_bot_file(external.folder / Path(external.source).expanduser(), external.folder)
        return versions.of_installed(self.program.source) if self.program and not self.is_person else ""


class _IdleBot(Bot):
    """A person joins our arena as this bot, which sends no commands. Their browser then controls its character.

    That way a person joins, gets an alias and keeps play logs exactly as a bot does.
    """

    @attrs.frozen
    class Options:
        consent: str
        agreed: str


def person_seat(name: str, consent: str, agreed: str, on_ut2004: bool) -> Seat:
    """On a UT2004 server a person joins from the game's own client, so their seat has no program."""
    program = None if on_ut2004 else BotClass(name, "", _IdleBot, ours=True)
    return Seat(name, Kind.HUMAN, program, _IdleBot.Options(consent, agreed))


def native_seat(name: str, skill: float | None) -> Seat:
    return Seat(name, Kind.NATIVE, grant=Grant(skill) if skill else Grant(), skill_is_known=bool(skill))


def arrange_seats(settings: Settings, folder: Path, with_models: bool = True) -> list[Seat]:
    """Every seat but the people's. `folder` is where the bots' relative paths start."""
    if (count := len(settings.bots) + settings.stand_ins + settings.humans) > MOST_CONNECTED:
        who = "bots, stand-ins and people" if settings.humans else "bots and stand-ins"
        raise InputError(f"{count} {who} are too many: a server takes {MOST_CONNECTED}")
    seats = _bot_seats(settings.bots, folder, with_models)
    if settings.stand_ins:
        program = load_installed("stand-in", STAND_INS)
        assert program.kind
        grant = Grant(program.kind.skill, fastest_turn=program.kind.fastest_turn)
        code = versions.of_installed(program.source)
        seats += [
            Seat(f"stand-in-{number + 1}", Kind.STAND_IN, program, program.kind.Options(), grant, code=code)
            for number in range(settings.stand_ins)
        ]
    count = DEFAULT_NATIVES if settings.natives is None else settings.natives
    skills = settings.native_skills or itertools.islice(itertools.cycle(DEFAULT_NATIVE_SKILLS), count)
    seats += [native_seat(f"native-skill{skill}", skill) for skill in skills]
    if not seats and not settings.humans:
        raise InputError("nobody would play: give some bots, stand-ins or natives")
    return _with_distinct_names(
        seats, {index for index, entry in enumerate(settings.bots) if "name" in read_entry(entry)[1]}
    )


def _bot_seats(entries: tuple[Any, ...], folder: Path, with_models: bool) -> list[Seat]:
    """Tries them all, so that one error names every entrant that is broken."""
    seats, errors = [], []
    for number, entry in enumerate(entries, 1):
        try:
            seats.append(bot_seat(entry, folder, with_models))
        except InputError as error:
            errors.append((number, error))
    if len(errors) > 1:
        lines = [f"  bot {number}: {error}" for number, error in errors]
        raise InputError("\n".join([f"{len(errors)} of the {len(entries)} bots cannot play:", *lines]))
    if errors:
        raise errors[0][1]
    return seats


def bot_seat(entry: Any, folder: Path = Path(), with_models: bool = True) -> Seat:
    """The seat for one entry of `bots`, with its options checked and its models loaded."""
    source, options = read_entry(entry)
    name = options.pop("name", None)
    if source.lower() in (RESERVED, COMMAND):
        seat = _program_seat(source.lower(), options, folder.resolve())
    elif is_path(source) or not is_ours(source):
        seat = _python_seat(source, options, folder.resolve(), with_models)
    else:
        bot = load_bot(source, options, folder, with_models)
        seat = Seat(bot.program.name, Kind.BOT, bot.program, bot.options, bot.grant, bot.knowledge)
    name = str(seat.name if name is None else name).strip()
    if not (name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
        raise InputError(f"{source}: a name must be 1 to {_LONGEST_NAME} printable characters, not {name!r}")
    return attrs.evolve(seat, name=name, code=seat.code_now())


def _python_seat(source: str, options: dict[str, Any], folder: Path, with_models: bool) -> Seat:
    external = PythonBot(folder, take(options, ProcessOptions, source), source, options)
    try:
        json.dumps(options)
    except TypeError as error:
        raise InputError(f"{source}: an option cannot be a date or time: put it in quotes") from error
    told = external.run_request("describe", source, options, with_models)
    program = BotClass(told["name"], told["source"], None, ours=False, saves=told["saves"])
    grant, knowledge, choices = Grant(**told["grant"]), told["knowledge"], told["choices"]
    return Seat(program.name, Kind.BOT, program, told["options"], grant, knowledge, external, choices=choices)


def _program_seat(sort: str, options: dict[str, Any], folder: Path) -> Seat:
    """`sort` says whether it is launched by a command or started by hand."""
    kinds = ProcessOptions, SeatAddress, Grant, ProgramOptions
    valid = {"name", *(key for kind in kinds for key in attrs.fields_dict(kind))}
    valid = valid | {COMMAND} if sort == COMMAND else valid - {"print_to"}
    if stray := min(options.keys() - valid, default=None):
        raise unknown(f"option of a {sort} seat", stray, valid)
    options.setdefault("hang_timeout", _PROGRAMS_HANG_TIMEOUT)
    if sort == RESERVED:
        options.setdefault("start_timeout", _TIME_TO_START_BY_HAND)
    process_options, address, grant, own_options = (take(options, kind, sort) for kind in kinds)
    words: tuple[str, ...] = ()
    source = RESERVED
    if sort == COMMAND:
        typed = options.get(COMMAND, "")
        words = read_command_line(typed, folder, address)
        source = typed if isinstance(typed, str) else shlex.join(typed)
    program = BotClass(name_for(words)[:_LONGEST_NAME] if words else RESERVED, source, None, ours=False)
    external = SocketProgram(folder, process_options, SeatPort(address.host, address.port, address.allow), words)
    return Seat(program.name, Kind.BOT, program, attrs.asdict(own_options), grant, external=external)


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
