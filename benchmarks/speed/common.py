"""What the speed benchmarks share."""

import argparse
import os
import statistics
import sys

import psutil

TOURNEY = [sys.executable, "-m", "tourney"]
MIB = 2**20


def arguments(description, repeats):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeats", type=int, default=repeats, help=f"default: {repeats}")
    return parser


def show(label, figures, unit, digits=0):
    """Prints the median of the figures, and their range."""
    middle, least, most = (f"{f(figures):,.{digits}f}" for f in (statistics.median, min, max))
    print(f"{label:52} {middle:>8} ({least} to {most}) {unit}", flush=True)


def keep_to_one_core():
    """Pins this process and its children to one core, except on macOS, which cannot."""
    if hasattr(psutil.Process, "cpu_affinity"):
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[-1:])
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def processor_seconds(*processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)
