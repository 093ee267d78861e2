"""Sums up how the players moved and fought, a chunk of a file at a time, so that memory does not grow with it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.neural_gas.library import LONGEST_LOG
from judging.playlog import Sample
from tourney.gamedata.weapons import Weapon, weapon_of
from tourney.record.facts import Attempt
from tourney.record.reader import TournamentReader

CELL = 64  # units
_FARTHEST = 2**19  # Unreal's world ends here
_SIDE = 2 * _FARTHEST // CELL

Integers = NDArray[np.int64]


@attrs.define
class Visits:
    """How many of a player's recorded positions fell in each square of a map, seen from above."""

    _squares: Integers = attrs.Factory(lambda: np.zeros(0, np.int64))
    counts: NDArray[np.float64] = attrs.Factory(lambda: np.zeros(0))

    def add(self, poses: NDArray[Any]) -> None:
        poses = poses[(abs(poses["x"]) < _FARTHEST) & (abs(poses["y"]) < _FARTHEST)]
        column, row = ((poses[axis] // CELL).astype(np.int64) + _SIDE // 2 for axis in "xy")
        self._squares, index = np.unique(np.concatenate([self._squares, row * _SIDE + column]), return_inverse=True)
        self.counts = np.bincount(index, np.concatenate([self.counts, np.ones(len(poses))])).astype(float)

    @property
    def places(self) -> NDArray[np.float64]:
        """The x and y of each square's middle."""
        return (np.column_stack(divmod(self._squares, _SIDE)[::-1]) - _SIDE // 2 + 0.5) * CELL


@attrs.define
class MapPlay:
    """Where each player went on one map, over all its rounds."""

    name: str
    text: str  # empty if it was played on a UT2004 server
    rounds: int = 0
    visits: dict[str, Visits] = attrs.Factory(lambda: defaultdict(Visits))


@attrs.frozen
class PlayLog:
    """The first samples of what one observer saw of one player in one round."""

    length: int  # before it was cut
    samples: Sequence[Sample]


@attrs.define
class PlayTotals:
    """Weapons, positions and play logs over all scored rounds, by the players' pooled names."""

    held: dict[str, Counter[Weapon]] = attrs.Factory(lambda: defaultdict(Counter))  # recorded poses
    frags: dict[str, Counter[Weapon | None]] = attrs.Factory(lambda: defaultdict(Counter))
    maps: dict[tuple[str, str], MapPlay] = attrs.Factory(dict)
    logs: dict[str, PlayLog] = attrs.Factory(dict)  # the longest that one observer kept in one round

    def add(self, file: TournamentReader, attempt: Attempt, names: dict[str, str]) -> None:
        """`names` gives the pooled name of each of the file's players, in seat order."""
        for frag in file.frags(attempt):
            if frag.killer is not None and not frag.suicide:
                self.frags[names[frag.killer]][weapon_of(frag.cause)] += 1
        text = file.map_text(attempt)
        level = self.maps.setdefault((attempt.map_name, text), MapPlay(attempt.map_name, text))
        level.rounds += 1
        for chunk in file.track(attempt, "poses"):
            for seat, name in enumerate(names.values()):
                if len(poses := chunk[chunk["player"] == seat]):
                    level.visits[name].add(poses)
                    held = np.bincount(poses["weapon"], minlength=len(Weapon) + 1)
                    self.held[name] += Counter({weapon: int(held[weapon]) for weapon in Weapon})
        self._keep_longest_logs(file, attempt, names)

    def _keep_longest_logs(self, file: TournamentReader, attempt: Attempt, names: dict[str, str]) -> None:
        lengths: Counter[tuple[str, str]] = Counter()
        logs = defaultdict(list)
        for observer, sample in file.samples(attempt):
            lengths[key := (sample.opponent, observer)] += 1
            if lengths[key] <= LONGEST_LOG:
                logs[key].append(sample)
        for key, length in sorted(lengths.items()):
            name = names[key[0]]
            if name not in self.logs or length > self.logs[name].length:
                self.logs[name] = PlayLog(length, logs[key])
