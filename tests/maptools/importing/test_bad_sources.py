import pytest

from tests.support.maps.depot import LINKS, NAVMESH, POINTS, run_import
from tourney.maptools.importing.csv_points import read_links, read_points

FILES = {"navmesh": NAVMESH, "points": POINTS, "links": LINKS}


def swap(old, new):
    return lambda text: text.replace(old, new, 1)


def add(lines):
    return lambda text: text + lines


def columns(header, first):
    return lambda text: text.replace("\n", ",\n").replace("z,\n", f"z,{header}\n").replace("46,\n", f"46,{first}\n", 1)


DAMAGE = [
    ("navmesh", lambda text: "", "has no polygons"),
    ("navmesh", lambda text: text[: text.index("p 16")], "cut short or damaged: no polygon uses 16 of its vertices"),
    ("navmesh", lambda text: text[:-7], "line 40: a polygon is 3 to 12 numbers of vertices"),
    ("navmesh", lambda text: POINTS.read_text(), "line 1: expected `v x y z`"),
    ("navmesh", swap("v 0 0 7", "v 0 nan 7"), "line 1: a vertex is three numbers"),
    ("navmesh", swap("v 0 0 7", "v 0 0"), "line 1: a vertex is three numbers"),
    ("navmesh", swap("p 0 1 2 3", "p 0 1 2 -3"), "line 33: a polygon is"),
    ("navmesh", swap("p 0 1 2 3", "p 0 1 2 32"), "line 33: there is no vertex 32"),
    ("navmesh", swap("p 0 1 2 3", "p 0 2 1 3"), "line 33: the polygon is not convex"),
    ("navmesh", add("p 0 1 2\n" * 5000), "over the limit of 5,000 polygons"),
    ("navmesh", add("p 0 1 2\n" * 400), "span over 400,000,000 square units"),
    ("navmesh", add("#" * 2_000_000), "over the limit of 2,000,000 bytes"),
    ("navmesh", lambda text: text.replace("0 7\n", "0 -700\n"), "only 7 of the 22 points stand on the navmesh"),
    ("points", lambda text: text.replace(",46\n", ",900\n"), "they belong to another map"),
    ("points", lambda _: "id,x,y,z,attributes\nDoor0,0,0,0,Mover1", "line 2: attributes are written as"),
    ("points", lambda _: "id,x,y,z,attributes\nDoor0,0,0,0,{Mover a b}", "line 2: Mover must be a value such as"),
    ("points", add("DM-Other.PathNode0,0,0,46\n"), "points of more than one map"),
    ("points", add("DM-Depot.pathnode0,0,0,46\n"), "line 24: the id 'DM-Depot.pathnode0' is given twice"),
    ("points", add("Total,900,900,900\n"), "line 24: a row of totals is no point"),
    ("points", add("DM-Depot.PathNode9,0,x,46\n"), "line 24: y must be a plain number"),
    ("points", add("DM-Depot.PathNode9,0,1e9,46\n"), "line 24: coordinates must be between"),
    ("points", add("DM-Depot.PathNode9,0,20000,46\n"), "20,000 units across, over the limit of 15,000"),
    ("points", add("".join(f"P{n},0,0,0\n" for n in range(1000))), "1,022 points are over the limit of 1,000"),
    ("points", lambda text: text.replace("PlayerStart", "Place"), "has no start"),
    ("points", columns("item", "flak"), "line 2: unknown item kind 'flak'"),
    ("points", columns("item", "keg"), "line 2: an item cannot lie on a start"),
    ("points", columns("role", "strat"), "line 2: unknown role 'strat'. Nearest: 'start'"),
    ("links", lambda text: text.replace("Depot", "Other"), "line 2: there is no point 'DM-Other.PlayerStart0'"),
    ("links", lambda text: "from,to\n", "has 0 links"),
    ("links", lambda text: POINTS.read_text(), "no header with the columns from, to"),
]


@pytest.mark.parametrize(("which", "damage", "words"), DAMAGE, ids=[words for _, _, words in DAMAGE])
def test_a_damaged_or_foreign_file_is_named_with_the_cause(tmp_path, which, damage, words):
    path = tmp_path / FILES[which].name
    path.write_text(damage(FILES[which].read_text()))
    status, said = run_import(tmp_path / "out.json", **{which: path})
    assert (status, list(tmp_path.iterdir())) == (2, [path])
    assert words in said
    assert str(path) in said


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        ("weapons=8", "adds up to 8, but 7 spots"),
        ("vials=2", "Nearest: 'vial'"),
        ("vial=1,vial=2", "gives vial twice"),
        ("vial=-1", "takes totals such as"),
        ("", "takes totals such as"),
    ],
)
def test_wrong_totals(tmp_path, totals, words):
    status, said = run_import(tmp_path / "out.json", f"--items={totals}")
    assert status == 2
    assert words in said


def test_nothing_is_overwritten(tmp_path):
    (out := tmp_path / "out.json").write_text("mine")
    assert run_import(out)[0] == 2
    assert out.read_text() == "mine"


def test_the_columns_that_a_capture_adds(tmp_path):
    (tmp_path / "points.csv").write_text(
        "id,x,y,z,role,item\nA,0,0,0,start,\nB,1,0,0,item,XWeapons.FlakCannonPickup\nC,2,0,0,item,Mod.BigGunPickup\n"
        "D,3,0,0,item,Super_Shield\nE,4,0,0,item,none\nInventorySpot1,5,0,0,,\n"
    )
    (tmp_path / "links.csv").write_text("from,to,flags\nA,B,1\nB,C,9\nC,D,2\nD,E,129\n")
    points = read_points(tmp_path / "points.csv")
    assert [point.item for point in points] == [None, "flak-cannon", "", "super-shield", "", None]
    assert [point.role for point in points] == ["start", *["item"] * 5]
    assert read_links(tmp_path / "links.csv", points) == ((0, 1), (1, 2))
