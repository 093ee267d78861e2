import re

import pytest
from attrs import evolve

from tests.support.maps.small_maps import box
from tourney.arena.maps.model import ItemSpot, JumpPad, MapLink, Passage, Start
from tourney.maptools.navigation.checking import check_map

CRATE, LOFT, PAD = 2, 3, 7  # nodes of the shed


def with_solids(level, *solids):
    return evolve(level, solids=(*level.solids, *solids))


def without_solid(level, index, *instead):
    return evolve(level, solids=(*level.solids[:index], *level.solids[index + 1 :], *instead))


def with_link(level, *link):
    return evolve(level, links=(*level.links, MapLink(*link)))


def keeping_links(level, wanted):
    return evolve(level, links=tuple(filter(wanted, level.links)))


def with_first(level, table, row):
    return evolve(level, **{table: (row, *getattr(level, table)[1:])})


BREAKAGES = {
    "walk link from node 0.* to node 1.* fails": lambda m: with_link(m, 0, 1),
    "jump link .* fails": lambda m: with_link(m, 11, CRATE, Passage.JUMP),
    "drop link .* fails": lambda m: with_link(m, LOFT, 0, Passage.DROP),
    "walk link from node 7, the pad": lambda m: with_link(m, PAD, 11),
    "walk link from node 11.* to node 13": lambda m: with_link(m, 11, 13),
    "pad link .* fails": lambda m: with_first(m, "pads", JumpPad(m.pads[0].place, (200, 0, 300))),
    "No route leads to node 2, the shield": lambda m: keeping_links(m, lambda link: link.end != CRATE),
    "No route leads back from node 2": lambda m: keeping_links(m, lambda link: link.start != CRATE),
    "does not touch": lambda m: with_first(m, "items", ItemSpot("shield", (0, 0, 300))),
    "2 items lie on the same spot": lambda m: with_first(m, "items", m.items[1]),
    "room to stand": lambda m: with_first(m, "starts", Start((0, 0, 0))),
    "faces a wall": lambda m: with_first(m, "starts", Start((700, 0, 0))),
    "is on a jump pad": lambda m: with_first(m, "starts", Start(m.pads[0].place)),
    "overlaps another": lambda m: with_first(m, "starts", m.starts[1]),
}


def test_the_shed_is_sound(shed):
    assert check_map(shed) == []


@pytest.mark.parametrize("finding", BREAKAGES)
def test_a_breakage_is_found(shed, finding):
    assert re.search(finding, "\n".join(check_map(BREAKAGES[finding](shed))))


@pytest.mark.parametrize(
    ("missing", "instead"),
    [
        pytest.param(14, [], id="wall"),
        pytest.param(10, [], id="roof"),
        pytest.param(14, [box(768, -384, -64, 832, 4, 576), box(768, 58, -64, 832, 384, 576)], id="slit"),
        pytest.param(3, [box(-768, -384, -64, 164, 384, 0), box(218, -384, -64, 768, 384, 0)], id="crack"),
    ],
)
def test_a_way_out_of_the_world_is_found(shed, missing, instead):
    assert "leave the world" in "".join(check_map(without_solid(shed, missing, *instead)))


def test_a_link_that_only_just_clears_a_wall_fails(shed):
    assert MapLink(0, 4) in shed.links
    assert not any(
        "node 0" in line and "node 4" in line for line in check_map(with_solids(shed, box(500, 60, 0, 520, 70, 150)))
    )
    assert any(
        "node 0" in line and "node 4" in line for line in check_map(with_solids(shed, box(500, 35, 0, 520, 70, 150)))
    )


def test_a_pit_too_deep_to_jump_out_of_is_found(build):
    assert "cannot get out" in "".join(check_map(build("cuts = [{ circle = [0, 0, 128], floor = -200, ceiling = 0 }]")))


def test_a_floor_without_nodes_is_found(build):
    level = build(rooms="{ box = [-512, -512, 1536, 0], floor = 0, height = 200 }")
    assert "no node" in "".join(check_map(evolve(level, nodes=level.nodes[:1], links=())))
