"""Players' movement, from trace files, tournament files and the tables that `tourney export` writes."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judging.movement.recording import Recording
from judging.votes import Kind
from tourney.errors import InputError, unknown
from tourney.record.columns import read_columns
from tourney.record.reader import TournamentReader, is_database
from tourney.record.traces import POSE_COLUMNS, VELOCITY_COLUMNS, is_csv, read_trace

LONGEST_STILLNESS = 10.0  # seconds. A person's body stays in the game while they are away from it.

_EXPORTED_POSES = "poses.csv"
_COLUMNS = (*POSE_COLUMNS, *VELOCITY_COLUMNS)


def read_recordings(paths: Iterable[Path]) -> list[Recording]:
    """One for each trace, and for each player in each round. One that is given twice, or copied, counts once.

    A folder stands for the traces and the tournament files in it, or for the export that it holds.
    """
    found: dict[bytes, Recording] = {}
    for file in dict.fromkeys(file for path in paths for file in _files(Path(path))):
        for recording in _read(file):
            found.setdefault(fingerprint(recording), recording)
    return list(found.values())


def read_people(paths: Iterable[Path]) -> list[Recording]:
    """People's recordings alone. Bots are left out, and so are stand-ins, which are synthetic."""
    paths = list(paths)
    recordings = read_recordings(paths)
    if people := [recording for recording in recordings if recording.kind is Kind.HUMAN]:
        return people
    synthetic = any(recording.kind is Kind.STAND_IN for recording in recordings)
    why = ": stand-ins are synthetic, and do not count as people" if synthetic else ""
    raise InputError(f"no person's movement is recorded in {', '.join(map(str, paths)) or 'no files'}{why}")


def fingerprint(recording: Recording) -> bytes:
    """The same for copies of a recording under any name, and for its export."""
    ends = np.round([recording.x[[0, -1]], recording.y[[0, -1]]]).astype(np.int64)
    return hashlib.sha256(recording.yaw.tobytes() + ends.tobytes()).digest()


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
                for seat in np.unique(poses["player"][poses["player"] >= 0]):
                    player, own = file.players[seat], poses[poses["player"] == seat]
                    columns = {name: own[name] for name in _COLUMNS}
                    yield from _of_round(path, attempt.round, attempt.map_name, player.name, player.kind, columns)


def _of_export(path: Path) -> Iterator[Recording]:
    rounds = read_columns(path.with_name("rounds.csv"), ("round", "map"))
    players = read_columns(path.with_name("players.csv"), ("name", "kind"))
    maps = dict(zip(rounds.numbers("round").tolist(), rounds.texts("map"), strict=True))
    kinds = dict(zip(players.texts("name"), players.texts("kind"), strict=True))
    for kind in set(kinds.values()) - set(Kind):
        raise InputError(f"{players.path}: {unknown('kind', kind[:40], Kind)}")
    poses = read_columns(path, ("round", "player", *_COLUMNS))
    rows: dict[tuple[float, str], list[int]] = {}
    for row, key in enumerate(zip(poses.numbers("round").tolist(), poses.texts("player"), strict=True)):
        rows.setdefault(key, []).append(row)
    numbers = {name: poses.numbers(name) for name in _COLUMNS}
    for (number, player), own in rows.items():
        if number not in maps:
            raise poses.fault(own[0], f"round {number:g} is not in {rounds.path}")
        if player not in kinds:
            raise poses.fault(own[0], f"the player {player!r:.40} is not in {players.path}")
        columns = {name: column[own] for name, column in numbers.items()}
        yield from _of_round(path, int(number), maps[number], player, Kind(kinds[player]), columns)


def _of_round(
    path: Path, number: int, map_name: str, player: str, kind: Kind, columns: Mapping[str, NDArray[Any]]
) -> Iterator[Recording]:
    table = np.column_stack([columns[name] for name in _COLUMNS]).astype(np.float64)
    if not np.isfinite(table).all():
        raise InputError(f"{path} is damaged: a pose in round {number} is not a number")
    table = table[np.unique(table[:, 0], return_index=True)[1]]
    if kind is Kind.HUMAN:
        table = table[_present(table)]
    if len(table) > 1:
        t, x, y, z, yaw = table[:, :5].T
        yield Recording(f"{path}, round {number}, {player}", map_name, player, kind, t, x, y, z, yaw, table[:, 5:])


def _present(table: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The rows outside long spells with neither a step nor a turn."""
    changes = np.flatnonzero(np.diff(table[:, 1:5], axis=0).any(axis=1)) + 1
    starts, ends = np.append(0, changes), np.append(changes, len(table))
    return np.repeat(table[ends - 1, 0] - table[starts, 0] <= LONGEST_STILLNESS, ends - starts)
