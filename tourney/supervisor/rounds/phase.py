"""The phases of a round, and the one table of which may follow which."""

from enum import Enum, auto

import trio


class Phase(Enum):
    """How far a round has come. One that is interrupted stays in the phase that it had reached."""

    JOINING = auto()  # players are joining, and the round starts as soon as they are all in
    HELD = auto()  # players are joining, but the start is held back, as for the judges' countdown
    READY = auto()  # joining is done, and the start awaits release()
    STARTING = auto()  # the round is in the file, and the server has been told to restart the match
    PLAYING = auto()  # the server has restarted the match, and the round's clock runs
    OVER = auto()  # it counts as finished


# fmt: off
TRANSITIONS = {
    # From           To                When
    (Phase.JOINING,  Phase.HELD),      # hold()
    (Phase.JOINING,  Phase.STARTING),  # everyone is in, or the time to join is up
    (Phase.HELD,     Phase.READY),     # everyone is in, or the time to join is up
    (Phase.READY,    Phase.JOINING),   # release(). Back to JOINING, to wait for any bot that is restarting
    (Phase.STARTING, Phase.PLAYING),   # the server reports the restart
    (Phase.PLAYING,  Phase.OVER),      # the round's time is up, or end_early()
}
# fmt: on


class Lifecycle:
    """Keeps a phase, which changes only as `TRANSITIONS` allows, and lets tasks wait for one."""

    def __init__(self) -> None:
        self._phase = Phase.JOINING
        self._entered = {phase: trio.Event() for phase in Phase}
        self._entered[self._phase].set()

    @property
    def phase(self) -> Phase:
        return self._phase

    def move_to(self, phase: Phase) -> None:
        if (self._phase, phase) not in TRANSITIONS:
            raise RuntimeError(f"a round cannot go from {self._phase.name} to {phase.name}")
        self._phase = phase
        self._entered[phase].set()

    def has_reached(self, phase: Phase) -> bool:
        """Whether it is in that phase, or has been."""
        return self._entered[phase].is_set()

    async def reached(self, phase: Phase) -> None:
        """Returns once `has_reached(phase)` is true."""
        await self._entered[phase].wait()
