"""Lets any bot judge its opponents by all that it sees of them."""

import json
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from attrs import frozen

from judging.conduct.model import CONFIDENCE, ConductModel, verdicts_at
from judging.conduct.people_model import PeopleModel, model_of
from judging.neural_gas.library import LONGEST_LOG
from judging.playlog import PlayLogger
from judging.sightings import Sightings, as_sightings, first
from tourney.agent.bot import Bot
from tourney.agent.world import Opponent

SHIPPED_MODEL = files("tourney_data.judge") / "model.json"
_RECONSIDERED_EVERY = 5  # samples


@frozen
class Opinion:
    """What a `Judge` makes of one opponent so far."""

    probability: float  # that the opponent is human
    human: bool | None  # the verdict; None abstains
    samples: int  # that it rests on


class Judge:
    """Estimates whether each opponent is human. Once made, it watches by itself before each `think`.

    `model` is from `read_judge`, and None is the shipped one. It abstains unless its verdict is at least as likely as
    `confidence`.
    """

    def __init__(self, bot: Bot, model: dict[str, Any] | None = None, confidence: float = CONFIDENCE) -> None:
        if not 0.5 <= confidence <= 1:
            raise ValueError(f"a judge's confidence must be from 0.5 to 1, not {confidence}")
        self._bot, self._confidence = bot, confidence
        self._model = _shipped() if model is None else model_of(model)
        self._logger = PlayLogger()
        self._logs: dict[str, list[tuple[float, ...]]] = defaultdict(list)
        self._counts: dict[str, int] = defaultdict(int)
        self._last: tuple[float, ...] = ()  # the target in the batch before, if that has yet to be logged
        self._opinions: dict[str, Opinion] = defaultdict(lambda: Opinion(0.5, None, 0))
        bot.world.watchers.append(self)

    def opinion(self, opponent: Opponent) -> Opinion:
        """From all that the bot has seen of them this round. It costs next to nothing to ask again."""
        samples = self._counts[opponent.id] // _RECONSIDERED_EVERY * _RECONSIDERED_EVERY
        if samples > self._opinions[opponent.id].samples:
            probability = self._model.in_play(first(self._sightings(opponent), samples))
            (said,) = verdicts_at(np.array([probability]), self._confidence).tolist()
            self._opinions[opponent.id] = Opinion(probability, said > 0 if said else None, samples)
        return self._opinions[opponent.id]

    def _sightings(self, opponent: Opponent) -> Sightings:
        return as_sightings(self._logs[opponent.id])

    def watch(self) -> None:
        world, me = self._bot.world, self._bot.me
        sample = self._logger.observe(world.time, me.position, {o.id: (o.position, "") for o in world.visible})
        target = world.opponent(self._logger.target)
        if target is None or self._counts[target.id] == LONGEST_LOG:
            return
        offset = (theirs - ours for theirs, ours in zip(target.position, me.position, strict=True))
        seen = (*offset, *target.velocity, target.yaw, target.pitch, target.crouched, target.firing, target.weapon or 0)
        seen += me.yaw, me.firing
        if sample:
            log = self._logs[target.id]
            if self._last:
                log.append((0, *self._last))
            log.append((1000 * sample.interval, *seen))
            self._counts[target.id] += 1
        self._last = () if sample else seen

    def note_death(self, victim: Opponent | None) -> None:
        self._logger.interrupt(victim.id if victim else None)


@cache
def _shipped() -> ConductModel | PeopleModel:
    return model_of(json.loads(SHIPPED_MODEL.read_bytes()))
