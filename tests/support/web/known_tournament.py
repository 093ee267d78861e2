"""Synthetic tournament files whose every pose is known, for the tests of the replay and of judging clips."""

import numpy as np

from judging.votes import Kind, Rules, Tag
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import ItemSpot, Map, MapNode, NodeKind, Solid, Start
from tourney.record.facts import Absence, Card, Frag, PlayerRecord
from tourney.record.writer import TournamentWriter
from tourney.tracks import PICKUP, POSE, SHOT

LEVEL = Map(
    "DM-X",
    (Solid(((-500, -500), (500, -500), (500, 500), (-500, 500)), (0, 0, -32), (0, 0, 0)),),
    (Start((0, 0, 0)),),
    (ItemSpot("double-damage", (200, 0, 0)), ItemSpot("minigun", (400, 0, 0))),
    nodes=(
        MapNode((0, 0, 0), NodeKind.START),
        MapNode((200, 0, 0), NodeKind.ITEM),
        MapNode((400, 0, 0), NodeKind.ITEM, 1),
    ),
)
KINDS = {"Frostbite": Kind.BOT, "Zoë Quill": Kind.HUMAN, "Epicurus": Kind.NATIVE, "Sleeper": Kind.BOT}
ALIASES = dict(zip(KINDS, ("Garnet", "Ocelot", "Walnut", "Zephyr"), strict=True))
ITEM = {spot.kind: index for index, spot in enumerate(LEVEL.items)}


def write_tournament(path, kinds=KINDS, seats=(0, 1, 2, 3), says_human=True, maps=(LEVEL,), facts=(), tags=True):
    """Rounds of 44 s. Player `n` runs along y = 100 n, and has seat `seats[n]`.

    Player 0 holds the trigger from 1 s on, and is the only one who stops turning, from 10 to 15 s. Of every 4 s,
    player 1 spends the first two with the judging gun, unless it never `tags`, and then fires a minigun. Player 2
    fires only after 22 s, and is dead from 35 to 36. Player 3 never moves.
    """
    players = [PlayerRecord(name, kind) for name, kind in kinds.items()]
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as file:
        for number, level in enumerate(maps, 1):
            file.begin_round(
                number, map_name="DM-X", map_text=map_text(level) if level else "", seed=1, aliases=ALIASES
            )
            poses, player = np.zeros(880 * 4, POSE), np.tile(np.argsort(seats), 880)
            t = poses["t"] = np.repeat(np.arange(1, 881) / 20, 4)
            poses["player"], poses["y"] = np.array(seats)[player], 100 * player
            poses["vx"] = np.where(player == 3, 0, 440)
            poses["x"], poses["yaw"] = t * poses["vx"], 100 * np.where((player == 0) & (t > 10) & (t < 15), 10, t)
            judges = (player == 1) & (t % 4 > 0.5) & (t % 4 < 2) & tags
            poses["weapon"] = np.select([judges, player == 1], [5, 6], 2)
            poses["firing"] = np.select([judges, player == 0, player == 1], [1 + says_human, t > 1, t % 4 > 3], 0)
            poses["firing"][player == 2] = t[player == 2] > 22
            file.add_track("poses", poses[~((player == 2) & (t > 35) & (t < 36))])
            shots = [
                (11, seats[0], 2, 1, 5, 5, 0, 1, 9, 9, 0, 1, 220),  # a grenade's second leg, and its first
                (9, seats[0], 2, 1, 0, 0, 0, 2, 5, 5, 0, 1, 0),
                (12, seats[0], 2, 0, 1, 1, 1, 0, 7, 7, 7, 0, 0),
            ]
            shots += [(t, seats[1], 5, says_human, 0, 100, 0, 0.2, 50, 0, 0, 0, 0) for t in range(1, 44, 4) if tags]
            file.add_track("shots", np.array(shots, SHOT))
            taken = [(31, seats[2], ITEM["double-damage"]), (32, seats[0], ITEM["minigun"]), (33, seats[0], -1)]
            file.add_track("pickups", np.array(taken, PICKUP))
            file.add(Frag(35, "Frostbite", "Epicurus", "Rocket"))
            file.add(Tag(number, 3, "Zoë Quill", "Frostbite", not says_human))
            file.add(Tag(number, 7, "Zoë Quill", "Frostbite", says_human))
            for fact in facts:
                file.set_absence(fact) if isinstance(fact, Absence) else file.add(fact)
            file.end_round(played=44, finished=True, learned={})
            file.add_card(Card("Zoë Quill", "Frostbite", 2, "<b>hesitant</b>"))
    return path


def rows(columns):
    """A chunk's track as a list of rows."""
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def one_round(path, poses, rules=Rules.BOTPRIZE2012, level=LEVEL):
    with TournamentWriter(path, rules=rules, seed=1, settings={}, players=[PlayerRecord("Al", Kind.HUMAN)]) as file:
        file.begin_round(1, map_name="DM-X", map_text=map_text(level), seed=1, aliases={"Al": "Garnet"})
        file.add_track("poses", poses)
        file.end_round(played=44, finished=True, learned={})
    return path


def runner(weapon):
    """The poses of one player who runs and fires for 44 s."""
    poses = np.zeros(880, POSE)
    poses["t"], poses["vx"], poses["weapon"], poses["firing"] = np.arange(1, 881) / 20, 440, weapon, 1
    return poses
