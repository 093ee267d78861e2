"""Waits for a condition that another thread or process brings about."""

import time

import trio

_POLL = 0.02


def wait_until(condition, seconds=60):
    """Returns the condition's first true value, and fails if none comes in time."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} did not hold within {seconds} s"
        time.sleep(_POLL)
    return value


async def eventually(condition, seconds=60):
    """`wait_until`, for a test that runs under trio."""
    with trio.fail_after(seconds):
        while not (value := condition()):
            await trio.sleep(_POLL)
    return value
