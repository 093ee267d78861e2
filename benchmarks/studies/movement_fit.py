"""Compares the arena's jumps, starts and stops with those of people in the real game.

    python -m benchmarks.studies.movement_fit DATA_FOLDER

DATA_FOLDER/traces holds the recordings. Only those with velocities are used.
"""

from pathlib import Path

import numpy as np
from cyclopts import run

from tests.support.movement.manoeuvres import constants, errors, find, played
from tourney.record.movement.sources import read_people


def main(data_folder: Path, /):
    recordings = [each for each in read_people([data_folder / "traces"]) if each.velocity is not None]
    recorded, arena = find(recordings), played()
    minutes = sum(each.t[-1] - each.t[0] for each in recordings) / 60
    print(f"{len(recordings)} recordings, {minutes:.0f} game minutes. Dodges, not fitted: {len(recorded['dodge'])}\n")
    print("| Figure | Cases | Fitted: median (quartiles) | Arena | Difference |\n|---|---|---|---|---|")
    for (name, fitted), ours in zip(constants(recorded).items(), constants(arena).values(), strict=True):
        (low, median, high), own = np.percentile(fitted, [25, 50, 75]), np.median(ours)
        cells = f"{median:.1f} ({low:.1f} to {high:.1f}) | {own:.1f} | {own / median - 1:+.1%}"
        print(f"| {name.capitalize()} | {len(fitted):,} | {cells} |")
    print("\n| Manoeuvre | Cases | Error in speed: median (90th percentile) | In position |\n|---|---|---|---|")
    for name in (name for name in recorded if name in arena):
        usual, large = np.percentile(errors(recorded[name], arena[name]), [50, 90], axis=0)
        cells = " | ".join(f"{a:.1f} ({b:.1f})" for a, b in zip(usual, large, strict=True))
        print(f"| {name.capitalize()} | {len(recorded[name]):,} | {cells} |")


if __name__ == "__main__":
    run(main)
