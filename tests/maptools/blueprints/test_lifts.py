import json

import pytest

from tourney.arena.maps.file import map_text, parse_map
from tourney.arena.maps.model import NodeKind
from tourney.errors import InputError
from tourney.maptools.drawing.ascii_plan import draw_plan
from tourney.maptools.drawing.picture import draw_picture
from tourney.maptools.navigation.checking import check_map

DECK = "blocks = [{ box = [200, -512, 512, 512], top = 320, thickness = 32 }]\n"
BOX, EXITS = "box = [0, -100, 200, 100]", "exits = [[-120, 0, 0], [320, 0, 320]]"


def with_lift(*keys, more=""):
    return f"{DECK}lifts = [{{ {', '.join(keys)} }}]\n{more}"


def test_a_lift_joins_its_floors_and_is_saved_and_drawn(build):
    level = build(with_lift(BOX, EXITS, more='items = [{ kind = "keg", at = [400, 400, 320] }]'))
    (lift,) = level.lifts
    assert (lift.place, lift.high, lift.seconds, lift.wait) == ((100, 0, 0), 320, 0.8, 1.5)
    assert sorted(level.nodes[node].place for node in level.lift_exits()) == [(-120, 0, 0), (320, 0, 320)]
    assert check_map(level) == []
    assert json.loads(map_text(level))["format"] == 2
    assert parse_map(map_text(level), "") == level
    assert "H lift" in "".join(line.plain for line in draw_plan(level, 100, 40))
    assert b"lift link" in draw_picture(level, "svg")


def test_copies_have_lifts_of_their_own(build):
    level = build('copies = "mirror-y"\n' + with_lift("circle = [110, 300, 90]", EXITS.replace(", 0, ", ", 300, ")))
    assert [lift.place for lift in level.lifts] == [(110, 300, 0), (110, -300, 0)]
    assert sum(node.kind is NodeKind.LIFT for node in level.nodes) == 2
    assert check_map(level) == []


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ([BOX], "exits"),
        ([BOX, "exits = [[-120, 0, 0]]"], "exits"),
        ([BOX, "exits = [[-120, 0, 0], [320, 0, 0]]"], "must rise at least 88"),
        ([BOX, "exits = [[-120, 0, 0], [-120, 0, 320]]"], r"cannot stand at \(-120, 0\)"),
        ([BOX, EXITS, "seconds = 0.2"], "seconds must be at least 0.5"),
        ([BOX, EXITS, "seconds = 0"], "seconds must be over 0"),
        ([BOX, EXITS, "wait = -1"], "wait at least 0"),
        ([BOX, EXITS, "width = 20"], "no path or width"),
    ],
)
def test_a_bad_lift_is_refused_with_the_cause(build, keys, cause):
    with pytest.raises(InputError, match=rf"lifts\[0\].*{cause}"):
        build(with_lift(*keys))


@pytest.mark.parametrize(
    ("rest", "finding"),
    [
        (with_lift("box = [-200, -100, 0, 100]", EXITS.replace("-120", "-320")), "The lift link from"),
        (with_lift("box = [220, 100, 420, 300]", EXITS), "The lift link from"),
        (with_lift(BOX, EXITS, more='items = [{ kind = "keg", at = [100, 50, 0] }]'), "is on a lift"),
    ],
    ids=["short of the deck", "under the deck", "an item on it"],
)
def test_the_check_finds_a_badly_placed_lift(build, rest, finding):
    assert any(finding in line for line in check_map(build(rest)))
