"""What `tourney understudy train` fits to movement, and its part of the model file."""

import random
from typing import Any

import attrs
import numpy as np

from tourney.files.validation import structure
from tourney.files.versioned_json import numbers

from ...imitation.dense_network import DenseNetwork, Floats
from ..acts import KEY_STATES, TURN_CLASSES, Leap
from .features import MOOD_SIZE, SIZE, squashed

FOOT_CLASSES = KEY_STATES * len(Leap)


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
        layers = {"eyes": self.eyes.as_json(), "feet": self.feet.as_json()}
        return {"origin": attrs.asdict(self.origin), "styles": [style.as_json() for style in self.styles], **layers}


def turn_inputs(turn: float) -> tuple[float, float]:
    return squashed(turn), float(turn == 0)
