"""Takes a synthetic navigator with Pogamut's habits over every jump pad and lift of the shipped maps, and of others.

python -m benchmarks.studies.pads_and_lifts [MAP_FILE ...]

`benchmarks.studies.real_maps --keep FOLDER` writes the imported maps. It takes about a minute with those.
"""

import argparse

import numpy as np

from tests.support.arena.pogamut_navigator import crossings
from tourney.arena.maps.catalogue import load_map, shipped_maps


def print_row(name, counts):
    print("|", name, *(f"| {crossed} of {tried}" for crossed, tried in counts), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("maps", nargs="*")
    levels = list(map(load_map, [*shipped_maps(), *parser.parse_args().maps]))
    print("| Map | Pads | Lifts | Lifts, waiting for them |\n|---|---|---|---|")
    totals = np.zeros((3, 2), int)
    for level in levels:
        results = [*crossings(level), crossings(level, minds_lifts=True)[1] if level.lifts else {}]
        counts = [(sum(paths.values()), len(paths)) for paths in results]
        print_row(level.name, counts)
        totals += counts
    print_row("All", totals)
