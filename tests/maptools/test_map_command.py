import re
from xml.etree import ElementTree

import pytest
from attrs import evolve

from tests.support.maps.small_maps import hall
from tests.support.paths import DOCS
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.cli import main
from tourney.maptools.drawing.ascii_plan import draw_plan


@pytest.fixture
def manuals_example(tmp_path):
    manual = (DOCS / "how-to" / "make-a-map.md").read_text(encoding="utf-8")
    (tmp_path / "shed.toml").write_text(re.search("```toml\n(.*?)```", manual, re.DOTALL)[1])
    return tmp_path / "shed.toml"


def test_the_manuals_example_builds_and_is_not_overwritten(manuals_example, tmp_path, capsys):
    out = tmp_path / "shed.json"
    assert main(["map", "build", str(manuals_example), "--out", str(out)]) == 0
    assert load_map(str(out)).name == "DM-Shed"
    out.write_text("mine")
    assert main(["map", "build", str(manuals_example), "--out", str(out)]) == 2
    assert out.read_text() == "mine"
    assert "exists already" in capsys.readouterr().err


def test_a_map_with_faults_is_written_and_reported(manuals_example, tmp_path, capsys):
    manuals_example.write_text(
        manuals_example.read_text().replace("facing = 180", "facing = 0").replace("640, 0, 0", "700, 0, 0")
    )
    assert main(["map", "build", str(manuals_example), "--out", str(tmp_path / "shed.json")]) == 1
    assert main(["map", "check", "warren", str(tmp_path / "shed.json")]) == 1
    printed = capsys.readouterr().out
    assert printed.count("(700, 0, 0) faces a wall") == 2
    assert "DM-Warren: ok" in printed


def test_a_piped_plan_shows_heights_and_items_without_colour(sample_path, capsys):
    assert main(["map", "show", str(sample_path)]) == 0
    printed = capsys.readouterr().out
    assert re.search(r":F:+\.+a\.+.*s.*\.+a\.+:+M:", printed), "the middle row runs from loft to loft"
    assert all(entry in printed for entry in (": floor 192", ". floor 0", "M minigun", "^ jump pad"))
    assert "\x1b" not in printed


@pytest.mark.parametrize(("width", "height"), [(80, 22), (200, 50)])
def test_the_plan_fits_the_window(width, height):
    lines = draw_plan(load_map("spillway"), width, height)
    assert len(lines) <= height
    assert width * 0.7 < max(map(len, lines)) <= width


def test_a_picture_is_drawn_with_the_description_as_plain_text(shed, tmp_path):
    (tmp_path / "a.json").write_text(map_text(evolve(shed, description=r"$\oops{$ <b>")))
    assert main(["map", "show", str(tmp_path / "a.json"), "--out", str(tmp_path / "a.SVG")]) == 0
    assert ElementTree.parse(tmp_path / "a.SVG").getroot().tag.endswith("svg")


def test_a_map_that_leaks_can_still_be_drawn(tmp_path):
    (tmp_path / "a.json").write_text(map_text(hall(size=1700)))
    assert main(["map", "show", str(tmp_path / "a.json"), "--out", str(tmp_path / "a.png")]) == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("out", "cause"), [("a.jpg", ".png or .svg"), ("no/a.png", "no folder")])
def test_an_unusable_picture_name_is_refused(tmp_path, capsys, out, cause):
    assert main(["map", "show", "warren", "--out", str(tmp_path / out)]) == 2
    assert cause in capsys.readouterr().err
