"""Duels two bots in pairs of games, with one seed and the seats swapped, until a sequential test decides."""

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
from tourney.jobs.sequential_test import SequentialResult, SequentialTest
from tourney.record.stored_settings import with_damage
from tourney.seeds import derive
from tourney.supervisor.entrants.native_entry import native_skill

FORMAT = Format("bot-comparison", version=1, max_bytes=20_000_000)
MOST_PAIRS = 100_000


@attrs.frozen
class Pair:
    """The result of two duels with one seed and one map, with the seats swapped."""

    map: str
    scores: tuple[tuple[int, int], tuple[int, int]]  # A's and B's, with A in the first seat and then in the second
    faults: tuple[int, int]  # A's and B's
    code: str  # a digest of the source that played it

    @property
    def share(self) -> float:
        """The share of the two duels that A won, with a draw as half."""
        return sum((a > b) + (a >= b) for a, b in self.scores) / 4


@attrs.frozen
class SavedComparison:
    """The content of a comparison's file."""

    settings: Any = attrs.field(validator=validate_settings)
    pairs: list[Pair] = attrs.Factory(list)


def duel_settings(a: str, b: str) -> tuple[dict[str, Any], bool]:
    """Also says whether they seat B first, as they do if only A is a native."""
    entries = [(entry, native_skill(entry)) for entry in (a, b)]
    bots, skills = [entry for entry, skill in entries if not skill], [skill for _, skill in entries if skill]
    players = {"bots": bots, "stand_ins": 0, "natives": len(skills), "native_skills": skills}
    return {"rules": "deathmatch", "rounds": 1} | players, bool(bots) and bots[0] != a


def read_comparison(path: Path) -> SavedComparison | None:
    return FORMAT.read(path, lambda data: structure(data, SavedComparison)) if path.exists() else None


class BotComparison:
    """Plays pairs and saves each, carrying on from any that the file already has.

    Pairs count in the order of their seeds, and not in the order in which they finish. With `keep_duels`, each
    duel's tournament file goes into `duel_folder`.
    """

    def __init__(
        self, packed: PackedTournament, b_first: bool, test: SequentialTest, most_pairs: int, path: Path,
        keep_duels: bool = False,
    ) -> None:  # fmt: skip
        self._packed, self.test, self._most, self._path = packed, test, most_pairs, path
        order = {"b_first": True} if b_first else {}
        self._options = order | ({"keep_duels": True} if keep_duels else {})
        earlier, identity = read_comparison(path), packed.identity | order
        self._saved = earlier if earlier and earlier.pairs else SavedComparison(identity)
        check_same(path, with_damage(self._saved.settings), identity)
        self.pairs: list[Pair] = []  # those that the test has seen
        self._catch_up()
        self.duel_folder = path.with_name(f"{path.stem}-duels") if keep_duels else None
        if self.duel_folder:
            # A run that was killed may have left the duels of one pair more than it saved.
            self._check_folder(self.duel_folder, len(self._saved.pairs) + bool(earlier))

    @property
    def kept_duels(self) -> list[Path]:
        """Of the pairs that count."""
        return [file for number in range(len(self.pairs)) for file in self._duel_files(number + 1) if file.exists()]

    @property
    def finished(self) -> bool:
        return self.test.verdict is not SequentialResult.UNDECIDED or len(self.pairs) >= self._most

    def play(self, workers: Workers, show: Callable[[str, int, None], None]) -> None:
        self._check_code(code_digest())
        self._save()  # before any result, so that a seed drawn at random is not lost
        submitted, running, early = len(self.pairs), 0, {}
        while not self.finished:
            counted = len(self.pairs)
            show(f"{counted} pairs: A wins {self.test.low:.1%} to {self.test.high:.1%} of duels", counted, None)
            for _ in range(min(self._most - submitted, 2 * workers.capacity() - running)):
                submitted, running = submitted + 1, running + 1
                workers.submit(self._job(submitted))
            name, result = workers.take()
            early[name], running = result, running - 1
            while not self.finished and (result := early.pop(f"pair {len(self.pairs) + 1}", None)):
                sent, pair = result.pop("files", []), structure(result, Pair)
                self._check_code(pair.code)
                for text, file in zip(sent, self._duel_files(len(self.pairs) + 1), strict=False):
                    save_sent(text, file)
                self._saved.pairs.append(pair)
                self._catch_up()
                self._save()

    def _duel_files(self, number: int) -> list[Path]:
        """Named for the pair, and for the bot that has the first seat."""
        return [self.duel_folder / f"{number:03}{first}.db" for first in "ab"] if self.duel_folder else []

    def _check_folder(self, folder: Path, pairs: int) -> None:
        ours = {file for number in range(pairs) for file in self._duel_files(number + 1)}
        if folder.is_file() or set(folder.glob("*[0-9][ab].db")) - ours:
            raise InputError(f"{folder} is not of this comparison, and nothing is overwritten: choose another --out")

    def _check_code(self, new: str) -> None:
        check_same_code(self._path, [pair.code for pair in self._saved.pairs], new)

    def _catch_up(self) -> None:
        """Gives the test the saved pairs that it has not seen, until it decides."""
        while not self.finished and len(self.pairs) < len(self._saved.pairs):
            self.pairs.append(self._saved.pairs[len(self.pairs)])
            self.test.add(self.pairs[-1].share)

    def _job(self, number: int) -> Job:
        seed, maps = derive(self._packed.settings["seed"], "pair", number), self._packed.maps
        # Drawn, not taken in turn: the test needs every pair to be like every other.
        packed = attrs.evolve(self._packed, maps=[maps[derive(seed, "map") % len(maps)]])
        arguments = {"packed": packed.as_json(), "seed": seed} | self._options
        return Job(f"pair {number}", f"{__name__}:play", arguments)

    def _save(self) -> None:
        FORMAT.write(self._path, attrs.asdict(self._saved), own=True)


def play(packed: dict[str, Any], seed: int, b_first: bool = False, keep_duels: bool = False) -> dict[str, Any]:
    """Plays one pair, in a worker."""
    tournament, duels, files = PackedTournament(**packed), [], []
    names = tournament.names[::-1] if b_first else tournament.names
    for swapped in (b_first, not b_first):
        with play_packed(tournament, seed, swapped) as (results, file):
            if keep_duels:
                files.append(as_text(file))
            duels.append([next(each for each in results.players if each.name == name) for name in names])
    return {
        "map": tournament.maps[0][0],
        "scores": [[player.score for player in duel] for duel in duels],
        "faults": [sum(count for duel in duels for _, count in duel[side].faults) for side in (0, 1)],
        "code": code_digest(),
    } | ({"files": files} if keep_duels else {})
