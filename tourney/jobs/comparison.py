"""Duels two bots in pairs of games, with one seed and the seats swapped, until a sequential test decides."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from tourney.files.validation import structure
from tourney.files.versioned_json import Format
from tourney.jobs.job import Job, Workers
from tourney.jobs.packed_tournament import PackedTournament, played
from tourney.jobs.saved_results import check_same, check_same_code, code_digest, kept_settings
from tourney.jobs.sequential_test import SequentialResult, SequentialTest
from tourney.seeds import derive

FORMAT = Format("bot-comparison", version=1, max_bytes=20_000_000)
MOST_PAIRS = 100_000


@attrs.frozen
class Pair:
    map: str
    scores: tuple[tuple[int, int], tuple[int, int]]  # A's and B's, with A in the first seat and then in the second
    faults: tuple[int, int]  # A's and B's
    code: str  # a digest of the source that played it

    @property
    def share(self) -> float:
        """Of the two duels that A won, with a draw as half."""
        return sum((a > b) + (a >= b) for a, b in self.scores) / 4


@attrs.frozen
class Kept:
    settings: Any = attrs.field(validator=kept_settings)
    pairs: list[Pair] = attrs.Factory(list)


def read_kept(path: Path) -> Kept | None:
    return FORMAT.read(path, lambda data: structure(data, Kept)) if path.exists() else None


class BotComparison:
    """Pairs count in the order of their seeds, never in that in which they finish."""

    def __init__(self, parcel: PackedTournament, test: SequentialTest, most_pairs: int, path: Path) -> None:
        self._parcel, self.test, self._most, self._path = parcel, test, most_pairs, path
        earlier = read_kept(path)
        self._kept = earlier if earlier and earlier.pairs else Kept(parcel.identity)
        check_same(path, self._kept.settings, parcel.identity)
        self.pairs: list[Pair] = []  # those that the test has seen
        self._catch_up()

    @property
    def finished(self) -> bool:
        return self.test.verdict is not SequentialResult.UNDECIDED or len(self.pairs) >= self._most

    def play(self, workers: Workers, show: Callable[[str, int, None], None]) -> None:
        self._check_code(code_digest())
        self._save()  # which keeps a seed that was drawn at random
        submitted, in_hand, early = len(self.pairs), 0, {}
        while not self.finished:
            counted = len(self.pairs)
            show(f"{counted} pairs: A wins {self.test.low:.1%} to {self.test.high:.1%} of duels", counted, None)
            for _ in range(min(self._most - submitted, 2 * workers.capacity() - in_hand)):
                submitted, in_hand = submitted + 1, in_hand + 1
                workers.submit(self._job(submitted))
            name, result = workers.take()
            early[name], in_hand = structure(result, Pair), in_hand - 1
            while not self.finished and (pair := early.pop(f"pair {len(self.pairs) + 1}", None)):
                self._check_code(pair.code)
                self._kept.pairs.append(pair)
                self._catch_up()
                self._save()

    def _check_code(self, new: str) -> None:
        check_same_code(self._path, [pair.code for pair in self._kept.pairs], new)

    def _catch_up(self) -> None:
        while not self.finished and len(self.pairs) < len(self._kept.pairs):
            self.pairs.append(self._kept.pairs[len(self.pairs)])
            self.test.add(self.pairs[-1].share)

    def _job(self, number: int) -> Job:
        seed, maps = derive(self._parcel.settings["seed"], "pair", number), self._parcel.maps
        # Drawn, not taken in turn: the test needs every pair to be like every other.
        parcel = attrs.evolve(self._parcel, maps=[maps[derive(seed, "map") % len(maps)]])
        return Job(f"pair {number}", f"{__name__}:play", {"parcel": parcel.as_json(), "seed": seed})

    def _save(self) -> None:
        FORMAT.write(self._path, attrs.asdict(self._kept), own=True)


def play(parcel: dict[str, Any], seed: int) -> dict[str, Any]:
    """The job."""
    packed, duels = PackedTournament(**parcel), []
    for swapped in (False, True):
        with played(packed, seed, swapped) as (results, _):
            duels.append([next(each for each in results.players if each.name == name) for name in packed.names])
    return {
        "map": packed.maps[0][0],
        "scores": [[player.score for player in duel] for duel in duels],
        "faults": [sum(count for duel in duels for _, count in duel[side].faults) for side in (0, 1)],
        "code": code_digest(),
    }
