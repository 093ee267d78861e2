"""The file that a lesson leaves: each situation with the tactic that the teacher had chosen."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from judging.neural_gas.gas import Floats
from tourney.errors import unknown
from tourney.files.validation import structure
from tourney.files.versioned_json import Format, numbers

from ..features import Features
from ..tactics import TAUGHT, Tactic

_FORMAT = Format("ice-tactic-log", version=1, max_bytes=100_000_000)

Row = tuple[float, Features, Tactic]  # the float is the game time


@attrs.frozen(eq=False)
class LoggedRound:
    """The features and the teacher's tactic at each decision of one round."""

    map: str
    times: Floats
    features: Floats  # a row for each time
    tactics: tuple[Tactic, ...]

    @staticmethod
    def of(map_name: str, rows: Sequence[Row]) -> "LoggedRound":
        times, features, tactics = zip(*rows, strict=True)
        return LoggedRound(map_name, np.array(times).round(3), np.array(features).round(4), tactics)


@attrs.frozen
class TacticLog:
    """The rounds of one lesson, and who taught it."""

    teacher: str
    synthetic: bool
    seed: int
    rounds: tuple[LoggedRound, ...]


@attrs.frozen
class _StoredRound:
    map: str
    times: Any
    features: Any
    tactics: list[str]


@attrs.frozen
class _StoredTacticLog:
    teacher: str
    synthetic: bool
    seed: int
    features: tuple[str, ...]
    rounds: tuple[_StoredRound, ...]


def write_log(path: Path, log: TacticLog) -> None:
    rounds = tuple(
        _StoredRound(each.map, each.times.tolist(), each.features.tolist(), [tactic.word for tactic in each.tactics])
        for each in log.rounds
    )
    _FORMAT.write(path, attrs.asdict(_StoredTacticLog(log.teacher, log.synthetic, log.seed, Features._fields, rounds)))


def read_log(path: Path) -> TacticLog:
    return _FORMAT.read(path, _parse)


def _parse(content: dict[str, Any]) -> TacticLog:
    stored = structure(content, _StoredTacticLog)
    if stored.features != Features._fields:
        raise ValueError(f"its features must be {', '.join(Features._fields)}")
    rounds = [_parse_round(each, f"rounds[{index}]") for index, each in enumerate(stored.rounds)]
    return TacticLog(stored.teacher, stored.synthetic, stored.seed, tuple(each for each in rounds if each.tactics))


def _parse_round(stored: _StoredRound, where: str) -> LoggedRound:
    times = numbers(stored.times, f"{where}.times")
    features = numbers(stored.features, f"{where}.features", len(Features._fields), limit=1)
    if (features < 0).any():
        raise ValueError(f"{where}.features has a number that is out of range")
    named = {tactic.word: tactic for tactic in TAUGHT}
    for index, word in enumerate(stored.tactics):
        if word not in named:
            raise unknown(f"tactic at {where}.tactics[{index}]", word, named)
    if not len(times) == len(features) == len(stored.tactics):
        raise ValueError(f"{where} must have as many times as features and tactics")
    return LoggedRound(stored.map, times, features, tuple(named[word] for word in stored.tactics))
