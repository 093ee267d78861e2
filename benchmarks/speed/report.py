"""Times `tourney report` on a tournament, and on one of ten times as many rounds, beside `tourney score`.

    tourney run --seed 1 --out default.db
    python -m benchmarks.speed.report default.db

The large file is not played: it is the given one with each round copied ten times. Each command runs three times in a
process of its own, start-up included, and the median counts. Needs Linux or macOS.
"""

import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

TIMES, RUNS = 10, 3
BY_ATTEMPT = ("attempts", "frags", "penalties", "tags", "faults", "samples", "tracks")


def multiply(source, target):
    shutil.copy(source, target)
    with closing(sqlite3.connect(target)) as db, db:
        attempts, rounds = db.execute("SELECT max(attempt), max(round) FROM attempts").fetchone()
        for table in BY_ATTEMPT:
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            for copy in range(1, TIMES):
                shifted = {"attempt": f"attempt + {copy * attempts}", "round": f"round + {copy * rounds}"}
                values = ", ".join(shifted.get(column, column) for column in columns)
                db.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE attempt <= {attempts}")
    return rounds


def measure(*arguments):
    """Processor seconds, wall seconds and peak MB."""
    start = time.monotonic()
    child = subprocess.Popen([sys.executable, "-m", "tourney", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"tourney {arguments[0]} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return usage.ru_utime + usage.ru_stime, time.monotonic() - start, peak


def show(title, runs, rest=""):
    processor, wall, peak = map(statistics.median, zip(*runs, strict=True))
    print(f"{title:32}{processor:6.1f} s processor {wall:6.1f} s wall {peak:5.0f} MB{rest}", flush=True)


def main(given):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rounds = multiply(given, folder / "large.db")
        for title, file in ((f"{rounds} rounds", given), (f"{rounds * TIMES} rounds (copied)", folder / "large.db")):
            show(f"score, {title}", [measure("score", file) for _ in range(RUNS)])
            pages = [Path(tempfile.mkdtemp(dir=folder), "page.html") for _ in range(RUNS)]
            runs = [measure("report", file, "--out", page, "--export", page.parent) for page in pages]
            show(f"report, {title}", runs, f"   page {pages[0].stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
