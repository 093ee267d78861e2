"""What `tourney ice train` evolves, and its file."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import attrs

from tourney.files.validation import structure
from tourney.files.versioned_json import Format

from .features import Features
from .network import NeatNetwork
from .tactics import Tactic
from .weapons import SITUATION_SIZE, WEAPONS

_FORMAT = Format("ice-model", version=1, max_bytes=2_000_000)


@attrs.frozen
class Hierarchy:
    """The three networks that choose a tactic. Each answers above 0.5 for the first choice in its name."""

    active_or_passive: NeatNetwork
    approach_or_observe: NeatNetwork
    recover_or_retreat: NeatNetwork

    def __attrs_post_init__(self) -> None:
        for name, network in attrs.asdict(self, recurse=False).items():
            network.check(name, len(Features._fields), 1)

    def choose(self, features: Features) -> Tactic:
        if self.active_or_passive.activate(features)[0] > 0.5:
            return Tactic.APPROACH if self.approach_or_observe.activate(features)[0] > 0.5 else Tactic.OBSERVE
        return Tactic.RECOVER if self.recover_or_retreat.activate(features)[0] > 0.5 else Tactic.RETREAT


@attrs.frozen
class IceModel:
    """The tactic networks, the weapon network, and how they were trained."""

    teachers: tuple[str, ...]
    synthetic: bool  # whether any teacher was a script
    seed: int
    tactics: Hierarchy
    weapons: NeatNetwork

    def __attrs_post_init__(self) -> None:
        self.weapons.check("weapons", SITUATION_SIZE, len(WEAPONS))

    @staticmethod
    def from_json(content: dict[str, Any]) -> "IceModel":
        return structure(content, IceModel)

    def as_json(self) -> dict[str, Any]:
        return attrs.asdict(self)


def read_model(path: Path | None) -> IceModel:
    """Reads a model file, or the shipped model if `path` is None."""
    return _FORMAT.read(path or Path(str(files("tourney_data.ice") / "model.json")), IceModel.from_json)


def write_model(path: Path, model: IceModel) -> None:
    _FORMAT.write(path, model.as_json())
