import json
import subprocess
import sys

import pytest
from attrs import evolve

from tests.support.maps.small_maps import box, hall
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import MAX_BYTES, map_text, parse_map
from tourney.arena.maps.model import ItemSpot, JumpPad, MapNode, NodeKind, Passage, Start
from tourney.errors import InputError

SQUARE = [[0, 0], [9, 0], [9, 9], [0, 9]]


def test_format_1_still_reads(shed):
    assert (shed.name, shed.players, len(shed.solids)) == ("DM-Shed", (2, 4), 15)
    assert shed.solids[0] == evolve(box(-96, -96, 0, 96, 96, 112), material="crate")
    assert shed.solids[5].top == (0.545455, 0, -87.273)
    assert shed.starts[0] == Start((640, 0, 0), 32768)
    assert shed.items[1] == ItemSpot("minigun", (640, 0, 192))
    assert shed.pads == (JumpPad((256, -256, 0), (286.6, 47.8, 779.7)),)
    assert shed.nodes[7] == MapNode((256, -256, 0), NodeKind.PAD, 0)
    assert [(link.end, link.passage) for link in shed.links if link.start == 7] == [(8, Passage.PAD)]


def test_a_map_survives_its_file(shed):
    for level in (
        evolve(shed, links=shed.links[::-1], description="Café\u00a0“[b]”"),
        hall(items=[("keg", (0.1, 1 / 3, 0))]),
    ):
        assert parse_map(map_text(level), "x") == level


def test_a_map_as_large_as_the_real_ones_fits():
    tiles = [box(x, y, 0, x + 50, y + 50, 8) for x in range(-4000, 4000, 56) for y in range(-4000, 4000, 56)]
    assert len(parse_map(map_text(hall(*tiles, size=4000)), "x").solids) > 20_000


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("format", 3, "format 3"),
        ("points", [], "key 'points'"),
        ("solid", [], "Nearest: 'solids'"),
        ("name", "DM Shed}", "the name must be"),
        ("name", "DM-Shed\n", "the name must be"),
        ("description", "\x1b[2J", "printable"),
        ("players", [4, 2], "players must be"),
        ("solids", [], "at least one solid"),
        ("solids", {}, "a list of solids"),
        ("solids", [["wall", 0, 9]], r"solids\[0\]: expected \[material, bottom, top, outline\]"),
        ("solids", [["wall", 0, float("nan"), SQUARE]], "finite"),
        ("solids", [["wall", 0, 10**400, SQUARE]], "finite"),
        ("solids", [["wall", 0, True, SQUARE]], "finite"),
        ("solids", [["wall", 0, 1e9, SQUARE]], "between"),
        ("solids", [["wall", 9, 9, SQUARE]], "not above"),
        ("solids", [["wall", 0, [1, 0, -4], SQUARE]], "not above"),
        ("solids", [["wall", 0, [1.1, 0, 1], SQUARE]], "top is too steep"),
        ("solids", [["wall", [-20, 0, 0], 9, SQUARE]], "bottom is too steep"),
        ("solids", [["wall", 0, 9, SQUARE[::-1]]], "wrong way round"),
        ("solids", [["wall", 0, 9, SQUARE[:2]]], "3 to 64 corners"),
        ("solids", [["wall", 0, 9, [*SQUARE, [0, 9]]]], "no length"),
        ("solids", [["wall", 0, 9, [*SQUARE, [4, 4]]]], "not convex"),
        ("solids", [["wall", 0, 9, SQUARE * 2]], "not convex"),
        ("solids", [["wall", 0, 9, [[0, 0], [5, 0], [9, 0]]]], "outline"),
        ("solids", [["<b>", 0, 9, SQUARE]], "material"),
        ("solids", [["wall", 0, 9, [[0, 0], [20000, 0], [0, 9]]]], "20,000 units across"),
        ("solids", [["wall", 0, 9, [[0, 0], [16000, 0], [0, 16000]]]] * 300, "together cover"),
        ("starts", [], "at least one start"),
        ("starts", [[[0, 0, 0], 0.5]], "whole number"),
        ("starts", [[[0, 0, 0], 0]] * 257, "limit of 256"),
        ("starts", [[[0, 0, 0], 0]] * 3, r"starts\[2\] must have one node"),
        ("items", [[[0, 0, 0], "minigin"]], "Nearest: 'minigun'"),
        ("pads", [[[0, 0, 0], [0, 0, 1e5]]], "between"),
        ("pads", [[[0, 0, 0], [9, 0, 0]]], "upward"),
        ("pads", [], r"no pads\[0\]"),
        ("nodes", [[[0, 0, 0], "item", -1]], r"no items\[-1\]"),
        ("links", [[0, "walk", [22]]], r"no nodes\[22\]"),
        ("links", [[-1, "walk", [0]]], r"no nodes\[-1\]"),
        ("links", [[0, "walk", [0]]], "itself"),
        ("links", [[0, "jmp", [1]]], "Nearest: 'jump'"),
    ],
)
def test_a_broken_map_is_refused_with_its_file_and_cause(sample_path, key, value, cause):
    with pytest.raises(InputError, match=f"^mine.json: .*{cause}"):
        parse_map(json.dumps(json.loads(sample_path.read_text()) | {key: value}), "mine.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[1]", "not a map file"),
        (b'{"format": 1}', "name is missing"),
        (b'{"format": 1, "name": "a", "name": "b"}', "given twice"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (b" " * (MAX_BYTES + 1), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_map_is_refused(tmp_path, content, cause):
    (tmp_path / "mine.json").write_bytes(content)
    with pytest.raises(InputError, match=f"mine.json.*{cause}"):
        load_map(str(tmp_path / "mine.json"))


def test_a_map_saved_on_windows_reads_the_same(tmp_path, sample_path, shed):
    (tmp_path / "a.json").write_text(sample_path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert load_map(str(tmp_path / "a.json")) == shed


@pytest.mark.parametrize("name", ["DM-Warren", "dm-warren", "WARREN"])
def test_a_shipped_map_is_found_by_any_spelling(name):
    assert load_map(name).name == "DM-Warren"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("waren", "Nearest: 'DM-Warren'"), ("no/such.json", "cannot read"), (".", "cannot read"), ("a.toml", "map build")],
)
def test_a_map_that_is_not_there_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        load_map(name)


def test_listing_and_loading_maps_needs_no_heavy_library():
    code = (
        "import sys, tourney.cli as c; c.main(['map', 'list']); sys.exit(len({'numba', 'matplotlib'} & {*sys.modules}))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, "DM-Kiln" in result.stdout) == (0, True)
