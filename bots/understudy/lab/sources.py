"""Sorts the files given to `tourney understudy train` by what they can teach."""

from collections.abc import Iterable
from pathlib import Path

from tourney.files.csv_tables import MAX_LINES, CsvRows, open_csv
from tourney.record.movement.traces import POSE_COLUMNS
from tourney.record.round_tracks import files_in, has_rounds

_FIGHT_COLUMNS = ("player", "pitch", "alive", "firing")


def movement_and_fight_files(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """A tournament is in both lists. A fight recording teaches no movement, since it may be of any game."""
    files = files_in(paths, "traces or fight recordings (.csv or .csv.gz)")
    fights = {file for file in files if not has_rounds(file) and _is_fight_recording(file)}
    return [file for file in files if file not in fights], [
        file for file in files if file in fights or has_rounds(file)
    ]


def _is_fight_recording(path: Path) -> bool:
    """Two of its own columns are enough, so that a file that lacks another gets the right message."""
    with open_csv(path, gzipped=path.suffix.lower() == ".gz") as file:
        columns = CsvRows(file, POSE_COLUMNS, _FIGHT_COLUMNS, MAX_LINES).places
    return sum(name in columns for name in _FIGHT_COLUMNS) >= 2 and ("alive" in columns or "player" in columns)
