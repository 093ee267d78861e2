"""What `tourney understudy train` fits, and its file."""

import random
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from tourney.files.validation import structure
from tourney.files.versioned_json import Format, numbers

from ..acts import KEY_STATES, TURN_CLASSES, Leap
from .features import MOOD_SIZE, SIZE, squashed

FORMAT = Format("understudy-model", version=1, max_bytes=5_000_000)
FOOT_CLASSES = KEY_STATES * len(Leap)
Floats = NDArray[np.float64]


@attrs.frozen(eq=False)
class DenseNetwork:
    """Rectified linear layers. The last row of each layer is its bias."""

    layers: list[Floats]

    def log_odds(self, inputs: Sequence[float]) -> Floats:
        values = np.array(inputs)
        for layer in self.layers[:-1]:
            values = np.maximum(values @ layer[:-1] + layer[-1], 0.0)
        return values @ self.layers[-1][:-1] + self.layers[-1][-1]

    @staticmethod
    def from_json(layers: Any, name: str, inputs: int, outputs: int) -> "DenseNetwork":
        if not isinstance(layers, list) or not 1 <= len(layers) <= 8:
            raise ValueError(f"{name} must be a list of 1 to 8 layers")
        read = []
        for layer in reversed(layers):
            read.append(numbers(layer, f"a layer of {name}", columns=outputs, limit=1e3))
            outputs = len(read[-1]) - 1
        if outputs != inputs:
            raise ValueError(f"{name} must have {inputs} inputs")
        return DenseNetwork(read[::-1])


@attrs.frozen(eq=False)
class Style:
    """A cluster of moods: a normal distribution, and the share of the people's time that it holds."""

    share: float
    mean: Floats
    spread: Floats  # a root of the covariance

    def as_json(self) -> list[float]:
        return np.concatenate([[self.share], self.mean, self.spread.ravel()]).round(3).tolist()

    @staticmethod
    def all_from_json(content: Any) -> list["Style"]:
        rows = numbers(content, "styles", columns=1 + MOOD_SIZE + MOOD_SIZE**2, limit=1e3)
        if not len(rows) or rows[:, 0].min() < 0.001:
            raise ValueError("there must be a style, and each must have a share of 0.001 or more")
        return [Style(row[0], row[1 : 1 + MOOD_SIZE], row[1 + MOOD_SIZE :].reshape(MOOD_SIZE, -1)) for row in rows]


@attrs.frozen
class TrainingOrigin:
    """What the model was fitted to."""

    credit: str
    maps: tuple[str, ...]
    people: int
    minutes: float
    seed: int


@attrs.frozen(eq=False)
class UnderstudyModel:
    """The two networks that give the odds of an act, and the styles from which moods are drawn."""

    origin: TrainingOrigin
    eyes: DenseNetwork  # the class of turn
    feet: DenseNetwork  # the keys and the leap, given that turn
    styles: list[Style]

    def draw_mood(self, rng: random.Random) -> list[float]:
        [style] = rng.choices(self.styles, [style.share for style in self.styles])
        return (style.mean + style.spread @ [max(-2.0, min(2.0, rng.gauss())) for _ in range(MOOD_SIZE)]).tolist()

    @staticmethod
    def from_json(content: dict[str, Any]) -> "UnderstudyModel":
        if not isinstance(content.get("origin"), dict):
            raise ValueError("its origin must be a table")
        return UnderstudyModel(
            structure(content["origin"], TrainingOrigin, "origin"),
            DenseNetwork.from_json(content.get("eyes"), "eyes", SIZE, TURN_CLASSES),
            DenseNetwork.from_json(content.get("feet"), "feet", SIZE + len(turn_inputs(0)), FOOT_CLASSES),
            Style.all_from_json(content.get("styles")),
        )

    def as_json(self) -> dict[str, Any]:
        networks = {"eyes": self.eyes, "feet": self.feet}
        layers = {name: [layer.round(3).tolist() for layer in net.layers] for name, net in networks.items()}
        return {"origin": attrs.asdict(self.origin), "styles": [style.as_json() for style in self.styles], **layers}


def turn_inputs(turn: float) -> tuple[float, float]:
    return squashed(turn), float(turn == 0)


def read_model(path: Path | None) -> UnderstudyModel:
    """Reads a model file, or the shipped model if `path` is None."""
    return FORMAT.read(path or Path(str(files("tourney_data.understudy") / "model.json")), UnderstudyModel.from_json)
