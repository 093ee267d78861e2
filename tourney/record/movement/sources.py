"""Players' movement, from trace files, tournament files and the tables that `tourney export` writes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from judging.movement.recording import Recording, long_stillness
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.movement.traces import POSE_COLUMNS, VELOCITY_COLUMNS, read_trace
from tourney.record.round_tracks import RoundTracks, files_in, has_rounds, read_rounds

_COLUMNS = {"poses": (*POSE_COLUMNS, *VELOCITY_COLUMNS)}


def read_recordings(paths: Iterable[Path]) -> list[Recording]:
    """One for each trace, and for each player in each round. Of copies, whole or cut short, the longest counts.

    A folder stands for the traces and the tournament files in it, or for the export that it holds.
    """
    read = [each for file in files_in(paths, "traces (<map>.<person>.<n>.csv or .csv.gz)") for each in _read(file)]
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


def _read(path: Path) -> list[Recording]:
    if has_rounds(path):
        return [recording for each in read_rounds(path, _COLUMNS) for recording in _of_round(each)]
    return [read_trace(path)]


def _of_round(played: RoundTracks) -> Iterator[Recording]:
    tables = played.tracks["poses"]
    for (player, kind), table in tables.items():
        table = table[np.unique(table[:, 0], return_index=True)[1]]
        if kind is Kind.HUMAN:
            table = table[~long_stillness(table[:, 0], table[:, 1:5])]
        if kind and len(table) > 1:
            name, (t, x, y, z, yaw) = f"{played.path}, round {played.number}, {player}", table[:, :5].T
            yield Recording(name, played.map, player, kind, t, x, y, z, yaw, table[:, 5:], alone=len(tables) == 1)
