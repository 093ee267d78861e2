"""A series of seeded tournaments with the same settings, each in its own file in one folder."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from tourney.errors import InputError, WriteError
from tourney.files.validation import structure
from tourney.files.versioned_json import Format
from tourney.jobs.job import Job, Workers
from tourney.jobs.packed_tournament import PackedTournament, played
from tourney.jobs.saved_results import check_same, check_same_code, code_digest, kept_settings
from tourney.record.reader import TournamentReader
from tourney.seeds import derive

FORMAT = Format("tournament-series", version=1, max_bytes=5_000_000)
INDEX = "series.json"


@attrs.frozen
class Index:
    settings: Any = attrs.field(validator=kept_settings)
    codes: list[str] = attrs.Factory(list)  # digests of the source that played each, in no order


def read_index(folder: Path) -> Index | None:
    path = folder / INDEX
    return FORMAT.read(path, lambda data: structure(data, Index)) if path.exists() else None


class Series:
    """Making one checks what the folder holds, and writes nothing."""

    def __init__(self, parcel: PackedTournament, count: int, folder: Path) -> None:
        self._parcel, self._folder = parcel, folder
        earlier = read_index(folder)
        self.index = earlier if earlier and earlier.codes else Index(parcel.identity)
        check_same(folder, self.index.settings, parcel.identity)
        self.files = [folder / f"{number + 1:03}.db" for number in range(count)]
        self._seeds = {
            file: derive(parcel.settings["seed"], "tournament", number) for number, file in enumerate(self.files, 1)
        }
        for file in filter(Path.exists, self.files):
            with TournamentReader(file) as kept:
                if not self.index.codes or kept.seed != self._seeds[file]:
                    raise InputError(f"{file} is not of this series, and nothing is overwritten: choose another --out")
        self.missing = [file for file in self.files if not file.exists()]

    def play(self, workers: Workers, show: Callable[[str, int, int], None]) -> None:
        check_same_code(self._folder, self.index.codes, code_digest())
        self._save_index()  # which keeps a seed that was drawn at random
        parcel, in_hand = self._parcel.as_json(), dict[str, Path]()
        while True:
            done, total = len(self.files) - len(self.missing) - len(in_hand), len(self.files)
            show(f"{done} of {total} tournaments", done, total)
            if done == total:
                return
            # Only a few at a time, since each takes the maps and models along and brings a large file back.
            for _ in range(min(len(self.missing), 2 * workers.capacity() - len(in_hand))):
                file = self.missing.pop(0)
                in_hand[name := f"tournament {int(file.stem)}"] = file
                workers.submit(Job(name, f"{__name__}:play", {"parcel": parcel, "seed": self._seeds[file]}))
            name, result = workers.take()
            self._keep(in_hand.pop(name), result)

    def _keep(self, file: Path, result: dict[str, str]) -> None:
        check_same_code(self._folder, self.index.codes, result["code"])
        self.index.codes.append(result["code"])
        self._save_index()
        draft = file.with_name(f".{file.name}.part")
        try:
            draft.write_bytes(base64.b64decode(result["file"]))
            draft.rename(file)
        except OSError as error:
            raise WriteError(f"cannot write {file}: {error.strerror}") from error
        finally:
            draft.unlink(missing_ok=True)

    def _save_index(self) -> None:
        FORMAT.write(self._folder / INDEX, attrs.asdict(self.index), own=True)


def play(parcel: dict[str, Any], seed: int) -> dict[str, str]:
    """The job."""
    with played(PackedTournament(**parcel), seed) as (_, file):
        return {"code": code_digest(), "file": base64.b64encode(file.read_bytes()).decode()}
