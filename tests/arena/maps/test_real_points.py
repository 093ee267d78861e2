import json

import pytest

from tests.support.paths import SAMPLES
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text, parse_map
from tourney.arena.maps.model import NodeKind
from tourney.arena.maps.node_names import mover_ids, names_of_kind, node_names
from tourney.arena.maps.real_points import PointRole, RealPoint
from tourney.errors import InputError

FORMAT_2 = SAMPLES / "maps" / "format-2.json"
SQUARE = [[-512, 68], [-368, 68], [-368, 212], [-512, 212]]


def test_format_2_still_reads():
    level = load_map(str(FORMAT_2))
    assert level.points[2] == RealPoint(
        "LiftCenter0", PointRole.LIFT, (-440, 140, 46), 22, (("Mover", "DM-Shed.Mover1"),)
    )
    assert (level.points[4].node, level.lift_exits(), mover_ids(level)) == (None, {9: 0, 15: 0}, ["DM-Shed.Mover1"])
    assert (level.lifts[0].place, level.lifts[0].high, level.lifts[0].seconds) == ((-440, 140, 0), 192, 0.75)
    assert [node_names(level)[node] for node in (0, 7, 15)] == ["PlayerStart4", "TourneyPoint5", "LiftExit2"]
    assert names_of_kind(level, NodeKind.ITEM)[0] == "InventorySpot31"
    assert map_text(level) == FORMAT_2.read_text()


def test_a_map_of_format_1_keeps_its_names_and_its_text(shed, sample_path):
    assert [node_names(shed)[node] for node in (0, 7, 8)] == ["PlayerStart0", "UTJumppad0", "PathNode8"]
    assert names_of_kind(shed, NodeKind.ITEM) == {index: f"InventorySpot{index}" for index in range(len(shed.items))}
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
        ("points", [point(node=23)], r"no nodes\[23\]"),
        ("points", [point(node=1), point("B", node=1)], "another point"),
        ("points", [point(Mover="M")], "no attributes"),
        ("points", [point(role="door", Id="M")], "attribute 'Id'"),
        ("points", [point(role="lift", LiftOffset="up")], "such as 0.00,0.00,0.00"),
        ("points", [point(role="door", Mover=1)], "expected text"),
        ("points", [[*point()[:4], []]], "expected attributes"),
        ("lifts", [[0, 192, 1, SQUARE]], r"expected \[low, high, seconds, wait, outline\]"),
        ("lifts", [[0, 192, 1, 1, SQUARE[::-1]]], "wrong way round"),
        ("lifts", [[192, 0, 1, 1, SQUARE]], "must rise at least 88"),
        ("lifts", [[0, 192, 0, 1, SQUARE]], "seconds must be over 0"),
        ("lifts", [[0, 1000, 1, 1, SQUARE]], "at least 1.57"),
        ("lifts", [[0, 192, 1, 1, SQUARE]] * 2, "must have one node"),
        ("nodes", [[[0, 0, 0], "lift", 0]], "must be in its middle"),
        ("links", [[9, "walk", [22]]], "only lift links"),
        ("links", [[0, "lift", [22]]], "a lift's node and a path node"),
    ],
)
def test_broken_points_and_lifts_are_refused_with_the_cause(key, value, cause):
    with pytest.raises(InputError, match=rf"^mine.json: {key}\[.*{cause}"):
        parse_map(json.dumps(json.loads(FORMAT_2.read_text()) | {key: value}), "mine.json")
