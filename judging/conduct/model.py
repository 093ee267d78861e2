"""The judge as fitted to a library: a weight for each range of each cue, and a calibration by the length of the log."""

from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.conduct.cues import CUES, STARTS, Marks, marks
from judging.neural_gas.gas import Floats
from judging.sightings import Sightings

FEWEST_SAMPLES = 10
CONFIDENCE = 0.8
# A longer log is trusted no more than one of this length: what is left is how players differ, not noise.
LONGEST_CALIBRATED = 100


def features(shares: Floats) -> Floats:
    """The model's inputs, from the share of a log's samples in each range. The root lets a rare act count."""
    return np.sqrt(shares)


def calibration_terms(
    scores: Floats, sizes: Floats, fewest: int = FEWEST_SAMPLES, longest: int = LONGEST_CALIBRATED
) -> Floats:
    growth = np.log(np.minimum(sizes, longest) / fewest)
    return np.column_stack([scores, scores * growth, growth])


def verdicts_at(probabilities: Floats, confidence: float) -> NDArray[np.int64]:
    """1 for "human", -1 for "bot" and 0 for an abstention."""
    return np.sign(probabilities - 0.5).astype(np.int64) * (np.maximum(probabilities, 1 - probabilities) >= confidence)


@attrs.frozen(eq=False)
class ConductModel:
    """A logistic model of who is human, with a weight for each range of each cue."""

    weights: Floats
    bias: float
    calibration: Floats  # a weight for each term, and an intercept
    bounds: tuple[float, float]  # of its probabilities

    def probability(self, marks: Marks) -> float:
        """The chance that a log is a human's, if humans and bots are equally likely beforehand."""
        if len(marks) < FEWEST_SAMPLES:
            return 0.5
        score = features(marks.mean(axis=0, keepdims=True)) @ self.weights + self.bias
        (log_odds,) = calibration_terms(score, np.array([len(marks)])) @ self.calibration[:-1] + self.calibration[-1]
        return float(np.clip((1 + np.tanh(log_odds / 2)) / 2, *self.bounds))

    def in_play(self, sightings: Sightings) -> float:
        return self.probability(marks(sightings))

    @staticmethod
    def from_json(content: dict[str, Any]) -> "ConductModel":
        weights = np.concatenate([cue["weights"] for cue in content["cues"]])
        return ConductModel(weights, content["bias"], np.array(content["calibration"]), tuple(content["bounds"]))

    def as_json(self) -> dict[str, Any]:
        parts = np.split(self.weights.round(4), STARTS[1:-1])
        return {
            "cues": [
                {"name": cue.name, "edges": list(cue.edges), "weights": weights.tolist()}
                for cue, weights in zip(CUES, parts, strict=True)
            ],
            "bias": round(self.bias, 4),
            "calibration": self.calibration.round(4).tolist(),
            "bounds": [round(bound, 6) for bound in self.bounds],
        }
