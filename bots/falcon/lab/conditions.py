"""The conditions of the paper's Table II: what FALCONBot learns, with which parameters, against whom and where."""

from typing import Any, Literal

import attrs

GOAL_SCORE = 25  # the score that ends a trial


@attrs.frozen
class Condition:
    """One setup of the experiments, which is run many times with different seeds."""

    name: str  # of the folder of its runs. It also goes into their seeds, so that no two conditions share a seed
    options: dict[str, Any]  # of the bot `falcon`
    trials: int = 30
    opponent: str = "advanced"
    map: Literal["idoma", "spirit"] = "idoma"
    # Where each network's starting rules come from. With None it starts empty.
    behaviour_from: "KnowledgeSource | None" = None
    weapons_from: "KnowledgeSource | None" = None


@attrs.frozen
class KnowledgeSource:
    """The best of the first `among` runs of a condition.

    `among` is fixed, so that asking for more runs never changes those that are already saved.
    """

    condition: Condition
    among: int


def _behaviours(name: str, **options: Any) -> Condition:
    return Condition(name, {"weapons": "expert", **options})


def _both(opponent: str, map: Literal["idoma", "spirit"]) -> Condition:
    return Condition(f"{opponent}-{map}", {"decay": 0.0125}, 45, opponent, map)


# Section V-C
DEFAULT = _behaviours("default")
FUZZY_5, FUZZY_7, FUZZY_9 = (
    _behaviours(f"fuzzy-{rho}", operations="fuzzy", vigilance=[rho, 1, 0.2]) for rho in (0.5, 0.7, 0.9)
)
VIGILANCE_7, VIGILANCE_9 = (_behaviours(f"vigilance-{rho}", vigilance=[rho, 1, 0.2]) for rho in (0.7, 0.9))
MEDIUM_RATES = _behaviours("medium-rates", learning_rate=[0.5, 0.5, 0.2])
BIG_RATES = _behaviours("big-rates", learning_rate=[1, 1, 0.5])

# Section V-E, on "one of the best performing sets of knowledge"
_GOOD_BEHAVIOUR = KnowledgeSource(DEFAULT, among=5)
LEARNED_WEAPONS = Condition("learned-weapons", {"behaviours": "fixed"}, behaviour_from=_GOOD_BEHAVIOUR)
EXPERT_WEAPONS = Condition(
    "expert-weapons", {"behaviours": "fixed", "weapons": "expert"}, behaviour_from=_GOOD_BEHAVIOUR
)

# Section V-G
ADVANCED_SPIRIT, HUNTER_IDOMA = _both("advanced", "spirit"), _both("hunter", "idoma")
HUNTER_SPIRIT = _both("hunter", "spirit")

# Section V-H
TRANSFER = Condition(
    "transfer", {"decay": 0.05}, 15, "hunter", "spirit", _GOOD_BEHAVIOUR, KnowledgeSource(LEARNED_WEAPONS, among=1)
)
