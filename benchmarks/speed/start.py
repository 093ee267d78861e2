"""How long `tourney --help` takes, and how much longer the very first run takes than later ones."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.speed.common import TOURNEY, arguments, show

HELPS_A_REPEAT = 5


def run(*flags, **environment):
    """Wall seconds, processor seconds, and what it printed."""
    wall, processor = time.perf_counter(), sum(psutil.Process().cpu_times()[2:4])
    done = subprocess.run([*TOURNEY, *flags], env=os.environ | environment, capture_output=True, text=True, check=True)
    return time.perf_counter() - wall, sum(psutil.Process().cpu_times()[2:4]) - processor, done.stdout + done.stderr


def compiling():
    with tempfile.TemporaryDirectory() as folder:
        caches = dict.fromkeys(("XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), folder)
        runs = []
        for name in ("first", "second"):
            runs.append(run("run", "--rounds", "1", "--minutes", "0.01", "--out", str(Path(folder, name)), **caches))
    first, second = runs
    assert "compiling" in first[2], "the first run did not say that it was compiling"
    assert "compiling" not in second[2], "the second run compiled again"
    return first[0] - second[0], first[1] - second[1]


def main():
    repeats = arguments(__doc__, repeats=3).parse_args().repeats
    if sys.platform == "win32":
        sys.exit("this cannot give a run an empty cache folder on Windows")
    walls, processors, _ = zip(*(run("--help") for _ in range(repeats * HELPS_A_REPEAT)), strict=True)
    show("tourney --help, wall time", walls, "s", 2)
    show("tourney --help, processor time", processors, "s", 2)
    walls, processors = zip(*(compiling() for _ in range(repeats)), strict=True)
    show("The first run's compiling, wall time", walls, "s", 1)
    show("The first run's compiling, processor time", processors, "s", 1)


if __name__ == "__main__":
    main()
