"""Keeps Python's garbage collector from going over what lasts."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

GC_THRESHOLD = 20_000  # at Python's 700, imports and play keep the collector busy for nothing


@contextmanager
def loading() -> Iterator[None]:
    """For a process's start. Nothing that exists by the end of it is ever collected."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
