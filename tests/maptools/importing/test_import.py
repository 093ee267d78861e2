import math
from collections import Counter

import numpy as np
import pytest
from attrs import evolve

from tests.support.arena.table import Table, put
from tests.support.maps.depot import LINKS, POINTS, run_import
from tests.support.maps.measures import in_open_space
from tourney.agent import Bot, Journey
from tourney.arena.engine.physics.rays import CLEAR, trace
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.model import Passage
from tourney.arena.maps.polygons import inward, sides
from tourney.arena.maps.real_points import PointRole
from tourney.maptools.importing.build import import_map
from tourney.maptools.importing.csv_points import read_points
from tourney.maptools.importing.geometry.convex_cover import cover
from tourney.maptools.importing.item_guesses import guess_items, usual_totals
from tourney.maptools.importing.source import MapSource, Mesh, SourcePoint
from tourney.maptools.navigation.checking import check_map
from tourney.maptools.navigation.link_tests import LinkTester


def sees(level, start, end):
    return trace(LinkTester(level).terrain, tuple(map(float, start)), tuple(map(float, end)))[0] == CLEAR


def source_of(polygons, **points):
    """`polygons` are lists of corners on the floor, and each point's name gives its role."""
    vertices = tuple((x, y, z + 7) for polygon in polygons for x, y, z in polygon)
    numbers = iter(range(len(vertices)))
    mesh = Mesh(vertices, tuple(tuple(next(numbers) for _ in polygon) for polygon in polygons))
    return MapSource(
        mesh, tuple(SourcePoint(name, (x, y, z + 46), PointRole.named_in(name)) for name, (x, y, z) in points.items())
    )


def box(x0, y0, x1, y1, z, far_z=None):
    far_z = z if far_z is None else far_z
    return [(x0, y0, z), (x1, y0, far_z), (x1, y1, far_z), (x0, y1, z)]


def test_it_keeps_the_name_the_starts_and_every_point(depot):
    assert (depot.name, len(depot.starts)) == ("DM-Depot", 3)
    for point in read_points(POINTS):
        assert min(math.dist(point.feet, node.place) for node in depot.nodes) < 140, point.id


def test_a_gap_on_one_level_is_a_wall_and_between_levels_a_ledge(depot):
    assert not sees(depot, (1100, 600, 46), (1500, 600, 46))
    assert sees(depot, (1100, 160, 46), (1500, 160, 46)), "the door"
    assert sees(depot, (700, 500, 46), (700, 1120, 400))
    assert LinkTester(depot).runs_straight((700, 1250, 320), (700, 700, 0)), "off the gallery"


@pytest.mark.parametrize(("across", "seen"), [((), False), (((2, 3),), True)])
def test_a_narrow_gap_in_an_upper_floor_is_a_wall_unless_a_link_crosses_it(across, seen):
    floors = [box(0, 0, 1600, 900, 0), box(0, 0, 700, 900, 400), box(900, 0, 1600, 900, 400)]
    points = {"PlayerStart0": (99, 450, 0), "A": (1500, 450, 0), "JumpSpot0": (600, 450, 400), "B": (1000, 450, 400)}
    level = import_map("DM-Rooms", evolve(source_of(floors, **points), links=((0, 1), *across)))[0]
    assert sees(level, (600, 450, 446), (1000, 450, 446)) == seen
    assert sees(level, (600, 450, 46), (1000, 450, 46))


def test_a_passage_has_a_low_ceiling_and_the_roof_is_no_floor(depot):
    assert sees(depot, (-500, 480, 46), (-500, 480, 200))
    assert not sees(depot, (-500, 480, 46), (-500, 480, 300))
    assert sees(depot, (800, 500, 46), (800, 500, 700))
    assert not LinkTester(depot).footing((800, 500, 1200))


def test_missing_stairs_become_a_ramp_with_links_or_without(depot):
    ends = (1700, 900, 0), (1700, 1600, 256)
    floors = [box(1400, 0, 2000, 1000, 0), box(1400, 1400, 2000, 1800, 256)]
    guessed, said = import_map("DM-Stairs", source_of(floors, PlayerStart0=ends[0], PathNode0=(1700, 1500, 256)))
    assert "Links: none were given, so the ways across gaps in the mesh are guesses." in said
    for level in (depot, guessed):
        assert LinkTester(level).passes(*ends, Passage.WALK)


def test_points_bend_a_slope_that_the_mesh_drew_straight():
    source = source_of([box(0, 0, 1200, 300, 0, 200)], PlayerStart0=(600, 150, 20))
    assert import_map("DM-Slope", source)[0].starts[0].place[2] == pytest.approx(20, abs=10)


def test_a_pit_without_a_way_out_is_filled():
    rim = [box(0, 0, 900, 300, 0), box(0, 520, 900, 820, 0), box(0, 300, 340, 520, 0), box(560, 300, 900, 520, 0)]
    source = source_of([*rim, box(410, 370, 490, 450, -160)], PlayerStart0=(100, 100, 0), PathNode0=(450, 410, -160))
    level, said = import_map("DM-Pit", source)
    assert check_map(level) == []
    assert LinkTester(level).footing((450, 410, 0))
    assert any(line.startswith("Blocks added") for line in said)


