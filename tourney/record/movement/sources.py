"""Players' movement, from trace files, tournament files and the tables that `tourney export` writes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judging.movement.recording import Floats, Recording
from judging.votes import Kind
from tourney.errors import InputError, unknown
from tourney.files.csv_tables import read_columns
from tourney.record.fact_reader import is_database
from tourney.record.movement.traces import POSE_COLUMNS, VELOCITY_COLUMNS, is_csv, read_trace
from tourney.record.reader import TournamentReader

LONGEST_STILLNESS = 10.0  # seconds. A person's character stays in the game while they are away from it.

_EXPORTED_POSES = "poses.csv"
_COLUMNS = (*POSE_COLUMNS, *VELOCITY_COLUMNS)


def read_recordings(paths: Iterable[Path]) -> list[Recording]:
    """One for each trace, and for each player in each round. Of copies, whole or cut short, the longest counts.

    A folder stands for the traces and the tournament files in it, or for the export that it holds.
    """
    read = [
        each for file in dict.fromkeys(file for path in paths for file in _files(Path(path))) for each in _read(file)
    ]
    kept: list[Recording] = []
    for recording in sorted(read, key=lambda each: -len(each.t)):
        if not any(map(recording.repeats, kept)):
            kept.append(recording)
    return sorted(kept, key=read.index)


def read_people(paths: Iterable[Path]) -> list[Recording]:
    """People's recordings alone. Bots are left out, and so are stand-ins, which are synthetic."""
    paths = list(paths)
    recordings = read_recordings(paths)
    if people := [recording for recording in recordings if recording.kind is Kind.HUMAN]:
        return people
    synthetic = any(recording.kind is Kind.STAND_IN for recording in recordings)
    why = ": stand-ins are synthetic, and do not count as people" if synthetic else ""
    raise InputError(f"no person's movement is recorded in {', '.join(map(str, paths)) or 'no files'}{why}")


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / _EXPORTED_POSES).exists():
        return [path / _EXPORTED_POSES]
    try:
        files = [file for file in sorted(path.iterdir()) if not file.name.startswith(".")]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if files := [file for file in files if is_csv(file) or file.suffix.lower() == ".db"]:
        return files
    raise InputError(f"{path} holds no traces (<map>.<person>.<n>.csv or .csv.gz) and no tournament files (.db)")


def _read(path: Path) -> Iterable[Recording]:
    if is_database(path):
        return _of_tournament(path)
    return _of_export(path) if path.name == _EXPORTED_POSES else [read_trace(path)]


def _of_tournament(path: Path) -> Iterator[Recording]:
    with TournamentReader(path) as file:
        for attempt in file.rounds:
            if chunks := list(file.track(attempt, "poses")):
                poses = np.concatenate(chunks)
                tables = {}
                for seat in np.unique(poses["player"][poses["player"] >= 0]):
                    player, own = file.players[seat], poses[poses["player"] == seat]
                    tables[player.name, player.kind] = np.column_stack([own[name] for name in _COLUMNS]).astype(float)
                yield from _of_round(path, attempt.round, attempt.map_name, tables)


def _of_export(path: Path) -> Iterator[Recording]:
    rounds = read_columns(path.with_name("rounds.csv"), ("round", "map"))
    players = read_columns(path.with_name("players.csv"), ("name", "kind"))
    maps = dict(zip(rounds.numbers("round").tolist(), rounds.texts("map"), strict=True))
    for kind in set(players.texts("kind")) - set(Kind):
        raise InputError(f"{players.path}: {unknown('kind', kind[:40], Kind)}")
    kinds = dict(zip(players.texts("name"), map(Kind, players.texts("kind")), strict=True))
    poses = read_columns(path, ("round", "player", *_COLUMNS))
    rows: dict[float, dict[tuple[str, Kind], list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (number, player) in enumerate(zip(poses.numbers("round").tolist(), poses.texts("player"), strict=True)):
        if number not in maps:
            raise poses.fault(row, f"round {number:g} is not in {rounds.path}")
        if player not in kinds:
            raise poses.fault(row, f"the player {player!r:.40} is not in {players.path}")
        rows[number][player, kinds[player]].append(row)
    table = np.column_stack([poses.numbers(name) for name in _COLUMNS])
    for number, by_player in rows.items():
        yield from _of_round(path, int(number), maps[number], {who: table[own] for who, own in by_player.items()})


def _of_round(path: Path, number: int, map_name: str, tables: Mapping[tuple[str, Kind], Floats]) -> Iterator[Recording]:
    """`tables` has each player's poses, in `_COLUMNS`."""
    for (player, kind), table in tables.items():
        if not np.isfinite(table).all():
            raise InputError(f"{path} is damaged: a pose in round {number} is not a number")
        table = table[np.unique(table[:, 0], return_index=True)[1]]
        if kind is Kind.HUMAN:
            table = table[_present(table)]
        if len(table) > 1:
            name, (t, x, y, z, yaw) = f"{path}, round {number}, {player}", table[:, :5].T
            yield Recording(name, map_name, player, kind, t, x, y, z, yaw, table[:, 5:], alone=len(tables) == 1)


def _present(table: Floats) -> NDArray[np.bool_]:
    """The rows outside long spells with neither a step nor a turn."""
    changes = np.flatnonzero(np.diff(table[:, 1:5], axis=0).any(axis=1)) + 1
    starts, ends = np.append(0, changes), np.append(changes, len(table))
    return np.repeat(table[ends - 1, 0] - table[starts, 0] <= LONGEST_STILLNESS, ends - starts)
