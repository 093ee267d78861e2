"""A library on disk: a folder with a file of labelled play logs for each tournament that was added."""

import hashlib
import json
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import attrs
import platformdirs

from judging.neural_gas.encoding import Encoding, Reading, readings_of
from judging.neural_gas.gas import NEURONS, Floats, train_gas
from judging.neural_gas.library import LONGEST_LOG, SHORTEST_LOG, UPDATE, KnownLog, Library
from judging.playlog import Sample
from judging.votes import Kind
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.files.versioned_json import Format, numbers
from tourney.gamedata.weapons import WEAPON_NAMES, Weapon
from tourney.record.fact_reader import FactReader
from tourney.record.facts import PlayerRecord
from tourney.record.program_names import program_name
from tourney.record.sightings import RoundPoses, pack_sightings, unpack_sightings

SUFFIX, RETIRED = ".known.json", "retired-gases.json"
_GUN, _FIRST_WEAPON = WEAPON_NAMES[Weapon.LINK_GUN], WEAPON_NAMES[Weapon.ASSAULT_RIFLE]
# By the game's own rating, so that the starting weapons lie at one end: people drop those sooner than bots do.
_BY_RATING = [WEAPON_NAMES[weapon] for weapon in sorted(Weapon, key=lambda weapon: weapon.facts.rating)]
_BY_RANGE = [WEAPON_NAMES[weapon] for weapon in sorted(Weapon, key=lambda weapon: weapon.facts.best_distance)]
# The files keep gases, so a change to this needs a new version of the format.
ENCODING = Encoding(tuple(name for name in _BY_RATING if name != _GUN), 3000.0, 660.0, _GUN, _FIRST_WEAPON)
# That of versions 1 and 2. Their gases are trained again when they are read, but tournament files have copies.
FORMER_ENCODING = Encoding((_GUN, *(name for name in _BY_RANGE if name != _GUN)), ENCODING.far, ENCODING.fast)

_FORMAT = Format("known-players", version=4, max_bytes=50_000_000)
_MOST_LOGS = 20_000


@attrs.frozen
class _StoredLog:
    player: str
    kind: Kind
    distances: Any
    weapons: Any  # indexes into the file's names
    speeds: Any
    gas: Any
    sightings: str | None = None  # since version 2


@attrs.frozen
class _StoredFile:
    source: str
    weapons: tuple[str, ...]
    logs: tuple[_StoredLog, ...]
    stock: bool = False  # since version 2
    judging_gun_hidden: bool = False  # from the gases, since version 3
    weapons_by_rating: bool = False  # in the gases, since version 4


def lab_folder() -> Path:
    """Where the user's own library is, unless they name another."""
    return platformdirs.user_data_path("tourney", appauthor=False) / "known-players"


def read_library(folder: Path | None, starter: bool = True, conduct: bool = False) -> Library:
    """The logs in `folder`, which is the lab's if None, and with `starter` the shipped ones too.

    For the `conduct` judge those include the rehearsals that its shipped model was fitted on.
    """
    if folder is not None and not folder.is_dir():
        raise InputError(f"the library {folder} {'is not a folder' if folder.exists() else 'does not exist'}")
    logs: list[KnownLog] = []
    shipped = ["tourney_data.ice", *["tourney_data.judge"] * conduct] * starter
    for each in [*(Path(str(files(package))) for package in shipped), folder or lab_folder()]:
        for path in files_in(each):
            logs += read_logs(path)
            if len(logs) > _MOST_LOGS:
                raise InputError(f"the library {each} is over the limit of {_MOST_LOGS:,} logs: remove some files")
    if len({log.stock for log in logs}) > 1:
        raise InputError(
            f"the library {folder or lab_folder()} has logs from a stock server, where the Link Gun is a weapon. "
            "They cannot be used with others: keep them in a folder of their own, and leave out the starter library"
        )
    return Library(logs, ENCODING)


def starter_logs() -> list[KnownLog]:
    return [log for path in files_in(Path(str(files("tourney_data.ice")))) for log in read_logs(path)]


def encoding_of(learned: Mapping[str, Any]) -> Encoding:
    """That of the gases in a bot's copy of the library. Files from before it was recorded have the former one."""
    return structure(learned["encoding"], Encoding) if "encoding" in learned else FORMER_ENCODING


def gas_digest(gas: Floats) -> str:
    return hashlib.sha256(gas.tobytes()).hexdigest()[:16]


def retired_gases() -> set[str]:
    """The digests of the stand-ins' gases in earlier starter libraries, of which tournament files have copies."""
    return set(json.loads(files("tourney_data.ice").joinpath(RETIRED).read_text("utf-8")))


def require_players(library: Library, folder: Path | None, players: int = 1) -> None:
    if lack := library.lack(players):
        raise InputError(f"the library {folder or lab_folder()} {lack}: add tournaments with `tourney judge add`")


def files_in(folder: Path) -> list[Path]:
    try:
        # macOS leaves a hidden file beside each file that it copies to a shared drive.
        return sorted(path for path in folder.iterdir() if path.name.endswith(SUFFIX) and path.name[0] != ".")
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"cannot read the library {folder}: {error.strerror}") from error


def read_logs(path: Path) -> list[KnownLog]:
    return _FORMAT.read(path, _parse)


def _parse(content: dict[str, Any]) -> list[KnownLog]:
    stored = structure(content, _StoredFile)
    if not stored.logs:
        raise ValueError("it has no logs")
    return [_parse_log(log, stored, f"logs[{index}]") for index, log in enumerate(stored.logs)]


