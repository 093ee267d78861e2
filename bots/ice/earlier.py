"""The two earlier ICE bots of the paper's experiment (section VI), as variations of `ice`.

The paper describes them only by what they lack. Each keeps every part of `ice` that it does not say was different.
"""

from pathlib import Path
from typing import Any

import attrs

from tourney.agent import Opponent
from tourney.gamebots.messages import FastTraceResult
from tourney.gamebots.vocabulary import Message

from .bot import Ice
from .features import FAR, FULL_ENDURANCE, Features
from .hiding import HideAndShoot
from .tactics import Tactic

_WEAK_BELOW, _CURE_WITHIN = 50, 900.0


class IceCec2011(Ice):
    """ICE-CEC2011: as ice, but hides and shoots where ice would stand and observe."""

    def __init__(self) -> None:
        super().__init__()
        self._hiding = HideAndShoot(self, self._manoeuvres)

    def on_message(self, message: Message) -> None:
        if isinstance(message, FastTraceResult):
            self._hiding.read(message)

    def choose_tactic(self, features: Features) -> Tactic:
        tactic = super().choose_tactic(features)
        return Tactic.HIDE_AND_SHOOT if tactic is Tactic.OBSERVE else tactic

    def manoeuvre(self, tactic: Tactic, target: Opponent) -> None:
        if tactic is Tactic.HIDE_AND_SHOOT:
            self._hiding.carry_out(target)
        else:
            super().manoeuvre(tactic, target)

    def follow(self, target: Opponent) -> bool:
        if not self._hiding.stays_hidden(target):
            return super().follow(target)
        if not self.navigator.leaps_within(0):
            self.stop()
        return True


class IceCig2010(Ice):
    """ICE-CIG2010: picks weapons as ice does, but tactics by fixed rules, and never judges."""

    @attrs.frozen
    class Options:
        """Of the model it uses only the weapon network."""

        model: Path | None = None

    @classmethod
    def load(cls, options: Any) -> dict[str, Any]:
        return Ice.load(Ice.Options(options.model, judge=False))

    def choose_tactic(self, features: Features) -> Tactic:
        if features.endurance * FULL_ENDURANCE >= _WEAK_BELOW:
            return Tactic.APPROACH
        return Tactic.RECOVER if features.cure_distance * FAR < _CURE_WITHIN else Tactic.RETREAT
