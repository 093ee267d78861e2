import math
import random

import pytest

from tourney.arena.maps.model import NodeKind, Passage, Solid
from tourney.arena.maps.polygons import height, hull, inward, sides
from tourney.errors import InputError
from tourney.maptools.blueprints.csg import merge, subtract
from tourney.maptools.navigation.checking import check_map


def holding(solids, x, y, z):
    return [
        solid
        for solid in solids
        if height(solid.bottom, (x, y)) < z < height(solid.top, (x, y))
        and all(height(inward(*side), (x, y)) > 0 for side in sides(solid.outline))
    ]


def passages_to(level, kind):
    return {link.passage for link in level.links if level.nodes[link.end].kind is kind}


@pytest.mark.parametrize("seed", range(20))
def test_carving_removes_the_hole_and_nothing_else(seed):
    spread = random.Random(seed).uniform

    def prism():
        outline = hull((spread(-100, 100), spread(-100, 100)) for _ in range(8))
        return Solid(outline, (spread(-0.2, 0.2), spread(-0.2, 0.2), -40), (spread(-0.2, 0.2), spread(-0.2, 0.2), 40))

    solid, hole = prism(), prism()
    pieces = merge(subtract(solid, hole))
    for _ in range(300):
        point = spread(-100, 100), spread(-100, 100), spread(-60, 60)
        assert len(holding(pieces, *point)) == bool(holding([solid], *point) and not holding([hole], *point))


def test_a_plain_room_takes_six_solids_however_it_is_put_together(build):
    halves = """{ box = [-512, -512, 64, 512], floor = 0, height = 300 },
                { box = [0, -512, 512, 512], floor = 0, ceiling = 300 }"""
    assert len(build(rooms=halves).solids) == 6


@pytest.mark.parametrize(
    ("block", "solid", "air"),
    [
        ("box = [0, 0, 200, 200], chamfer = 64, top = 64, bottom = 0", (40, 40, 9), (20, 20, 9)),
        ("box = [0, 80, 200, 120], turn = 45, top = 64, bottom = 0", (150, 150, 9), (50, 150, 9)),
        ("circle = [0, 0, 100], sides = 6, top = 64, bottom = 0", (0, 110, 9), (110, 0, 9)),
        ("circle = [0, 0, 200], width = 50, top = 30, bottom = 0", (160, 1, 9), (140, 1, 9)),
        ("outline = [[0, 0], [0, 200], [200, 0]], top = 200, thickness = 20", (90, 90, 190), (90, 90, 170)),
        ("path = [[0, 0, 0], [300, 0, 150]], width = 100, bottom = 0", (200, 45, 99), (200, 45, 101)),
        ("path = [[0, 0, 0], [320, 0, 160]], width = 100, bottom = 0, stairs = true", (2, 0, 15), (30, 0, 17)),
        ("path = [[0, 0, 0], [300, 0, 90], [300, 300, 0]], width = 100, bottom = 0", (340, -40, 89), (340, -40, 91)),
    ],
)
def test_blocks_have_the_shape_asked_for(build, block, solid, air):
    solids = build(f"blocks = [{{ {block} }}]").solids
    assert (len(holding(solids, *solid)), len(holding(solids, *air))) == (1, 0)


def test_a_vault_slopes_up_from_the_walls_to_the_sky(build):
    solids = build(rooms="{ box = [-512, -512, 512, 512], floor = 0, height = 200, vault = 100, sky = true }").solids
    assert [len(holding(solids, x, 1, z)) for x, z in [(462, 245), (462, 255), (0, 295), (0, 305)]] == [0, 1, 0, 1]
    assert holding(solids, 0, 1, 305)[0].material == "sky"


def test_a_cut_goes_through_a_block(build):
    level = build("""
        blocks = [{ box = [-200, -200, 200, 200], top = 640, bottom = 0 }]
        cuts = [{ path = [[-200, 0, 0], [200, 0, 0]], width = 160, height = 160 }]
        items = [{ kind = "Flak_Cannon", at = [0, 0, 30], ammo = [[120, 0, 0]] }]
    """)
    assert [(item.kind, item.place) for item in level.items] == [("flak-cannon", (0, 0, 0)), ("flak-ammo", (120, 0, 0))]
    assert check_map(level) == []


@pytest.mark.parametrize(
    ("copies", "x", "y", "degrees"),
    [
        ("turn-2", -300, -100, 210),
        ("turn-4", -100, 300, 120),
        ("mirror-x", -300, 100, 150),
        ("mirror-y", 300, -100, 330),
    ],
)
def test_copies_move_ramps_and_starts_together(build, copies, x, y, degrees):
    ramp = "{ path = [[200, 100, 0], [400, 100, 60]], width = 120, bottom = 0 }"
    first, second, *_ = build(
        f'copies = "{copies}"\nblocks = [{ramp}]', starts="{ at = [300, 100, 0], facing = 30 }"
    ).starts
    assert (second.place, second.yaw) == ((x, y, first.place[2]), round(degrees / 360 * 65536))
    assert 30 <= first.place[2] < 40


