"""Limits how fast a bot or a browser may send."""

import math


class TokenBucket:
    """Allows `burst` at once, and `per_second` over time. The caller gives the time, so any clock will do."""

    def __init__(self, per_second: float, burst: float) -> None:
        self.per_second, self._burst = per_second, burst
        self._left, self._at = burst, -math.inf

    def allows(self, now: float, cost: float = 1) -> bool:
        """Takes the cost from the bucket, unless too little is left."""
        left, self._at = self._left + (now - self._at) * self.per_second, now
        self._left = left if left < self._burst else self._burst
        if self._left < cost:
            return False
        self._left -= cost
        return True
