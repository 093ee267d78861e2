"""The judge as fitted to recordings of people, as the shipped one is: it asks how unlike them a player's aim is."""

from typing import Any

import attrs
import numpy as np

from judging.conduct.aim import AIM_CUES, CUE_OF_RANGE, Aim, aim_marks
from judging.conduct.model import FEWEST_SAMPLES, ConductModel, calibration_terms
from judging.fights.view import RATE
from judging.movement.recording import Floats
from judging.sightings import Sightings

_SAME_CUE = (CUE_OF_RANGE[:, None] == CUE_OF_RANGE).astype(float)
_USUAL_STEPS = 8  # of people's play are added to each cue, so that one that seldom applied says little
_TOLERATED = 1.0  # spreads
_TAPER = 2.0  # spreads beyond that, a departure counts ever less, so that no one cue decides


@attrs.frozen
class Vantage:
    """How well a player is seen. Each vantage has its own figures in a model."""

    name: str
    rate: float  # steps a second
    sizes: tuple[int, ...]  # in steps, at which it is calibrated. It says nothing on fewer than the first.


RECORDED = Vantage("recorded", RATE, (100, 200, 400, 800, 1600))
IN_PLAY = Vantage("in play", 4.4, (FEWEST_SAMPLES, 25, 50, 100, 200, 400))
SLOW_CYCLE = Vantage("in play at a slow cycle", 1.7, (FEWEST_SAMPLES, 25, 50, 100, 200))
VANTAGES = RECORDED, IN_PLAY, SLOW_CYCLE
_SLOW = 3.0  # steps a second


def shares_of(counts: Floats) -> Floats:
    """Each range's share of its own cue's counts."""
    return counts / (counts @ _SAME_CUE)


def differences(counts: Floats, usual: Floats) -> Floats:
    """From people's usual shares. The root lets a rare act count."""
    return np.sqrt(shares_of(counts + _USUAL_STEPS * usual + 1e-9)) - np.sqrt(usual)


@attrs.frozen(eq=False)
class Norms:
    """How people aim, with a figure for each range of each cue. `styles` has a row for each main way that they vary."""

    usual: Floats
    spread: Floats
    styles: Floats
    spread_left: Floats  # once a player's style is allowed for

    def departures(self, counts: Floats) -> Floats:
        """How far beyond people's spread each range is: first for too often, then for too seldom."""
        found = differences(counts, self.usual) / self.spread
        found = (found - found @ self.styles.T @ self.styles) / self.spread_left
        return _TAPER * np.log1p(np.maximum(np.hstack([found, -found]) - _TOLERATED, 0) / _TAPER)


@attrs.frozen(eq=False)
class Unlikeness:
    """Scores play from one vantage. No cost is negative, so nothing that people do not do can make a player human."""

    norms: Norms
    costs: Floats  # of each departure
    bias: float
    calibration: Floats  # a weight for each term, and an intercept

    def scores(self, counts: Floats) -> Floats:
        return self.bias - self.norms.departures(counts) @ self.costs

    @staticmethod
    def from_json(content: dict[str, Any]) -> "Unlikeness":
        styles = np.reshape(content["styles"], (-1, len(CUE_OF_RANGE)))
        norms = Norms(np.array(content["usual"]), np.array(content["spread"]), styles, np.array(content["spread_left"]))
        costs = np.concatenate([content["too_often"], content["too_seldom"]])
        return Unlikeness(norms, costs, content["bias"], np.array(content["calibration"]))

    def as_json(self) -> dict[str, Any]:
        often, seldom = np.split(self.costs, 2)
        parts = attrs.asdict(self.norms) | {"too_often": often, "too_seldom": seldom}
        parts |= {"bias": self.bias, "calibration": self.calibration}
        return {name: np.round(values, 4).tolist() for name, values in parts.items()}


@attrs.frozen(eq=False)
class PeopleModel:
    """Gives the chance that a player is human, if humans and bots are equally likely beforehand."""

    parts: dict[Vantage, Unlikeness]
    bounds: tuple[float, float]  # of its probabilities
    credit: str  # to those who recorded the people

    def probability(self, vantage: Vantage, counts: Floats, steps: int) -> float | None:
        """`counts` sums the player's `aim_marks`, of which there are `steps`. None if those are too few."""
        if steps < vantage.sizes[0]:
            return None
        part, (low, high) = self.parts[vantage], self.bounds
        terms = calibration_terms(part.scores(counts[None]), np.array([steps]), vantage.sizes[0], vantage.sizes[-1])
        (log_odds,) = terms @ part.calibration[:-1] + part.calibration[-1]
        # Each half is squeezed and not clipped, so that even odds stay even and players stay in order.
        sureness = float(np.tanh(log_odds / 2))
        return 0.5 + sureness * (high - 0.5 if sureness > 0 else 0.5 - low)

    def in_play(self, sightings: Sightings) -> float:
        aim = Aim.of_sightings(sightings)
        marks = aim_marks(aim)
        found = self.probability(SLOW_CYCLE if aim.rate < _SLOW else IN_PLAY, marks.sum(axis=0), len(marks))
        return 0.5 if found is None else found

    def least_human_cue(self, counts: Floats) -> str:
        """The cue that costs a recorded player most."""
        part = self.parts[RECORDED]
        costs = np.bincount(np.tile(CUE_OF_RANGE, 2), part.norms.departures(counts) * part.costs)
        return list(AIM_CUES)[costs.argmax()]

    @staticmethod
    def from_json(content: dict[str, Any]) -> "PeopleModel":
        parts = dict(zip(VANTAGES, map(Unlikeness.from_json, content["vantages"]), strict=True))
        return PeopleModel(parts, tuple(content["bounds"]), content["credit"])

    def as_json(self) -> dict[str, Any]:
        return {
            "credit": self.credit,
            "aim_cues": [{"name": name, "edges": edges} for name, edges in AIM_CUES.items()],
            "vantages": [{"name": vantage.name} | self.parts[vantage].as_json() for vantage in VANTAGES],
            "bounds": [round(bound, 6) for bound in self.bounds],
        }


def model_of(content: dict[str, Any]) -> ConductModel | PeopleModel:
    """Whichever kind of model a file holds."""
    return PeopleModel.from_json(content) if "vantages" in content else ConductModel.from_json(content)
