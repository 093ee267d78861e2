"""DM-Depot, a small map of our own in the files that an import takes.

A hall 1200 by 1000 has a gallery 320 up along its far side, reached by a lift and a pad, and a shelf 450 up that
nothing reaches. A narrow passage leads off to the west. East of a wall with one door is an annex, whose stairs to a
landing the mesh lacks. The mesh also covers the hall's roof.
"""

import contextlib
import io

from tests.support.paths import SAMPLES
from tourney.cli import main

NAVMESH, POINTS, LINKS = (SAMPLES / "maps" / f"DM-Depot.{end}" for end in ("navmesh", "navpoints.csv", "links.csv"))


def run(*arguments):
    """The exit status, and all that was printed."""
    with contextlib.redirect_stdout(io.StringIO()) as said, contextlib.redirect_stderr(said):
        return main(["map", *map(str, arguments)]), said.getvalue()


def run_import(out, *more, navmesh=NAVMESH, points=POINTS, links=LINKS):
    return run("import", navmesh, "--navpoints", points, *(["--links", links] if links else []), "--out", out, *more)
