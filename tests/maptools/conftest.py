import pytest

from tourney.maptools.blueprints.build import build_map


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
