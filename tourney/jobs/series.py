"""A series of seeded tournaments with the same settings, each in its own file in one folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.files.versioned_json import Format
from tourney.jobs.job import Job, Workers
from tourney.jobs.packed_tournament import PackedTournament, play_packed
from tourney.jobs.saved_results import check_same, check_same_code, code_digest, validate_settings
from tourney.jobs.sent_files import as_text, save_sent
from tourney.record.reader import TournamentReader
from tourney.record.stored_settings import with_damage
from tourney.seeds import derive

FORMAT = Format("tournament-series", version=1, max_bytes=5_000_000)
INDEX = "series.json"


@attrs.frozen
class SeriesIndex:
    """The content of `series.json`: the settings that all the folder's tournaments share."""

    settings: Any = attrs.field(validator=validate_settings)
    codes: list[str] = attrs.Factory(list)  # digests of the source that played each, in no order


def read_index(folder: Path) -> SeriesIndex | None:
    path = folder / INDEX
    return FORMAT.read(path, lambda data: structure(data, SeriesIndex)) if path.exists() else None


class Series:
    """Plays the tournaments that a folder lacks. The constructor checks the folder, and writes nothing."""

    def __init__(self, packed: PackedTournament, count: int, folder: Path) -> None:
        self._packed, self._folder = packed, folder
        earlier = read_index(folder)
        self.index = earlier if earlier and earlier.codes else SeriesIndex(packed.identity)
        check_same(folder, with_damage(self.index.settings), packed.identity)
        self.files = [folder / f"{number + 1:03}.db" for number in range(count)]
        self._seeds = {
            file: derive(packed.settings["seed"], "tournament", number) for number, file in enumerate(self.files, 1)
        }
        for file in filter(Path.exists, self.files):
            with TournamentReader(file) as saved:
                if not self.index.codes or saved.seed != self._seeds[file]:
                    raise InputError(f"{file} is not of this series, and nothing is overwritten: choose another --out")
        self.missing = [file for file in self.files if not file.exists()]

    def play(self, workers: Workers, show: Callable[[str, int, int], None]) -> None:
        check_same_code(self._folder, self.index.codes, code_digest())
        self._save_index()  # before any result, so that a seed drawn at random is not lost
        packed, running = self._packed.as_json(), dict[str, Path]()
        while True:
            done, total = len(self.files) - len(self.missing) - len(running), len(self.files)
            show(f"{done} of {total} tournaments", done, total)
            if done == total:
                return
            # Only a few at a time, since each takes the maps and models along and brings a large file back.
            for _ in range(min(len(self.missing), 2 * workers.capacity() - len(running))):
                file = self.missing.pop(0)
                running[name := f"tournament {int(file.stem)}"] = file
                workers.submit(Job(name, f"{__name__}:play", {"packed": packed, "seed": self._seeds[file]}))
            name, result = workers.take()
            self._save_tournament(running.pop(name), result)

    def _save_tournament(self, file: Path, result: dict[str, str]) -> None:
        check_same_code(self._folder, self.index.codes, result["code"])
        self.index.codes.append(result["code"])
        self._save_index()
        save_sent(result["file"], file)

    def _save_index(self) -> None:
        FORMAT.write(self._folder / INDEX, attrs.asdict(self.index), own=True)


def play(packed: dict[str, Any], seed: int) -> dict[str, str]:
    """Plays one tournament, in a worker."""
    with play_packed(PackedTournament(**packed), seed) as (_, file):
        return {"code": code_digest(), "file": as_text(file)}
