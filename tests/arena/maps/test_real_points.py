import json

import pytest

from tests.support.paths import SAMPLES
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text, parse_map
from tourney.arena.maps.node_names import item_spot_names, node_names
from tourney.arena.maps.real_points import PointRole, RealPoint
from tourney.errors import InputError

FORMAT_2 = SAMPLES / "maps" / "format-2.json"


def test_format_2_still_reads():
    level = load_map(str(FORMAT_2))
    assert level.points[2] == RealPoint(
        "LiftCenter0", PointRole.LIFT, (250, -250, 46), 7, (("Mover", "DM-Shed.Mover1"),)
    )
    assert (level.points[4].node, level.lift_links) == (None, ((2, 3), (3, 2)))
    assert [node_names(level)[node] for node in (0, 7, 8)] == ["PlayerStart4", "TourneyPoint5", "LiftExit2"]
    assert item_spot_names(level)[0] == "InventorySpot31"
    assert map_text(level) == FORMAT_2.read_text()


def test_a_map_of_format_1_keeps_its_names_and_its_text(shed, sample_path):
    assert [node_names(shed)[node] for node in (0, 7, 8)] == ["PlayerStart0", "UTJumppad0", "PathNode8"]
    assert item_spot_names(shed) == {index: f"InventorySpot{index}" for index in range(len(shed.items))}
    assert json.loads(map_text(shed)) == json.loads(sample_path.read_text())


def point(name="A", role="path", node=None, **attributes):
    return [name, role, [0, 0, 0], node, attributes]


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("points", [point("A} {B")], "a name is"),
        ("points", [point("MinigunPickup1")], "no item's"),
        ("points", [point(), point("a")], "given twice"),
        ("points", [point(role="lfit")], "Nearest: 'lift'"),
        ("points", [point(node=22)], r"no nodes\[22\]"),
        ("points", [point(node=1), point("B", node=1)], "another point"),
        ("points", [point(Mover="M")], "no attributes"),
        ("points", [point(role="door", Id="M")], "attribute 'Id'"),
        ("points", [point(role="lift", LiftOffset="up")], "such as 0.00,0.00,0.00"),
        ("points", [point(role="door", Mover=1)], "expected text"),
        ("points", [[*point()[:4], []]], "expected attributes"),
        ("lift_links", [[2, 5]], r"no points\[5\]"),
        ("lift_links", [[0, 1]], "neither end is a lift"),
    ],
)
def test_broken_points_are_refused_with_the_cause(key, value, cause):
    with pytest.raises(InputError, match=rf"^mine.json: {key}\[.*{cause}"):
        parse_map(json.dumps(json.loads(FORMAT_2.read_text()) | {key: value}), "mine.json")
