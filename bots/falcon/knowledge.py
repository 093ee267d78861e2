"""What FALCONBot has learned, and the file that holds it."""

import json
import os
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from tourney.errors import InputError
from tourney.structuring import structure

from .network import Network
from .parameters import Parameters
from .state import BEHAVIOUR_INPUTS, WEAPONS, Behaviour

FORMAT, KIND = 1, "falcon knowledge"
MAX_BYTES = 20_000_000
_SHAPES = {"behaviour": (BEHAVIOUR_INPUTS, len(Behaviour)), "weapons": (1, len(WEAPONS))}


@attrs.frozen
class Trial:
    """A point of the learning curve."""

    opponent: str
    map: str
    score: int
    opponent_score: int
    epsilon: float  # the behaviour network's
    from_rules: float  # the share of behaviour decisions
    behaviour_rules: int
    weapon_rules: int


@attrs.frozen
class _Code:
    state: list[float]
    action: list[float]
    reward: list[float]


@attrs.frozen
class _Content:
    format: int
    kind: str
    parameters: Parameters
    behaviour: list[_Code]
    weapons: list[_Code]
    trials: list[Trial] = attrs.Factory(list)


@attrs.define
class Knowledge:
    parameters: Parameters  # its epsilon is the one for the next trial
    behaviour: Network
    weapons: Network
    trials: list[Trial] = attrs.Factory(list)

    @staticmethod
    def empty(parameters: Parameters) -> "Knowledge":
        return Knowledge(parameters, *(Network(*shape, parameters) for shape in _SHAPES.values()))  # type: ignore[arg-type]

    @staticmethod
    def from_json(data: Any) -> "Knowledge":
        if not isinstance(data, dict) or data.get("kind") != KIND:
            raise InputError(f'it is not FALCONBot\'s knowledge: it lacks "kind": "{KIND}"')
        if data.get("format") != FORMAT:
            raise InputError(f"it has format {data.get('format')!r:.20}, and this tourney reads format {FORMAT}")
        content = structure(data, _Content)
        knowledge = Knowledge.empty(content.parameters)
        _fill(knowledge.behaviour, content.behaviour, "behaviour")
        _fill(knowledge.weapons, content.weapons, "weapons")
        knowledge.trials = content.trials
        return knowledge

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "kind": KIND,
            "parameters": json.loads(json.dumps(attrs.asdict(self.parameters))),
            "trials": [attrs.asdict(trial) for trial in self.trials],
            "behaviour": _rows(self.behaviour),
            "weapons": _rows(self.weapons),
        }


def _fill(network: Network, codes: list[_Code], name: str) -> None:
    shape = 2 * network.inputs, 2 * network.actions, 2
    for index, code in enumerate(codes):
        found = len(code.state), len(code.action), len(code.reward)
        if found != shape:
            raise InputError(
                f"{name}[{index}] is of another shape: its state, action and reward have {found} weights, not {shape}"
            )
        if not all(0 <= weight <= 1 for weight in code.state + code.action + code.reward):
            raise InputError(f"{name}[{index}] has a weight outside 0 to 1")
    network.add_codes(np.array([code.state + code.action + code.reward for code in codes]).reshape(-1, sum(shape)))


def _rows(network: Network) -> list[dict[str, list[float]]]:
    split = 2 * network.inputs
    rows = [[int(weight) if weight in (0, 1) else weight for weight in row] for row in network.codes.round(6).tolist()]
    return [{"state": row[:split], "action": row[split:-2], "reward": row[-2:]} for row in rows]


def read_knowledge(path: Path) -> Knowledge:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is over the limit of {MAX_BYTES:,} bytes")
        return Knowledge.from_json(json.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: it is not valid JSON ({error})") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def write_knowledge(knowledge: Knowledge, path: Path) -> None:
    """Replaces the file in one step, with a line for each trial and each code."""
    parts = []
    for key, value in knowledge.as_json().items():
        lines = ",\n  ".join(map(json.dumps, value)) if isinstance(value, list) else ""
        parts.append(f' "{key}": [\n  {lines}\n ]' if lines else f' "{key}": {json.dumps(value)}')
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
