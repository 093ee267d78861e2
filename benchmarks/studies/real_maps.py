"""Imports real maps, and holds them to what the real game showed.

python -m benchmarks.studies.real_maps DATA_FOLDER [--keep FOLDER] [--only NAME ...] [--no-play]

DATA_FOLDER holds maps/ and traces/, as docs/results/arena-fidelity.md describes. The import is given a map's
navmesh, points and links, and nothing else. It takes about two minutes.
"""

import argparse
import contextlib
import io
import re
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.support.arena.mixed_game import KINDS, ten_minutes
from tests.support.arena.stuck_players import stuck_shares
from tests.support.maps.measures import ITEM_TOTALS, held_out, in_open_space, retraced, sight_lines
from tourney.arena.maps.catalogue import load_map
from tourney.cli import main
from tourney.record.movement.traces import read_trace


def import_map(navmesh, out):
    """Whether it passed the check."""
    arguments = ["map", "import", navmesh, "--navpoints", navmesh.with_suffix(".navpoints.csv"), "--out", out]
    arguments += ["--links", links] if (links := navmesh.with_suffix(".links.csv")).exists() else []
    arguments += ["--items", ITEM_TOTALS[navmesh.stem]] if navmesh.stem in ITEM_TOTALS else []
    with contextlib.redirect_stdout(io.StringIO()) as said:
        status = main(list(map(str, arguments)))
    out.with_suffix(".txt").write_text(said.getvalue(), encoding="utf-8")
    return status == 0


def row(data, navmesh, out, play):
    began = time.process_time()
    passed = import_map(navmesh, out)
    seconds, level = time.process_time() - began, load_map(str(out))
    marked = len(re.findall("PlayerStart|InventorySpot", navmesh.with_suffix(".navpoints.csv").read_text("utf-8")))
    cells = [level.name, "ok" if passed else "FAULTS", len(level.solids), len(level.pads), len(level.lifts)]
    cells += [f"{len(level.starts) + len(level.items)} of {marked}", f"{seconds:.0f} s"]
    shares = stuck_shares(ten_minutes(str(out))[0]) if play else None
    cells.append(f"{max(shares[kind == KINDS].mean() for kind in KINDS):.1%}" if play else "")
    sight = navmesh.with_suffix(".sight.csv")
    if sight.exists():
        here, real = sight_lines(level, sight)
        cells.append(f"{np.mean(here == real):.1%} ({real[here].mean():.0%}, {here[real].mean():.0%})")
        cells.append(f"{np.mean((here == real)[held_out(sight)]):.1%}")
    else:
        cells += ["", ""]
    traces = [read_trace(path) for path in sorted((data / "traces").glob(f"{navmesh.stem}.*.csv.gz"))]
    tracks = [np.column_stack([trace.t, trace.x, trace.y, trace.z]) for trace in traces]
    free = in_open_space(level, np.vstack(tracks)[:, 1:]) if tracks else np.zeros(0, bool)
    if tracks:
        shifted = in_open_space(level, np.vstack(tracks)[:, 1:] + (300, 300, 0))
        cells += [f"{free.mean():.1%} ({shifted.mean():.0%})", f"{retraced(level, tracks):.1%}"]
    else:
        cells += ["", ""]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return free


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="an empty folder for the maps, and what each import said")
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the maps' names")
    parser.add_argument("--no-play", action="store_true")
    options = parser.parse_args()
    meshes = [path for path in sorted(options.data.glob("maps/*.navmesh")) if any(n in path.stem for n in options.only)]
    print("| Map | Check | Solids | Pads | Lifts | Starts and items | Import | Stuck", end=" ")
    print("| Sight | Held out | Open space | Retraced |")
    print("|---" * 12 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        free = np.concatenate([row(options.data, m, folder / f"{m.stem}.json", not options.no_play) for m in meshes])
    if len(free):
        print(f"\nIn open space: {free.mean():.1%} of {len(free):,} positions.")
