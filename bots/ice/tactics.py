"""The paper's four tactics, and the one that an earlier bot had in place of observing."""

from enum import IntEnum


class Tactic(IntEnum):
    """What the bot does about its target. The first two are the passive tactics, and the rest the active ones."""

    RETREAT = 0
    RECOVER = 1
    OBSERVE = 2
    APPROACH = 3
    HIDE_AND_SHOOT = 4

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")


# Those that a teacher picks from, and so those that the networks choose.
TAUGHT = (Tactic.RETREAT, Tactic.RECOVER, Tactic.OBSERVE, Tactic.APPROACH)
