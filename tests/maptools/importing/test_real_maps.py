"""Against other people's maps and recordings. `benchmarks/studies/real_maps.py` gives the figures for all twelve."""

import numpy as np
import pytest

from tests.maptools.importing.served_points import misses_of_real_ids
from tests.support.arena.pogamut_navigator import crossings
from tests.support.maps.depot import run_import
from tests.support.maps.measures import in_open_space, sight_agreement
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.arena.maps.catalogue import load_map
from tourney.record.movement.traces import read_trace

pytestmark = needs_public_data
MAPS = PUBLIC_DATA / "maps"
NAMES = sorted(path.stem for path in MAPS.glob("*.navmesh"))
LEAST_SIGHT = {"DM-1on1-Idoma": 0.93, "DM-1on1-Spirit": 0.95, "DM-Curse4": 0.94, "DM-TrainingDay": 0.95}
QUICK = ("DM-1on1-Spirit", "DM-Curse4")


@pytest.mark.parametrize("name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in NAMES])
def test_a_real_map_is_sound_and_agrees_with_the_real_game(name, tmp_path):
    navmesh, points, links, sight = (
        MAPS / f"{name}.{end}" for end in ("navmesh", "navpoints.csv", "links.csv", "sight.csv")
    )
    status, said = run_import(tmp_path / "map.json", navmesh=navmesh, points=points, links=links.exists() and links)
    assert status == 0, said
    assert "Starts left out" not in said
    assert "no flight from it was found" not in said
    level = load_map(str(tmp_path / "map.json"))
    assert len(level.lifts) == points.read_text().count("LiftCenter")
    for minds_lifts in (False, True):
        for paths, carriers in zip(crossings(level, minds_lifts), (level.pads, level.lifts), strict=True):
            assert len({path[-2] for path in paths}) == len(carriers)
            assert sum(paths.values()) >= 0.95 * len(paths)
    misses = misses_of_real_ids(level, points)
    assert max(misses.values()) <= 130
    assert np.median(list(misses.values())) <= 10
    if sight.exists():
        assert sight_agreement(level, sight) >= LEAST_SIGHT[name]
    if traces := [read_trace(path) for path in (PUBLIC_DATA / "traces").glob(f"{name}.*.csv.gz")]:
        assert in_open_space(level, np.vstack([np.column_stack([t.x, t.y, t.z]) for t in traces])).mean() >= 0.97


@pytest.mark.slow
def test_the_points_of_any_other_map_are_refused(tmp_path):
    for mesh, points in ((a, b) for a in NAMES for b in NAMES if a != b):
        files = {"navmesh": MAPS / f"{mesh}.navmesh", "points": MAPS / f"{points}.navpoints.csv", "links": None}
        status, said = run_import(tmp_path / "map.json", **files)
        assert (status, "another map" in said) == (2, True), (mesh, points)
