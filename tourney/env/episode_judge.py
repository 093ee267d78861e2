"""The part `human` of the reward: what the conduct judge makes of a learner, from what the other players saw of it."""

from collections import defaultdict
from os import PathLike
from pathlib import Path

import numpy as np

from judging.conduct.model import FEWEST_SAMPLES
from judging.conduct.people_model import model_of
from judging.neural_gas.library import LONGEST_LOG
from judging.playlog import PlayLogger, Sample
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.players import NOBODY
from tourney.env.compiled.state import EnvGame
from tourney.gamedata.weapons import Weapon
from tourney.record.judges import read_judge
from tourney.record.sightings import sightings_between

_CANNOT_TELL = 0.5  # what a model gives for too little to go on, as from a player who never aims


class EpisodeJudge:
    """Judges the learners of an episode that has ended. `model` is a judge's file, or None for the shipped one."""

    def __init__(self, model: str | PathLike[str] | None) -> None:
        self._model = model_of(read_judge(None if model is None else Path(model)))

    def probabilities(self, game: EnvGame) -> list[float]:
        """By learner: the mean over the players who saw enough of it. With none it is 0, so that hiding never pays."""
        poses, opinions = game.poses.copy(), defaultdict(list)
        poses["weapon"][poses["weapon"] == Weapon.LINK_GUN] = 0  # here it is no judging gun, which marks out a judge
        for observer in range(len(game.seats)):
            for slot, log in _play_logs(poses, game.in_view[:, observer], observer).items():
                learner = int(game.seats[slot]["learner"])
                if learner != NOBODY and len(log) >= FEWEST_SAMPLES:
                    sightings = sightings_between(poses[:, observer], poses[:, slot], log[:LONGEST_LOG])
                    assert sightings is not None
                    if (probability := self._model.in_play(sightings)) != _CANNOT_TELL:
                        opinions[learner].append(probability)
        return [float(np.mean(opinions[learner] or 0.0)) for learner in range(len(game.parts))]


def _play_logs(poses: Array, in_view: Array, observer: int) -> dict[int, list[Sample]]:
    """By the slot of the player who was watched."""
    logger, logs, last = PlayLogger(), defaultdict(list), -1
    for batch in np.flatnonzero(in_view).tolist():
        if batch != last + 1:
            logger.interrupt()
        places, seen, last = poses[batch][["x", "y", "z"]].tolist(), int(in_view[batch]), batch
        opponents = {str(slot): (place, "") for slot, place in enumerate(places) if seen >> slot & 1}
        if sample := logger.observe(float(poses[batch, observer]["t"]), places[observer], opponents):
            logs[int(sample.opponent)].append(sample)
    return logs
