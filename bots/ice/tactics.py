"""The paper's four tactics."""

from enum import IntEnum


class Tactic(IntEnum):
    """What the bot does about its target. The first two are the passive tactics, and the last two the active ones."""

    RETREAT = 0
    RECOVER = 1
    OBSERVE = 2
    APPROACH = 3

    @property
    def word(self) -> str:
        return self.name.lower()