def test_an_item_that_nothing_can_reach_is_left_out_and_named():
    floors = [box(0, 0, 600, 600, 0), box(1800, 0, 2100, 300, 0)]
    level, said = import_map("DM-Far", source_of(floors, PlayerStart0=(100, 100, 0), InventorySpot7=(1950, 150, 0)))
    assert (level.items, check_map(level)) == ((), [])
    assert "Items left out, with no room or no way there and back: InventorySpot7." in said


def test_it_says_what_it_replaced_and_guessed(imported):
    for words in (
        "Lift LiftCenter0: rises 320 units in 0.8 s.",
        "Jump pad UTJumppad0: throws to (400, 1280, 320)",
        "Teleporters became plain floor: Teleporter0, Teleporter1.",
        "Doors stand open: Door0.",
        "for want of another way to (570, 220, 450)",
        "Bridges and ramps added across gaps in the mesh: 1.",
        "left out as roofs or voids, having no point: 1.",
        "Items placed by guess: vial=3,",
        "DM-Depot: ok",
    ):
        assert words in imported[1]


def test_a_bot_rides_every_pad_and_lift_at_the_first_try_from_every_approach(depot):
    table = Table(depot)
    seat = table.seat(Bot)
    table.play(0.25)
    links = [link for node in seat.bot.world.graph.nodes.values() for link in node.links]
    flights = [link for link in links if link.gait.name == "PAD" or link.start.lift]
    rides = [(way.start, fly.end) for fly in flights for way in links if way.end is fly.start]
    assert len({end for _, end in rides}) == 4
    for start, end in rides:
        seat.bot.stop()
        put(seat, seat.bot.world.graph.nodes["DM-Depot.PlayerStart0"].position)
        table.play(4)  # for the lift to come back
        put(seat, start.position)
        table.play(0.5)
        seat.bot.go_to(end.position)
        table.play(4, until=lambda: not seat.bot.navigator.busy)
        assert seat.bot.navigator.state is Journey.ARRIVED, (start.position, end.position)


def test_items_follow_the_totals_with_vials_in_the_row_and_ammo_by_its_weapon(depot):
    at = {item.place[:2]: item.kind for item in depot.items}
    assert [at[x, 480] for x in (-600, -480, -360)] == ["vial"] * 3
    assert {at[1700, 500], at[1820, 540]} == {"shock-rifle", "shock-ammo"}
    assert {at[570, 220], at[700, 1300]} == {"super-shield", "health"}


@pytest.mark.parametrize("count", [0, 1, 2, 3, 7, 13, 37, 65, 200])
def test_without_totals_every_spot_gets_an_item(count):
    spots = [(x, y, 0.0) for x, y in np.random.default_rng(count).uniform(0, 3000, (count, 2)).tolist()]
    kinds = guess_items(spots, usual_totals(count))
    assert sorted(kinds) == list(range(count))
    assert count < 37 or len({kind for kind in kinds.values() if kind.endswith("-ammo")}) == 7


def test_totals_may_name_kinds_and_leave_spots_empty():
    kinds = guess_items(
        [(300.0 * step, 0.0, 0.0) for step in range(9)], {"flak-cannon": 2, "ammo": 1, "link-ammo": 1, "keg": 1}
    )
    assert Counter(kinds.values()) == {"flak-cannon": 2, "flak-ammo": 1, "link-ammo": 1, "keg": 1}


def test_files_saved_by_a_spreadsheet_in_another_order_give_the_same_map(imported, tmp_path):
    for path in (POINTS, LINKS):
        header, *rows = (
            path.read_text().replace(",", ";").replace("0.5;", "0,5;").replace("0.25;", "0,25;").splitlines()
        )
        (tmp_path / path.name).write_text("\r\n".join(["Depot", header.upper(), *rows[::-1], ";;"]), "utf-8-sig")
    totals = "health=1,super-shield=1,vial=3,ammo=1,weapons=1"
    run_import(tmp_path / "again.json", "--items", totals, points=tmp_path / POINTS.name, links=tmp_path / LINKS.name)
    assert load_map(str(tmp_path / "again.json")) == load_map(str(imported[0]))


def test_the_measure_of_open_space_tells_air_from_rock_and_from_outside(depot):
    places = np.array([(800, 500, 46), (1300, 600, 46), (700, 1250, 46), (9000, 0, 46), (800, 500, 5000)])
    assert in_open_space(depot, places).tolist() == [True, False, False, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_outlines_cover_the_needed_cells_and_keep_out_of_the_forbidden(seed):
    blocks = np.random.default_rng(seed).integers(0, 3, (8, 8)).repeat(5, 0).repeat(5, 1)
    limits = [
        np.array([inward(*s) for s in sides(tuple(map(tuple, o.tolist())))]) for o in cover(blocks == 1, blocks == 2)
    ]

    def depths(points):
        return np.max([(points @ own[:, :2].T + own[:, 2]).min(axis=1) for own in limits], axis=0)

    assert depths(np.argwhere(blocks == 1) + 0.5).min() > 0.49
    assert depths(np.argwhere(blocks == 2) + 0.5).max() < 0.56
    assert len(limits) <= (blocks == 1).sum() / 25