def _parse_log(log: _StoredLog, file: _StoredFile, where: str) -> KnownLog:
    names = file.weapons
    distances, weapons, speeds = (
        numbers(getattr(log, column), f"{where}.{column}").round().astype(int).tolist()
        for column in ("distances", "weapons", "speeds")
    )
    if not SHORTEST_LOG <= len(distances) == len(weapons) == len(speeds) <= LONGEST_LOG:
        raise ValueError(f"{where} must have {SHORTEST_LOG} to {LONGEST_LOG} distances, and as many weapons and speeds")
    if min(distances) < 0 or min(weapons) < 0 or max(weapons) >= len(names):
        raise ValueError(f"{where} has a negative distance, or a weapon that the file does not name")
    gas = numbers(log.gas, f"{where}.gas", columns=3, limit=1)
    if len(gas) != NEURONS:
        raise ValueError(f"{where}.gas must have {NEURONS} neurons")
    readings = tuple(zip(distances, (names[w] for w in weapons), speeds, strict=True))
    gas = gas if file.judging_gun_hidden and file.weapons_by_rating else stored_gas(readings)
    sightings = None if log.sightings is None else unpack_sightings(log.sightings, len(readings), f"{where}.sightings")
    player = program_name(log.player) if log.kind is Kind.BOT else log.player  # an older file has whole commands
    return KnownLog(player, log.kind, readings, gas, sightings, file.stock)


def write_logs(path: Path, logs: Sequence[KnownLog], source: str, own: bool = False) -> None:
    names = sorted({weapon for log in logs for _, weapon, _ in log.readings})
    stored = []
    for log in logs:
        distances, weapons, speeds = zip(*log.readings, strict=True)
        indexes = [names.index(weapon) for weapon in weapons]
        sightings = None if log.sightings is None else pack_sightings(log.sightings)
        stored.append(_StoredLog(log.player, log.kind, distances, indexes, speeds, log.gas.tolist(), sightings))
    stock = any(log.stock for log in logs)
    file = _StoredFile(source, tuple(names), tuple(stored), stock, judging_gun_hidden=True, weapons_by_rating=True)
    _FORMAT.write(path, attrs.asdict(file), own)


def replace_logs(path: Path, logs: Sequence[KnownLog], reword_source: Callable[[str], str]) -> None:
    write_logs(path, logs, reword_source(_FORMAT.read(path, lambda content: str(content.get("source")))), own=True)


def add_logs(folder: Path, logs: Sequence[KnownLog], source: str) -> Path:
    digest = hashlib.sha256(repr([(log.readings, log.sightings is None) for log in logs]).encode()).hexdigest()[:12]
    path = folder / f"{digest}{SUFFIX}"
    write_logs(path, logs, source)
    return path


def logs_of_tournament(path: Path) -> list[KnownLog]:
    """A round that is still in play is left for later, since its logs will grow."""
    with FactReader(path) as reader:
        if not reader.rules.judging:
            raise InputError(
                f"{path} was played under {reader.rules} rules, where the Link Gun is a weapon and nobody "
                "judges: its logs would mislead the judge"
            )
        players = identify(reader.players, reader.seed)
        ended = [attempt for attempt in reader.rounds if attempt.played is not None]
        # An older file does not say whether a server had a judging gun, but only such a server has a vote log.
        stock = reader.on_stock_server and not any(reader.merged_judges(attempt) for attempt in reader.attempts)
        logs: list[KnownLog] = []
        try:
            for attempt in ended:
                # A UT2004 server's poses are not those of its batches.
                poses = None if reader.on_ut2004 else RoundPoses(reader, attempt)
                logs += logs_of_round(reader.samples(attempt), players, poses)
        except (ArithmeticError, ValueError) as error:
            raise InputError(f"{path} is damaged: a play log has an impossible sample") from error
        return [attrs.evolve(log, stock=stock) for log in logs]


def identify(players: Sequence[PlayerRecord], seed: int) -> dict[str, tuple[str, Kind]]:
    """Who each seat is across tournaments, by its name in this one."""
    identities = {}
    for seat, player in enumerate(players):
        match player.kind:
            case Kind.BOT if player.program in ("", "reserved"):
                identity = shlex.quote(player.name)  # all that is known of it, as one word, which reading leaves whole
            case Kind.BOT:
                identity = program_name(player.program)  # whatever it was called, and whatever its options
            case Kind.NATIVE:
                identity = "native"  # one program at every skill
            case Kind.STAND_IN:
                identity = f"seed {seed} seat {seat + 1}"  # these two draw its temperament
            case Kind.HUMAN:
                identity = player.name
        identities[player.name] = identity, player.kind
    return identities


def logs_of_round(
    samples: Iterable[tuple[str, Sample]], players: Mapping[str, tuple[str, Kind]], poses: RoundPoses | None = None
) -> Iterator[KnownLog]:
    """For each player, the longest log that any one observer kept of it. `samples` come with their observers."""
    seen: dict[str, dict[str, list[Sample]]] = defaultdict(lambda: defaultdict(list))
    for observer, sample in samples:
        seen[sample.opponent][observer].append(sample)
    for name, (identity, kind) in players.items():
        observer, longest = max(sorted(seen[name].items()), key=lambda kept: len(kept[1]), default=("", []))
        if len(longest) >= SHORTEST_LOG:
            readings = readings_of(longest[:LONGEST_LOG])
            sightings = poses.sightings(observer, longest[:LONGEST_LOG]) if poses else None
            yield KnownLog(identity, kind, readings, stored_gas(readings), sightings)


def stored_gas(readings: Sequence[Reading], encoding: Encoding = ENCODING) -> Floats:
    return train_gas(encoding.points(readings), UPDATE).round(4)
