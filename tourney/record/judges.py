"""The file of a fitted conduct judge. It holds weights and counts, and nobody's name or play."""

from collections import Counter
from pathlib import Path
from typing import Any

import attrs

from judging.conduct.aim import AIM_CUES, CUE_OF_RANGE
from judging.conduct.cues import CUES
from judging.conduct.model import ConductModel
from judging.conduct.people_model import VANTAGES, PeopleModel
from judging.neural_gas.library import Library
from judging.votes import Kind
from tourney.agent.judge import SHIPPED_MODEL
from tourney.files.validation import structure
from tourney.files.versioned_json import Format, numbers

_FORMAT = Format("judge-model", version=2, max_bytes=1_000_000)


@attrs.frozen
class JudgeOrigin:
    """What a model was fitted on. If `synthetic`, its stand-ins counted as human."""

    synthetic: bool
    people: int
    stand_ins: int
    programs: int
    logs: int

    @staticmethod
    def of(library: Library) -> "JudgeOrigin":
        kinds = Counter(kind for kind, _ in {log.identity for log in library.logs})
        programs = kinds[Kind.BOT] + kinds[Kind.NATIVE]
        return JudgeOrigin(library.synthetic, library.people, kinds[Kind.STAND_IN], programs, len(library.logs))


@attrs.frozen
class _StoredCue:
    name: str
    edges: tuple[float, ...]
    weights: tuple[float, ...]


@attrs.frozen
class _StoredModel:
    fitted_on: JudgeOrigin
    cues: tuple[_StoredCue, ...]
    bias: float
    calibration: tuple[float, float, float, float]
    bounds: tuple[float, float]


@attrs.frozen
class _StoredAimCue:
    name: str
    edges: tuple[float, ...]


@attrs.frozen
class _StoredVantage:
    name: str
    usual: Any
    spread: Any
    styles: Any
    spread_left: Any
    too_often: Any
    too_seldom: Any
    bias: float
    calibration: tuple[float, float, float, float]


@attrs.frozen
class _StoredPeopleModel:
    """Since version 2."""

    fitted_on: JudgeOrigin
    credit: str
    aim_cues: tuple[_StoredAimCue, ...]
    vantages: tuple[_StoredVantage, ...]
    bounds: tuple[float, float]


def read_judge(path: Path | None = None) -> dict[str, Any]:
    """A model for `tourney.agent.Judge`, in a form that a bot's `load` can return. None reads the shipped one."""
    return _FORMAT.read(Path(path or str(SHIPPED_MODEL)), _parse)


def write_judge(path: Path, model: ConductModel | PeopleModel, origin: JudgeOrigin) -> None:
    _FORMAT.write(path, {"fitted_on": attrs.asdict(origin)} | model.as_json())


def _parse(content: dict[str, Any]) -> dict[str, Any]:
    stored = _people_model(content) if "vantages" in content else _library_model(content)
    if not 0 <= stored.bounds[0] < 0.5 < stored.bounds[1] <= 1:
        raise ValueError("its bounds must be two probabilities, one on each side of 0.5")
    return attrs.asdict(stored)


def _people_model(content: dict[str, Any]) -> _StoredPeopleModel:
    stored, ranges = structure(content, _StoredPeopleModel), len(CUE_OF_RANGE)
    if [(cue.name, cue.edges) for cue in stored.aim_cues] != list(AIM_CUES.items()):
        raise ValueError("its cues, or their edges, are not those of its version")
    if [part.name for part in stored.vantages] != [vantage.name for vantage in VANTAGES]:
        raise ValueError(f"its vantages must be {', '.join(vantage.name for vantage in VANTAGES)}")
    for part in stored.vantages:
        name = part.name
        numbers([part.bias, *part.calibration], f"the bias or calibration of {name!r}")
        numbers(part.styles, f"{name}.styles", columns=ranges, limit=1)
        for key, least in (("usual", 0), ("spread", 1e-4), ("spread_left", 1e-4), ("too_often", 0), ("too_seldom", 0)):
            values = numbers(getattr(part, key), f"{name}.{key}")
            if len(values) != ranges or values.min() < least:
                raise ValueError(f"{name}.{key} must have {ranges} numbers of at least {least}")
    return stored


def _library_model(content: dict[str, Any]) -> _StoredModel:
    stored = structure(content, _StoredModel)
    if [(cue.name, cue.edges) for cue in stored.cues] != [(cue.name, cue.edges) for cue in CUES]:
        raise ValueError("its cues, or their edges, are not those of its version")
    for cue in stored.cues:
        if len(numbers(cue.weights, f"the cue {cue.name!r}")) != len(cue.edges) + 1:
            raise ValueError(f"the cue {cue.name!r} must have {len(cue.edges) + 1} weights")
    numbers([stored.bias, *stored.calibration], "its bias or calibration")
    return stored
