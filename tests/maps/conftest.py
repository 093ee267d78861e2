from pathlib import Path

import pytest

from tourney.arena.maps.catalogue import load_map
from tourney.maptools.blueprints.build import build_map


@pytest.fixture(scope="session")
def sample_path():
    return Path(__file__).with_name("format-1.json")


@pytest.fixture(scope="session")
def shed(sample_path):
    """A hall 1536 by 768 with a crate in the middle, a loft and a ramp at each end, and one pad."""
    return load_map(str(sample_path))


@pytest.fixture
def build(tmp_path):
    """Builds a blueprint of one part: by default a hall 1024 square and 640 high, with a start in a corner."""

    def build(
        rest="",
        rooms="{ box = [-512, -512, 512, 512], floor = 0, height = 640 }",
        starts="{ at = [-400, -400, 0], facing = 45 }",
    ):
        path = tmp_path / "plan.toml"
        path.write_text(f'name = "DM-Test"\n[[parts]]\nrooms = [{rooms}]\nstarts = [{starts}]\n{rest}')
        return build_map(path)

    return build
