"""What is learned from recorded fights, and the file that holds it."""

import functools
import random
from importlib.resources import files
from pathlib import Path
from typing import Any

import attrs

from tourney.files.validation import structure
from tourney.files.versioned_json import Format

from .dense_network import DenseNetwork
from .features import INPUTS, STYLE_SIZE
from .mixture import OUTPUTS
from .strafing import Rhythm

FORMAT = Format("understudy-model", version=2, max_bytes=5_000_000)
_ODDEST_STYLE = 1.25  # standard deviations


@attrs.frozen
class FightingOrigin:
    """What the model was fitted to. The minutes are those of fighting."""

    credit: str
    people: int
    minutes: float
    seed: int


@attrs.frozen(eq=False)
class FightingModel:
    """The aiming network, and the rhythm of the feet.

    A style is an input of the network, which is scaled so that the people's styles have a standard normal spread.
    """

    origin: FightingOrigin
    aim: DenseNetwork
    rhythm: Rhythm

    @staticmethod
    def from_json(content: Any) -> "FightingModel":
        if not isinstance(content, dict) or not isinstance(content.get("origin"), dict):
            raise ValueError("fighting must be a table with an origin")
        return FightingModel(
            structure(content["origin"], FightingOrigin, "origin"),
            DenseNetwork.from_json(content.get("aim"), "aim", INPUTS, OUTPUTS),
            Rhythm.from_json(content.get("rhythm")),
        )

    def as_json(self) -> dict[str, Any]:
        return {"origin": attrs.asdict(self.origin), "rhythm": self.rhythm.as_json(), "aim": self.aim.as_json()}


def draw_style(rng: random.Random) -> list[float]:
    return [max(-_ODDEST_STYLE, min(_ODDEST_STYLE, rng.gauss())) for _ in range(STYLE_SIZE)]


def shipped_file(name: str) -> Path:
    return Path(str(files("tourney_data.understudy") / name))


@functools.cache
def shipped_fighting() -> FightingModel:
    return FORMAT.read(shipped_file("fighting.json"), lambda content: FightingModel.from_json(content.get("fighting")))
