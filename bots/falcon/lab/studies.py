"""The paper's six studies: which conditions each sets side by side, what it tests, and what it draws."""

from typing import Literal

import attrs

from . import conditions as c
from .conditions import Condition

Span = Literal["first trial", "last five trials", "all trials"]
Panel = Literal["difference", "from_rules", "behaviour_rules", "weapon_rules", "scores"]


@attrs.frozen
class Contrast:
    """The score difference under one condition, less that under another."""

    one: Condition
    other: Condition
    span: Span = "last five trials"


@attrs.frozen
class Study:
    """The comparison behind one of the paper's figures. Its arms are the conditions that it compares."""

    name: str
    figure: int  # its number in the paper
    title: str
    arms: dict[str, Condition]  # by label
    contrasts: tuple[Contrast, ...]
    panels: tuple[Panel, ...]

    def label(self, condition: Condition) -> str:
        return next(label for label, arm in self.arms.items() if arm is condition)


def _against_default(*others: Condition) -> tuple[Contrast, ...]:
    return tuple(Contrast(c.DEFAULT, other) for other in others)


_STUDIES = (
    Study(
        "operations",
        5,
        "Combinatorial and fuzzy ART operations",
        {"combinatorial": c.DEFAULT, "fuzzy 0.9": c.FUZZY_9, "fuzzy 0.7": c.FUZZY_7, "fuzzy 0.5": c.FUZZY_5},
        _against_default(c.FUZZY_9, c.FUZZY_7, c.FUZZY_5),
        ("difference", "from_rules", "behaviour_rules"),
    ),
    Study(
        "vigilance",
        6,
        "The state's vigilance",
        {"0.8": c.DEFAULT, "0.9": c.VIGILANCE_9, "0.7": c.VIGILANCE_7},
        _against_default(c.VIGILANCE_9, c.VIGILANCE_7),
        ("difference", "behaviour_rules"),
    ),
    Study(
        "learning-rates",
        7,
        "Learning rates",
        {"small": c.DEFAULT, "medium": c.MEDIUM_RATES, "big": c.BIG_RATES},
        (*_against_default(c.MEDIUM_RATES, c.BIG_RATES), Contrast(c.MEDIUM_RATES, c.BIG_RATES)),
        ("difference", "behaviour_rules"),
    ),
    Study(
        "weapons",
        9,
        "Learned and expert choice of weapon",
        {"learned": c.LEARNED_WEAPONS, "expert": c.EXPERT_WEAPONS},
        (Contrast(c.LEARNED_WEAPONS, c.EXPERT_WEAPONS), Contrast(c.LEARNED_WEAPONS, c.EXPERT_WEAPONS, "all trials")),
        ("difference", "weapon_rules"),
    ),
    Study(
        "opponents",
        10,
        "Other opponents and maps, with both networks learning",
        {"advanced, Spirit": c.ADVANCED_SPIRIT, "hunter, Idoma": c.HUNTER_IDOMA, "hunter, Spirit": c.HUNTER_SPIRIT},
        (Contrast(c.HUNTER_SPIRIT, c.ADVANCED_SPIRIT), Contrast(c.HUNTER_SPIRIT, c.HUNTER_IDOMA)),
        ("scores",),
    ),
    Study(
        "transfer",
        11,
        "Transfer to hunter on Spirit",
        {"transferred": c.TRANSFER, "from nothing": c.HUNTER_SPIRIT},
        (Contrast(c.TRANSFER, c.HUNTER_SPIRIT, "first trial"), Contrast(c.TRANSFER, c.HUNTER_SPIRIT)),
        ("scores",),
    ),
)
STUDIES = {study.name: study for study in _STUDIES}
