"""Time and peak memory of `tourney run`, from starting the command to its end, recording included.

python -m benchmarks.speed.tournament [--repeats 3] [--scaling [--minutes 2]]
"""

import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.speed.common import TOURNEY, arguments, keep_to_one_core, show


def timed(command):
    """Wall seconds, processor seconds with those of its child processes, and its own megabytes."""
    with tempfile.TemporaryFile() as output:
        start, peak, before = time.perf_counter(), 0, sum(psutil.Process().cpu_times()[2:4])
        process = psutil.Popen(command, stdout=output, stderr=output)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        wall, processor = time.perf_counter() - start, sum(psutil.Process().cpu_times()[2:4]) - before
        output.seek(0)
        assert process.returncode == 0, output.read().decode()
    return wall, processor, peak / 1e6


def run(*flags):
    with tempfile.TemporaryDirectory() as folder:
        return timed([*TOURNEY, "run", *map(str, flags), "--out", str(Path(folder, "tournament.db"))])


def report(label, runs):
    walls, processors, peaks = zip(*runs, strict=True)
    show(f"{label}, wall time", walls, "s", 1)
    show(f"{label}, processor time", processors, "s", 1)
    show(f"{label}, peak memory", peaks, "MB")


def scale(repeats, minutes):
    """Start-up is timed as a round of almost no length, and taken off both."""
    lengths = {"Start-up": (1, 0.01), "6 rounds": (6, minutes), "60 rounds": (60, minutes)}
    trials = [
        [run("--rounds", rounds, "--minutes", length, "--seed", seed) for rounds, length in lengths.values()]
        for seed in range(1, repeats + 1)
    ]
    for label, runs in zip(lengths, zip(*trials, strict=True), strict=True):
        report(label, runs)
    ratios = [(many[1] - none[1]) / (few[1] - none[1]) for none, few, many in trials]
    show("60 rounds over 6, processor time less start-up", ratios, "times", 1)
    show("60 rounds over 6, peak memory", [many[2] / few[2] for _, few, many in trials], "times", 2)


def main():
    parser = arguments(__doc__, repeats=3)
    parser.add_argument("--scaling", action="store_true", help="compare 60 short rounds with 6")
    parser.add_argument("--minutes", type=float, default=2, help="of a round, with --scaling")
    options = parser.parse_args()
    keep_to_one_core()
    run("--rounds", 1, "--minutes", 0.01)  # compiles, if that has not been done
    if options.scaling:
        scale(options.repeats, options.minutes)
    else:
        report("The default tournament", [run("--seed", seed) for seed in range(1, options.repeats + 1)])


if __name__ == "__main__":
    main()
