"""Tracks: poses, shots, hits and the like, which are too many for objects and go from arena to file as numpy rows.

Times are game seconds, lengths Unreal units, angles 65536 to the turn. `player`, `victim` and `attacker` are
arena slots as the arena writes them and seat numbers once recorded; -1 is nobody. `weapon` is a key slot, 1 to 9.
"""

import numpy as np

LONGEST_POSE_GAP = 0.15  # a player with no pose for longer is dead
_PLACE = [("x", "<f4"), ("y", "<f4"), ("z", "<f4")]

# Each living player, twenty times a game second. `firing` is 0, 1 for primary or 2 for alternate.
POSE = np.dtype(
    [
        ("t", "<f4"),
        ("player", "i1"),
        *_PLACE,
        ("yaw", "<u2"),
        ("pitch", "<i2"),
        ("vx", "<i2"),
        ("vy", "<i2"),
        ("vz", "<i2"),
        ("crouched", "u1"),
        ("airborne", "u1"),
        ("weapon", "u1"),
        ("firing", "u1"),
        ("health", "<i2"),
        ("armour", "<i2"),
    ]
)

# One leg of a shot: an instant hit, or a projectile's flight to its next bounce or its end.
# `falls` says that the leg is an arc under gravity, `blast` is the radius of the explosion that ends it.
SHOT = np.dtype(
    [
        ("t", "<f4"),
        ("player", "i1"),
        ("weapon", "u1"),
        ("alt", "u1"),
        *_PLACE,
        ("duration", "<f4"),
        ("end_x", "<f4"),
        ("end_y", "<f4"),
        ("end_z", "<f4"),
        ("falls", "u1"),
        ("blast", "<u2"),
    ]
)

# Health lost after armour. `weapon` is 0 for a fall.
HIT = np.dtype([("t", "<f4"), ("victim", "i1"), ("attacker", "i1"), ("weapon", "u1"), ("damage", "<i2")])

# `item` is an index into the map's items, or -1 for a dropped weapon.
PICKUP = np.dtype([("t", "<f4"), ("player", "i1"), ("item", "<i2")])

# A weapon that lies on the floor for `duration`, or until the next row with its `number`. That has no duration if it
# only says that the weapon was taken.
DROP = np.dtype([("t", "<f4"), ("number", "u1"), ("weapon", "u1"), *_PLACE, ("duration", "<f4")])

# The number from which browsers drew a player's model and colours. Only a round that people played has them.
LOOK = np.dtype([("player", "i1"), ("look", "<u4")])

# A person's keys and mouse for the tick that ends at `t`, as `tourney.arena.browser.inputs.Input` describes them.
# It is `guessed` if it stood in for one that did not arrive in time.
INPUT = np.dtype(
    [
        ("t", "<f4"),
        ("player", "i1"),
        ("yaw", "<f4"),
        ("pitch", "<f4"),
        ("forward", "i1"),
        ("right", "i1"),
        *((name, "u1") for name in ("crouch", "walk", "fire", "jump", "dodge", "weapon", "combo", "guessed")),
    ]
)

# What a bot meant to do after each `think`, if the round was watched. Its points are the target and then the path.
PATH_POINTS, NOTE_BYTES = 16, 200
INTENT_POINTS = [f"{point}_{axis}" for point in ("target", *(f"path{n}" for n in range(PATH_POINTS))) for axis in "xyz"]
INTENT = np.dtype(
    [
        ("t", "<f4"),
        ("player", "i1"),
        ("notes", f"S{NOTE_BYTES}"),
        ("has_target", "u1"),
        ("path_length", "u1"),
        *((name, "<f4") for name in INTENT_POINTS),
    ]
)

TRACKS = {"poses": POSE, "shots": SHOT, "hits": HIT, "pickups": PICKUP, "drops": DROP, "looks": LOOK}
# These two would give away who is a person, so they are kept apart from those that clips are made of.
STORED_TRACKS = TRACKS | {"inputs": INPUT, "intents": INTENT}
PLAYER_COLUMNS = ("player", "victim", "attacker")
