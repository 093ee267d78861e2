"""Who picks the tactics in a lesson: a person, or a synthetic teacher."""

import math
import random
from enum import StrEnum

from ..features import FAR, FULL_ENDURANCE, LONG_WATCH, Features
from ..tactics import TAUGHT, Tactic

_REACTION, _HELD_FOR = (0.0, 0.4), (0.5, 1.0)
_WRONG_KEY_CHANCE = 0.03


class Teacher:
    """Holds the tactic that was last chosen. For a person, the teaching screen sets it."""

    def __init__(self) -> None:
        self.tactic = Tactic.APPROACH

    def consider(self, time: float, features: Features) -> None:
        """Called before each decision, for a synthetic teacher to choose."""

    def begin_round(self) -> None:
        self.tactic = Tactic.APPROACH


class Script(StrEnum):
    """The synthetic teachers that `--teacher` can name."""

    WATCHFUL = "watchful"
    BOLD = "bold"
    TIMID = "timid"


class ScriptedTeacher(Teacher):
    """A synthetic teacher. It follows a few rules, but reacts late, holds a choice and sometimes hits a wrong key."""

    def __init__(self, script: Script, seed: int) -> None:
        super().__init__()
        self._rule = {Script.WATCHFUL: _watchful, Script.BOLD: _bold, Script.TIMID: _timid}[script]
        self._rng = random.Random(seed)
        self.begin_round()

    def begin_round(self) -> None:
        super().begin_round()
        self._held_until, self._presses_at = 0.0, math.inf

    def consider(self, time: float, features: Features) -> None:
        wanted, rng = self._rule(features), self._rng
        if wanted is self.tactic:
            self._presses_at = math.inf
        elif self._presses_at == math.inf:
            self._presses_at = max(self._held_until, time + rng.uniform(*_REACTION))
        elif time >= self._presses_at:
            self.tactic = rng.choice(TAUGHT) if rng.random() < _WRONG_KEY_CHANCE else wanted
            self._held_until, self._presses_at = time + rng.uniform(*_HELD_FOR), math.inf


def _watchful(now: Features) -> Tactic:
    """A judge: stops to look at anyone new while it is safe, and backs out of a fight that it is losing."""
    endurance, distance = now.endurance * FULL_ENDURANCE, now.distance * FAR
    if endurance < 55:
        return Tactic.RECOVER if now.cure_distance * FAR < 900 else Tactic.RETREAT
    if now.target_power > now.own_power + 0.2 and distance < 500:
        return Tactic.RETREAT
    is_new = not now.tagged and now.observation_time * LONG_WATCH < 20
    return Tactic.OBSERVE if is_new and distance > 700 and now.health_change >= 0.48 else Tactic.APPROACH


def _bold(now: Features) -> Tactic:
    """Closes in until it is nearly dead, and stops only for someone far off with their back turned."""
    if now.endurance * FULL_ENDURANCE < 30:
        return Tactic.RECOVER if now.cure_distance * FAR < 900 else Tactic.RETREAT
    return Tactic.OBSERVE if now.distance * FAR > 1500 and now.direction > 0.6 else Tactic.APPROACH


def _timid(now: Features) -> Tactic:
    """Keeps its distance, heals at the first scratch, and closes in only with the better weapon."""
    if now.endurance * FULL_ENDURANCE < 85:
        return Tactic.RECOVER
    if now.distance * FAR < 900:
        return Tactic.RETREAT
    return Tactic.APPROACH if now.own_power > now.target_power + 0.3 else Tactic.OBSERVE
