"""Tells the time of the server's updates, which carry none."""

_UPDATES_A_BATCH, _SHORTEST = 5, 0.05


class UpdateClock:
    """Counts the updates since the last batch. A server rounds their period to its ticks, so it is measured."""

    def __init__(self, cycle: float) -> None:
        self._cycle, self._period = cycle, max(_SHORTEST, cycle / _UPDATES_A_BATCH)
        self._batch_at, self._updates = 0.0, 0

    def on_batch(self, time: float) -> None:
        passed = time - self._batch_at
        if self._updates and 0.9 * self._cycle < passed < 1.5 * self._cycle:  # else a death or a spawn came between
            self._period += 0.2 * (passed / self._updates - self._period)
        self._batch_at, self._updates = time, 0

    def on_update(self) -> tuple[float, float]:
        """The time now, and the seconds until the next."""
        self._updates += 1
        return self._batch_at + (self._updates - 1) * self._period, round(self._period, 2 + (self._period > 0.055))
