import pytest
from attrs import evolve

from tests.maptools.importing.served_points import misses_of_real_ids, served
from tests.maptools.importing.test_import import box, source_of
from tests.support.arena.pogamut import check_bot_stream
from tests.support.arena.rig import Client, Rig
from tests.support.maps.depot import POINTS, run_import
from tourney.arena.maps.catalogue import load_map
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.maptools.importing.build import import_map


def test_every_real_id_is_served_as_its_kind_at_its_place(depot):
    misses = misses_of_real_ids(depot, POINTS)
    assert misses.pop("DM-Depot.UTJumppad0") < 100
    assert max(misses.values()) < 50


def test_items_name_their_real_spots(depot):
    items = Rig(depot).bot(100, 100).ask("GETINVS")[1:-1]
    spots = {item.nav_point_id: item.location[:2] for item in items}
    assert (len(spots), spots["DM-Depot.InventorySpot6"]) == (7, (700, 1300))


def test_a_batch_names_the_real_spot():
    source = source_of([box(0, 0, 900, 600, 0)], PlayerStart0=(100, 300, 0), InventorySpot31=(500, 300, 0))
    bot = Rig(import_map("DM-One", source)[0]).bot(400, 300)
    assert [spot.id for spot in bot.batch(m.NavPoint)] == ["DM-One.InventorySpot31"]


def test_commands_take_real_ids_and_a_path_goes_by_the_lift(depot):
    bot, (points, _) = Rig(depot).bot(1060, 600), served(depot)
    assert bot.ask("CHECKREACH {Id r} {Target DM-Depot.PathNode3}")[0].to == (1000, 160, 44)
    for name in points:
        steps = bot.ask(f"GETPATH {{Target {name}}}")[1:-1]
        assert steps[-1].route_id == name or len(steps) == 16
    steps = [points[step.route_id] for step in bot.ask("GETPATH {Target DM-Depot.LiftExit1}")[1:-1]]
    assert [step["Id"] for step in steps[-2:]] == ["DM-Depot.LiftCenter0", "DM-Depot.LiftExit1"]


def test_a_lift_keeps_its_real_place_and_links(depot):
    points, links = served(depot)
    lift, exits = "DM-Depot.LiftCenter0", ["DM-Depot.LiftExit0", "DM-Depot.LiftExit1"]
    assert {ends for ends in links if lift in ends} == {way for end in exits for way in ((lift, end), (end, lift))}
    assert points[lift]["Location"] == "1060.00,880.00,44.00"


def test_each_kind_has_its_attributes_from_the_file_or_by_default(tmp_path):
    header, *rows = POINTS.read_text().splitlines()
    rows += ["DM-Depot.AIMarker0,300,300,46", "DM-Depot.JumpSpot0,800,600,46", "DM-Depot.JumpDest0,800,600,46"]
    lift = '"{Mover DM-Depot.Mover2} {LiftOffset 0,0,-8.5}"'
    rows = [f"{row},{lift * ('LiftCenter' in row)}" for row in rows]
    (tmp_path / "a.csv").write_text("\n".join([f"{header},attributes", *rows]))
    status, said = run_import(tmp_path / "a.json", points=tmp_path / "a.csv")
    assert status == 0, said
    points, links = served(load_map(str(tmp_path / "a.json")))
    for name, expected in {
        "PathNode0": "",
        "PlayerStart2": "PlayerStart=True TeamNumber=0",
        "Door0": "Door=True Mover=None",
        "LiftCenter0": "LiftCenter=True Mover=DM-Depot.Mover2 LiftOffset=0.00,0.00,44.00",
        "LiftExit0": "LiftExit=True Mover=DM-Depot.Mover2 LiftJumpExit=False NoDoubleJump=False",
        "AIMarker0": "AIMarker=True Rotation=0,0,0 RoamingSpot=False SnipingSpot=False PreferedWeapon=None",
        "JumpSpot0": "JumpSpot=True",
        "JumpDest0": "JumpDest=True",
    }.items():
        said = {f"{key}={value}" for key, value in points[f"DM-Depot.{name}"].items()}
        assert {each for each in said if not each.startswith(("Id=", "Location=", "Visible="))} == {*expected.split()}
    into = {end.partition(".")[2]: set(link) for (_, end), link in links.items() if link["Flags"] == "1"}
    assert into["JumpDest0"] - into["PathNode3"] == {"ForceDoubleJump"}
    assert into["JumpSpot0"] - into["JumpDest0"] == {
        *("NeverImpactJump", "NoLowGrav", "OnlyTranslocator", "TranslocTargetTag", "TranslocZOffset")
    }


def test_a_point_out_of_reach_is_served_at_its_place_without_links():
    floors = [box(0, 0, 600, 600, 0), box(1800, 0, 2100, 300, 0)]
    level, said = import_map("DM-Far", source_of(floors, PlayerStart0=(100, 100, 0), InventorySpot7=(1950, 150, 0)))
    points, links = served(level)
    spot = points["DM-Far.InventorySpot7"]
    assert (spot["Location"], spot["InvSpot"], "Item" in spot) == ("1950.00,150.00,46.00", "True", False)
    assert not any(spot["Id"] in ends for ends in links)
    assert "Points without links, having no room or no way there and back: InventorySpot7." in said


@pytest.mark.parametrize("name", ["a} {b", "HealthPack0"])
def test_an_id_that_cannot_be_served_is_replaced_by_one_that_no_point_has(name):
    source = source_of([box(0, 0, 900, 600, 0)], PlayerStart0=(99, 99, 0), tourneypoint0=(300, 99, 0), A=(500, 99, 0))
    source = evolve(source, points=(*source.points[:2], evolve(source.points[2], id=name, item="health")))
    level, said = import_map("DM-Odd", source)
    points = served(level)[0]
    assert [key for key, point in points.items() if "Item" in point] == ["DM-Odd.TourneyPoint1"]
    assert f"Ids replaced, being unfit for a message or taken already: {name}." in said


def test_a_client_as_strict_as_pogamut_accepts_the_real_kinds(depot):
    bot = Client(Rig(depot), Role.BOT)
    bot.send("READY", "INIT")
    stream = bot.raw()
    assert b"{LiftCenter True}" in stream
    check_bot_stream(stream)
