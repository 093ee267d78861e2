"""Plays FALCONBot through 1-on-1 trials, as in the paper's experiments."""

from collections.abc import Iterator

import attrs

from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.seeds import derive
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.venues.training_game import TrainingGame

from ..bot import Falcon
from ..knowledge import Knowledge, TrialResult
from .conditions import GOAL_SCORE

_LONGEST_TRIAL = 3600.0  # game seconds; against an opponent that hides, a trial would never end


def train(
    falcon: Seat, opponent: Seat, level: Map, trials: int, seed: int, shuffle_weapons: int | None = None,
    goal: int = GOAL_SCORE,
) -> Iterator[Knowledge]:  # fmt: skip
    """Yields the knowledge after each trial. Resuming from one of them with the same seed gives the same results."""
    known, seats = falcon.knowledge, [attrs.evolve(falcon, name="learner"), attrs.evolve(opponent, name="opponent")]
    for _ in range(trials):
        trial_seed = derive(seed, "trial", len(known["trials"]) + 1)
        game = TrainingGame(
            level, seats, trial_seed, learned={"learner": known}, options=GameOptions(shuffle_weapons=shuffle_weapons)
        )
        while max(game.score(0), game.score(1)) < goal and game.time < _LONGEST_TRIAL:
            game.step()
        bot = game.bot(0)
        assert isinstance(bot, Falcon)
        knowledge = Knowledge.from_json(bot.save())
        share = round(bot.behaviour_td.from_rules / max(1, bot.behaviour_td.decisions), 4)
        rules = len(knowledge.behaviour), len(knowledge.weapons)
        epsilon = bot.behaviour_td.epsilon
        knowledge.trials.append(
            TrialResult(opponent.name, level.name, game.score(0), game.score(1), epsilon, share, *rules)
        )
        known = knowledge.as_json()
        yield knowledge
