"""A network's parameters. The defaults are the paper's; a triple is for the state, action and reward fields."""

import math
from enum import StrEnum

import attrs

Triple = tuple[float, float, float]


class Operations(StrEnum):
    """Which equations choose and update a code."""

    FUZZY = "fuzzy"  # Eq. 1 and 4
    ART2 = "art2"  # Eq. 5 and 6
    COMBINATORIAL = "combinatorial"  # Eq. 8 and 9


class Teaching(StrEnum):
    """How a reward becomes the value that the network learns."""

    DIRECT = "direct"  # a reward is taught as it is, and Eq. 12 fills the steps that have none
    TD = "td"  # every step goes through Eq. 12


@attrs.frozen(kw_only=True)
class Parameters:
    """The settings of a network and of its learner, checked when they are made."""

    operations: Operations = attrs.field(default=Operations.COMBINATORIAL, converter=Operations)
    vigilance: Triple = (0.8, 1.0, 0.2)
    learning_rate: Triple = (0.2, 0.2, 0.1)
    contribution: Triple = (0.3, 0.3, 0.4)
    choice: Triple = (0.1, 0.1, 0.1)
    td_rate: float = 0.5
    discount: float = 0.5
    teaching: Teaching = attrs.field(default=Teaching.DIRECT, converter=Teaching)
    # Eq. 13's r for a step without a reward. With the paper's discount, only 0.25 keeps a neutral value at 0.5.
    idle_reward: float = 0.25
    epsilon: float = 0.5
    decay: float = 0.02  # taken off epsilon after each trial

    def __attrs_post_init__(self) -> None:
        for name in ("vigilance", "learning_rate", "contribution", "choice"):
            if len(getattr(self, name)) != 3:
                raise ValueError(f"{name} must be three numbers: for the state, the action and the reward")
        for name in (
            "vigilance",
            "learning_rate",
            "contribution",
            "td_rate",
            "discount",
            "idle_reward",
            "epsilon",
            "decay",
        ):
            value = getattr(self, name)
            if not all(0 <= number <= 1 for number in (value if isinstance(value, tuple | list) else (value,))):
                raise ValueError(f"{name} must be from 0 to 1, not {value}")
        if not math.isclose(sum(self.contribution), 1, abs_tol=1e-6):
            raise ValueError(f"contribution must add up to 1, not {sum(self.contribution):g}")
        if not all(0 < number < math.inf for number in self.choice):
            raise ValueError(f"choice must be above 0, not {self.choice}")

    def after_trial(self) -> "Parameters":
        return attrs.evolve(self, epsilon=max(0.0, round(self.epsilon - self.decay, 9)))
