"""Compares the navigation points that the arena serves with those of the file that the map was imported from."""

import csv
import math
import re

from tests.support.arena.pogamut import check_description
from tests.support.arena.rig import Rig
from tourney.gamebots.handshake import Role

FLAGS = {"PathNode": None, "InventorySpot": "InvSpot", "UTJumppad": "JumpPad", "jumpspot": "JumpSpot"}


def served(level):
    """The attributes of each NAV in a bot's handshake, by id, and of each link, by the ids of its ends."""
    client = Rig(level).client(Role.BOT)
    client.send("READY")
    lines = client.raw().decode().splitlines()
    handshake = [(line.partition(" ")[0], dict(re.findall(r"\{(\w+) ([^}]*)\}", line))) for line in lines]
    check_description(handshake)
    points, links = {}, {}
    for word, values in handshake:
        if word == "NAV":
            points[start := values["Id"]] = values
        elif word == "INGP":
            links[start, values["Id"]] = values
    return points, links


def misses_of_real_ids(level, points_file):
    """How far each real id is served from its real place. Fails unless each is served, and as its real kind."""
    (points, links), misses = served(level), {}
    for row in csv.DictReader(points_file.read_text().splitlines()):
        point, kind = points.pop(row["id"]), re.search(r"\.(\D+)", row["id"])[1]
        flags = [name for name, value in point.items() if value == "True" and name != "ItemSpawned"]
        assert flags == list(filter(None, [FLAGS.get(kind, kind)])), point
        place = [float(part) for part in point["Location"].split(",")]
        real = [float(row[axis]) for axis in "xyz"]
        assert kind != "LiftCenter" or sum(row["id"] in ends for ends in links) >= 4
        misses[row["id"]] = math.dist(place, real)
    assert all(re.fullmatch(rf"{level.name}\.TourneyPoint\d+", added) for added in points)
    return misses
