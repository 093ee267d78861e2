"""What FALCONBot has learned, and the file that holds it."""

import json
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.files.versioned_json import Format

from .network import Network
from .parameters import Parameters
from .state import BEHAVIOUR_INPUTS, WEAPONS, Behaviour

FORMAT = Format("falcon-knowledge", version=2, max_bytes=20_000_000)
_SHAPES = {"behaviour": (BEHAVIOUR_INPUTS, len(Behaviour)), "weapons": (1, len(WEAPONS))}


@attrs.frozen
class TrialResult:
    """The outcome of one training duel, which is a point on the learning curve."""

    opponent: str
    map: str
    score: int
    opponent_score: int
    epsilon: float  # the behaviour network's
    from_rules: float  # the share of behaviour decisions that came from a rule, and not from chance
    behaviour_rules: int
    weapon_rules: int


@attrs.frozen
class _StoredCode:
    state: list[float]
    action: list[float]
    reward: list[float]


@attrs.frozen
class _StoredKnowledge:
    version: int
    parameters: Parameters
    behaviour: list[_StoredCode]
    weapons: list[_StoredCode]
    trials: list[TrialResult] = attrs.Factory(list)


@attrs.define
class Knowledge:
    """The two networks, their parameters, and the trials that trained them."""

    parameters: Parameters  # its epsilon is the one for the next trial
    behaviour: Network
    weapons: Network
    trials: list[TrialResult] = attrs.Factory(list)
    version: int = FORMAT.version  # it says which inputs and behaviours the rules are about, so training keeps it

    @staticmethod
    def empty(parameters: Parameters) -> "Knowledge":
        return Knowledge(parameters, *(Network(*shape, parameters) for shape in _SHAPES.values()))  # type: ignore[arg-type]

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Knowledge":
        content = structure({key: value for key, value in data.items() if key != "format"}, _StoredKnowledge)
        if not 1 <= content.version <= FORMAT.version:
            raise InputError(f"falcon's knowledge has version {content.version}, which this tourney cannot play")
        knowledge = Knowledge.empty(content.parameters)
        _fill(knowledge.behaviour, content.behaviour, "behaviour")
        _fill(knowledge.weapons, content.weapons, "weapons")
        knowledge.trials, knowledge.version = content.trials, content.version
        return knowledge

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT.name,
            "version": self.version,
            "parameters": json.loads(json.dumps(attrs.asdict(self.parameters))),
            "trials": [attrs.asdict(trial) for trial in self.trials],
            "behaviour": _rows(self.behaviour),
            "weapons": _rows(self.weapons),
        }


def _fill(network: Network, codes: list[_StoredCode], name: str) -> None:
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
    return FORMAT.read(path, Knowledge.from_json, with_version=True)


def write_knowledge(knowledge: Knowledge, path: Path, own: bool = False) -> None:
    """Writes JSON with a line for each trial and each code. Set `own` to replace an earlier save at `path`."""
    parts = []
    for key, value in knowledge.as_json().items():
        lines = ",\n  ".join(map(json.dumps, value)) if isinstance(value, list) else ""
        parts.append(f' "{key}": [\n  {lines}\n ]' if lines else f' "{key}": {json.dumps(value)}')
    FORMAT.write_text(path, "{\n" + ",\n".join(parts) + "\n}\n", own)
