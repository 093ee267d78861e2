"""Derives the seeds of rounds and players from a tournament's one seed."""

import hashlib


def derive(seed: int, *purpose: str | int) -> int:
    """A seed of its own for each purpose, which does not reveal `seed`."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:8]) >> 1
