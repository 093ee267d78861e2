import socket
from collections import Counter

import pytest

from tests.support.maps.depot import run, run_import
from tests.support.stock_server import HOST, StockServer
from tourney.arena.maps.catalogue import load_map
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription
from tourney.supervisor.venues.ut2004.capture import point_rows


@pytest.fixture(scope="module")
def server(depot):
    server = StockServer(password="s3cret")
    server._levels = dict.fromkeys(server._levels, depot)
    with server:
        yield server


def test_a_capture_imports_again_with_the_real_items(server, depot, tmp_path):
    status, said = run("capture", *server.flags, "--password", "s3cret", "--out", tmp_path)
    assert status == 0
    assert f"DM-Depot: {len(depot.nodes)} points, 7 items, {len(depot.links)} links" in said
    points, links = tmp_path / "DM-Depot.navpoints.csv", tmp_path / "DM-Depot.links.csv"
    status, said = run_import(tmp_path / "again.json", points=points, links=links)
    assert status == 0, said
    assert "Items as the points file gives them: 7." in said
    assert "by guess" not in said
    again = load_map(str(tmp_path / "again.json"))
    assert Counter(again.items) == Counter(depot.items)
    assert {(point.name, point.role) for point in again.points} > {(point.name, point.role) for point in depot.points}


def test_neither_file_is_written_if_one_exists(server, tmp_path):
    (mine := tmp_path / "DM-Depot.links.csv").write_text("mine")
    status, said = run("capture", *server.flags, "--password", "s3cret", "--out", tmp_path)
    assert (status, list(tmp_path.iterdir()), mine.read_text()) == (2, [mine], "mine")
    assert "overwrites nothing" in said


def test_a_missing_password_and_a_wrong_port_name_their_fixes(server, tmp_path):
    assert "give it with --password" in run("capture", *server.flags, "--out", tmp_path)[1]
    ports = ",".join(map(str, sorted(server.ports.values(), key=list(server.ports.values())[1].__ne__)))
    assert "check --server-ports" in run("capture", "--server", HOST, "--server-ports", ports, "--out", tmp_path)[1]


def test_a_port_on_which_nothing_listens(tmp_path):
    with socket.socket() as unused:
        unused.bind((HOST, 0))
        ports = f"1,{unused.getsockname()[1]},2"
        status, said = run("capture", "--server", HOST, "--server-ports", ports, "--out", tmp_path)
    assert status == 2
    assert "cannot read the map from the control port" in said


def test_items_without_a_spot_are_kept_and_dropped_ones_are_not():
    description = GameDescription()
    description.nav_points = [
        m.NavPoint("M.InventorySpot0", (1, 2, 3), inv_spot=True),
        m.NavPoint("M.InventorySpot1", (4, 5, 6), inv_spot=True),
        m.NavPoint("M.Lift0", (7, 8, 9), lift_center=True, mover="M.Mover3", details={"LiftOffset": "0,0,-9"}),
    ]
    description.items = [
        m.Item("M.Base0", (1, 2, 0), type="XWeapons.RedeemerPickup", nav_point_id="M.InventorySpot0"),
        m.Item("M.Pack0", (0, 0, 9), type="XPickups.HealthPack"),
        m.Item("M.Lost0", (0, 0, 0), type="XWeapons.MinigunPickup", dropped=True),
    ]
    assert list(point_rows(description)) == [
        ("M.InventorySpot0", 1, 2, 3, "item", "XWeapons.RedeemerPickup", ""),
        ("M.InventorySpot1", 4, 5, 6, "item", "none", ""),
        ("M.Lift0", 7, 8, 9, "lift", "", "{Mover M.Mover3} {LiftOffset 0,0,-9}"),
        ("M.Pack0", 0, 0, 9, "item", "health", ""),
    ]
