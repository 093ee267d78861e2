"""Each player's tracks in each round, alike from a tournament file and from the tables that `tourney export` writes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import attrs
import numpy as np

from judging.movement.recording import Floats
from judging.votes import Kind
from tourney.errors import InputError, unknown
from tourney.files.csv_tables import Columns, read_columns
from tourney.record.fact_reader import FactReader, is_database
from tourney.record.facts import Attempt
from tourney.tracks import TRACKS

EXPORTED_POSES = "poses.csv"
_CSV_SUFFIXES = (".csv", ".csv.gz")
_TOURNAMENT = "tournament"

T = TypeVar("T")
Player = tuple[str, Kind | None]


@attrs.frozen(eq=False)
class RoundTracks:
    """One round. `tracks` has, for each track and each player, a table of the columns that were asked for."""

    path: Path
    number: int
    map: str
    tracks: dict[str, dict[Player, Floats]]

    def __attrs_post_init__(self) -> None:
        for name, tables in self.tracks.items():
            if not all(np.isfinite(table).all() for table in tables.values()):
                raise InputError(f"{self.path} is damaged: a {name[:-1]} in round {self.number} is not a number")


def is_csv(path: Path) -> bool:
    return path.name.lower().endswith(_CSV_SUFFIXES)


def files_in(paths: Iterable[Path], csv_files: str) -> list[Path]:
    """A folder stands for the export that it holds, or else for its CSV and tournament files.

    `csv_files` says what those should be, for an error's message.
    """
    return list(dict.fromkeys(file for path in paths for file in _files(Path(path), csv_files)))


def has_rounds(path: Path) -> bool:
    return is_database(path) or path.name == EXPORTED_POSES


def read_rounds(path: Path, columns: Mapping[str, Sequence[str]], kinds: bool = True) -> Iterator[RoundTracks]:
    """`columns` names the tracks to read, which must include the poses, and the columns of each.

    Without `kinds`, an export's column `kind` is not even read.
    """
    return _of_tournament(path, columns) if is_database(path) else _of_export(path, columns, kinds)


def tables_of(file: FactReader, attempt: Attempt, track: str, columns: Sequence[str]) -> dict[Player, Floats]:
    """These columns of one track, for each player that has rows in it."""
    rows = np.concatenate([np.empty(0, TRACKS[track]), *file.track(attempt, track)])
    tables: dict[Player, Floats] = {}
    for seat in np.unique(rows["player"][rows["player"] >= 0]):
        player, own = file.players[seat], rows[rows["player"] == seat]
        tables[player.name, player.kind] = np.column_stack([own[column] for column in columns]).astype(float)
    return tables


def _files(path: Path, csv_files: str) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / EXPORTED_POSES).exists():
        return [path / EXPORTED_POSES]
    try:
        files = [file for file in sorted(path.iterdir()) if not file.name.startswith(".")]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if files := [file for file in files if is_csv(file) or file.suffix.lower() == ".db"]:
        return files
    raise InputError(f"{path} holds no {csv_files} and no tournament files (.db)")


def _of_tournament(path: Path, columns: Mapping[str, Sequence[str]]) -> Iterator[RoundTracks]:
    with FactReader(path) as file:
        for attempt in file.rounds:
            tracks = {name: tables_of(file, attempt, name, wanted) for name, wanted in columns.items()}
            if tracks["poses"]:
                yield RoundTracks(path, attempt.round, attempt.map_name, tracks)


def _of_export(path: Path, columns: Mapping[str, Sequence[str]], with_kinds: bool) -> Iterator[RoundTracks]:
    rounds = read_columns(path.with_name("rounds.csv"), ("round", "map"), [_TOURNAMENT])
    players = read_columns(path.with_name("players.csv"), ("name", "kind") if with_kinds else ("name",), [_TOURNAMENT])
    maps = dict(zip(_keys(rounds, rounds.numbers("round").tolist()), rounds.texts("map"), strict=True))
    cells = players.texts("kind") if with_kinds else []
    for kind in set(cells) - set(Kind):
        raise InputError(f"{players.path}: {unknown('kind', kind[:40], map(str, Kind))}")
    keys = _keys(players, players.texts("name"))
    kinds: Mapping[tuple[str, str], Kind | None] = dict.fromkeys(keys) | dict(zip(keys, map(Kind, cells), strict=False))
    found: dict[tuple[str, float], dict[str, dict[Player, Floats]]] = defaultdict(lambda: {n: {} for n in columns})
    for name in columns:
        track = read_columns(path.with_name(f"{name}.csv"), ("round", "player", *columns[name]), [_TOURNAMENT])
        rows: dict[tuple[tuple[str, float], str], list[int]] = defaultdict(list)
        for row, key in enumerate(
            zip(_keys(track, track.numbers("round").tolist()), track.texts("player"), strict=True)
        ):
            rows[key].append(row)
        table = np.column_stack([track.numbers(column) for column in columns[name]])
        for ((tournament, number), player), own in rows.items():
            if (tournament, number) not in maps:
                raise track.fault(own[0], f"round {number:g} is not in {rounds.path}")
            if (tournament, player) in kinds:
                found[tournament, number][name][player, kinds[tournament, player]] = table[own]
            elif player or name == "poses":  # a shot may be nobody's
                raise track.fault(own[0], f"the player {player!r:.40} is not in {players.path}")
    return (RoundTracks(path, int(key[1]), maps[key], tracks) for key, tracks in found.items() if tracks["poses"])


def _keys(table: Columns, values: Sequence[T]) -> list[tuple[str, T]]:
    """Each value with its row's tournament. An older export has one tournament, and no column for it."""
    tournaments = table.texts(_TOURNAMENT) if _TOURNAMENT in table.cells else [""] * len(values)
    return list(zip(tournaments, values, strict=True))
