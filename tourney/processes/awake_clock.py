"""The clock behind every time-out. It stops while this process is suspended, or bots would time out on waking."""

from time import monotonic

import trio

_LONGEST_GAP = 1.0  # between two readings. Whoever waits for a time-out reads the clock more often than this
_last_reading = monotonic(), 0.0  # by the wall, and by this clock


def awake_time() -> float:
    """Seconds, without those for which the machine slept or this process was stopped."""
    global _last_reading
    then, awake = _last_reading
    now = monotonic()
    awake += min(now - then, _LONGEST_GAP)
    _last_reading = now, awake
    return awake


class AwakeClock(trio.abc.Clock):
    """Makes trio's deadlines follow `awake_time`."""

    def start_clock(self) -> None:
        pass

    def current_time(self) -> float:
        return awake_time()

    def deadline_to_sleep_time(self, deadline: float) -> float:
        return min(deadline - awake_time(), _LONGEST_GAP / 2)
