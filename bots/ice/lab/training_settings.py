"""The settings of `tourney ice train`. They are apart from the training, so that its help is quick."""

from collections.abc import Mapping
from typing import Any, Self

import attrs

from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.supervisor.settings import MAX_SEED, random_seed, setting


@attrs.frozen(kw_only=True)
class TrainingSettings:
    """How long a model is evolved for, and from which seed."""

    seed: int = setting(attrs.Factory(random_seed), "One seed gives one model.", (0, MAX_SEED), shown="random")
    generations: int = setting(
        100, "For each of the three tactic networks. Each weapon gets a fifth as many.", (1, 100_000)
    )
    population: int = setting(150, "How many networks each generation has.", (10, 10_000))
    trial_minutes: float = setting(4.0, "How long the weapons are tried on each map, at full speed.", (0.25, 600))
    keep_weapons: bool = setting(False, "Take the shipped weapon network, which is quicker than evolving one.")

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> Self:
        if flags.get("keep_weapons") and "trial_minutes" in flags:
            raise InputError("--keep-weapons holds no trials, so --trial-minutes would do nothing")
        return structure(dict(flags), cls)