@pytest.mark.parametrize(
    ("top", "passages"), [(32, {Passage.WALK}), (56, {Passage.JUMP}), (112, {Passage.DOUBLE_JUMP}), (200, set())]
)
def test_a_crate_is_reached_by_the_least_jump_that_does(build, top, passages):
    level = build(f"""
        blocks = [{{ box = [-96, -96, 96, 96], top = {top}, bottom = 0 }}]
        items = [{{ kind = "keg", at = [0, 0, {top}] }}]
    """)
    assert passages_to(level, NodeKind.ITEM) == passages
    assert bool(check_map(level)) == (not passages)


def test_a_pad_leads_only_to_its_landing_place_and_no_link_crosses_it(build):
    level = build("""
        blocks = [{ box = [256, -512, 512, 512], top = 300, thickness = 32 }]
        pads = [{ at = [-100, 0, 0], to = [384, 0, 300] }]
        nodes = [[-100, -200, 0], [-100, 200, 0]]
    """)
    trips = {(level.nodes[link.start].place, level.nodes[link.end].place): link.passage for link in level.links}
    [(landing, passage)] = [(end, way) for (start, end), way in trips.items() if start == (-100, 0, 0)]
    assert passage is Passage.PAD
    assert math.dist(landing, (384, 0, 300)) < 16
    assert trips[(-100, -200, 0), (-100, 0, 0)] is Passage.WALK
    assert ((-100, -200, 0), (-100, 200, 0)) not in trips
    assert Passage.DROP in trips.values()


def test_nodes_follow_the_middle_of_a_winding_corridor(build):
    level = build(
        rooms="{ path = [[0, 0, 0], [1024, 0, 0], [1024, 1024, 256], [0, 1024, 256]], width = 128, height = 160 }",
        starts="{ at = [96, 0, 0], facing = 0 }",
    )
    assert check_map(level) == []
    assert all(min(abs(y), abs(x - 1024), abs(y - 1024)) <= 1 for x, y, _ in (node.place for node in level.nodes))


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("blocks = [{ box = [0, 0, 9, 9], top = 9, botom = 0 }]", "Nearest: 'bottom'"),
        ("blocks = [{ box = [0, 0, 9, 9], top = 9 }]", "one of thickness, bottom"),
        ("blocks = [{ box = [0, 0, 9, 9], sides = 5, top = 9, bottom = 0 }]", "sides needs circle"),
        ("blocks = [{ box = [0, 0, 9, 9], stairs = true, top = 9, bottom = 0 }]", "stairs needs path"),
        ("blocks = [{ box = [0, 0, 0, 9], top = 9, bottom = 0 }]", r"blocks\[0\]: the shape has no area"),
        ("blocks = [{ box = [0, 0, 9, 9], top = 0, bottom = 9 }]", "not above the bottom"),
        ("blocks = [{ box = [900, 0, 999, 9], top = 9, bottom = 0 }]", "adds nothing"),
        ("blocks = [{ box = [0, 0, 1e300, 9], top = 9, bottom = 0 }]", "coordinates must be"),
        ("cuts = [{ outline = [[0, 0], [99, 0], [9, 9], [0, 99]], floor = 0, height = 9 }]", "not convex"),
        ("cuts = [{ path = [[0, 0, 0], [99, 0, 200]], width = 9, height = 9 }]", "too steep"),
        ("cuts = [{ path = [[0, 0, 0], [99, 0, 0], [0, 0, 0]], width = 9, height = 9 }]", "too short"),
        ('items = [{ kind = "kegg", at = [0, 0, 0] }]', "Nearest: 'keg'"),
        ('items = [{ kind = ["keg", "vial"], at = [0, 0, 0] }]', "copies need 1"),
        ('items = [{ kind = "keg", at = [0, 0, 0], ammo = [[99, 0, 0]] }]', "no ammo for keg"),
        ('items = [{ kind = "keg", at = [0, 0, 0], count = 3 }]', "count needs to"),
        ('items = [{ kind = "keg", at = [500, 0, 0] }]', r"items\[0\]: a player cannot stand at \(500, 0\)"),
        ('items = [{ kind = "keg", at = [0, 0, 200] }]', "cannot stand"),
    ],
)
def test_a_wrong_blueprint_is_refused_with_its_place_and_cause(build, rest, cause):
    with pytest.raises(InputError, match=f"plan.toml: .*{cause}"):
        build(rest)
