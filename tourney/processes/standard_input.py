"""The one way to read standard input from a thread."""

import os
from typing import IO


def take_standard_input() -> IO[bytes]:
    """Moves standard input to a private file, and leaves the null device in its place. Call it before the thread.

    On Windows, loading a library such as scipy's BLAS deadlocks while another thread is reading a piped standard input
    (https://github.com/numpy/numpy/issues/24290). Nor can the thread now hold up the exit with sys.stdin's lock.
    """
    taken = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return taken
