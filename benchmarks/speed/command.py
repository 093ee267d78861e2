"""The whole of `tourney run`, with start-up and recording: beside ViZDoom, with a user's own bots, and on all cores.

It needs Linux, to keep to one core. `--only` chooses among its parts.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.common import arguments, keep_to_one_core, show
from benchmarks.speed.tournament import report, run, timed
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND

DUEL, EIGHT = ["falcon", "advanced"], ["hunter", "advanced"] * 4
HOUR = round(3600 * GAME_SECONDS_PER_SECOND)  # six rounds of ten minutes, in game seconds
OWN_HUNTER = "from tourney_bots.hunter import Hunter\nclass Own(Hunter): pass\n"
ALL_CORES = os.sched_getaffinity(0)


def deathmatch(bots, seed):
    return run("--bots", ",".join(bots), "--stand-ins", 0, "--natives", 0, "--rules", "deathmatch", "--seed", seed)


def doom(players, seed):
    return timed([sys.executable, "-m", "benchmarks.speed.doom", *map(str, (players, HOUR, seed))])


def compare(label, names, pairs):
    """Shows the two sides of each pair of runs, and the second's time over the first's."""
    for index, clock in enumerate(("wall", "processor")):
        sides = [[each[index] for each in side] for side in zip(*pairs, strict=True)]
        for name, seconds in zip(names, sides, strict=True):
            show(f"{label}, {name}, {clock} time", seconds, "s", 1)
        show(f"{label}, ratio, {clock} time", [b / a for a, b in zip(*sides, strict=True)], "times", 2)


def duel(repeats):
    pairs = [(deathmatch(DUEL, seed), doom(2, seed)) for seed in range(1, 3 * repeats + 1)]
    compare("A duel", ("tourney", "ViZDoom"), pairs)


def eight(repeats):
    pairs, on_all = [], []
    for seed in range(1, repeats + 1):
        os.sched_setaffinity(0, ALL_CORES)
        on_all.append(deathmatch(EIGHT, seed))
        keep_to_one_core()
        pairs.append((deathmatch(EIGHT, seed), doom(8, seed)))
    compare("Eight bots", ("tourney", "ViZDoom"), pairs)
    show(f"Eight bots on {len(ALL_CORES)} cores, wall time", [wall for wall, *_ in on_all], "s", 1)


def own(repeats):
    def four(bot, seed):
        return run("--bots", ",".join([bot] * 4), "--stand-ins", 0, "--rounds", 1, "--seed", seed)

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "own.py")).write_text(OWN_HUNTER)
        pairs = [(four("hunter", seed), four(str(file), seed)) for seed in range(1, 2 * repeats + 1)]
    compare("Four hunters", ("shipped", "a user's own"), pairs)


def default(repeats):
    report("The default tournament", [run("--seed", seed) for seed in range(1, repeats + 1)])


def main():
    parts = {part.__name__: part for part in (duel, eight, own, default)}
    parser = arguments(__doc__, repeats=1)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    keep_to_one_core()
    run("--rounds", 1, "--minutes", 0.01)  # compiles, if that has not been done
    for name in options.only:
        parts[name](options.repeats)


if __name__ == "__main__":
    main()
