"""The paper's four tactics."""

from enum import IntEnum


class Tactic(IntEnum):
    """The passive pair comes first, so that a tactic's number also tells its group."""

    RETREAT = 0
    RECOVER = 1
    OBSERVE = 2
    APPROACH = 3

    @property
    def word(self) -> str:
        return self.name.lower()
