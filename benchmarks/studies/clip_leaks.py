"""Looks in what a viewer's browser receives for anything that tells a clip's kind of player.

    python -m benchmarks.studies.clip_leaks FILE...

For each feature of a clip it prints the AUC of human seats against the rest: 0.5 tells nothing, and 0 or 1 tells all.
The first group is not play, and should tell nothing. In a rehearsal the human seats are synthetic stand-ins.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import trio

from judging.movement.pairs import share_above
from judging.votes import humans
from tourney.agent.bot import COMMON_CYCLE
from tourney.gamedata.geometry import UNITS_PER_RADIAN
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.gamedata.weapons import Weapon
from tourney.record.clips import find_clips
from tourney.record.reader import TournamentReader
from tourney.web.replay.round_data import Archive
from tourney.web.replay.stream import blind_stream

JUDGING_GUN = (Weapon.LINK_GUN, 10)  # the renderer draws either key as one
LENGTH, SHUFFLES = 60 * GAME_SECONDS_PER_SECOND, 1000


def received(stream, recording):
    """Each track as one table, without the rows that two chunks share."""
    chunks, tracks = [stream.chunk(recording, number) for number in range(stream.chunk_count)], {}
    for name in ("poses", "shots", "hits", "pickups"):
        columns = list(chunks[0][name])
        rows = sorted({row for chunk in chunks for row in zip(*chunk[name].values(), strict=True)})
        tracks[name] = np.array(rows, [(column, float) for column in columns])
    return tracks, chunks


def mean(values):
    return float(np.mean(values)) if len(values) else np.nan


def features(clip, stream, recording):
    tracks, chunks = received(stream, recording)
    own, shots, taken = (tracks[name][tracks[name]["player"] == 0] for name in ("poses", "shots", "pickups"))
    wounds, shots = tracks["hits"][tracks["hits"]["victim"] == 0], shots[shots["first"] > 0]
    steps, speed = np.diff(own["t"]), np.hypot(own["vx"], own["vy"])
    dies, turns = steps > 0.15, (np.diff(own["yaw"]) + 32768) % 65536 - 32768
    at_shot = own[np.searchsorted(own["t"], shots["t"]).clip(max=len(own) - 1)]
    at_once = shots["flies"] == 0
    bearings = np.arctan2(shots["end_y"] - shots["y"], shots["end_x"] - shots["x"]) * UNITS_PER_RADIAN
    running = np.flatnonzero((own["airborne"] == 0) & (speed > 430) & (speed < 450))
    reach = np.hypot(shots["x"] - at_shot["x"], shots["y"] - at_shot["y"])
    pulls = own["t"][1:][np.diff(own["firing"].clip(max=1)) > 0]
    not_play = {
        "holds the judging gun": np.isin(own["weapon"], JUDGING_GUN).any(),
        "its bolts": np.isin(shots["weapon"], JUDGING_GUN).sum(),
        "deaths with no wound": sum(not (abs(wounds["t"] - t) < 0.2).any() for t in own["t"][:-1][dies]),
        "wounded while protected": (own["protected"] * (own["health"] < 100)).any(),
        "time to respawn": mean(steps[dies].round(1)),
        "health at a respawn": mean(own["health"][1:][dies]),
        "time between poses": np.median(steps).round(3),
        "running speed, to 5": np.median(speed[running]) // 5 if len(running) else np.nan,
        "share of odd yaws, when turning": mean(own["yaw"][1:][abs(turns) > 50] % 2),
        "shots from away from the body": mean(reach[at_once & (abs(at_shot["t"] - shots["t"]) < 0.03)] > 60),
        "colour": stream.looks[0],
        "players numbered": len(stream.seats),
        "players in the clip": len(set(tracks["poses"]["player"])),
        "items away at the start": sum(went <= 0 for _, went, _ in chunks[0]["absences"]),
        "time in the round (not sent)": clip.start,
    }
    play = {
        "trigger down": mean(own["firing"] > 0),
        "trigger pulls on one beat": abs(np.exp(2j * np.pi * pulls / COMMON_CYCLE).mean()) if len(pulls) else np.nan,
        "shots off the facing": mean(abs((bearings - at_shot["yaw"] + 32768) % 65536 - 32768)[at_once]),
        "view exactly level": mean(own["pitch"] == 0),
        "fastest turn": abs(turns[~dies]).max(),
        "standing": mean(speed < 50),
        "in the air": mean(own["airborne"]),
        "changes of weapon": np.count_nonzero(np.diff(own["weapon"])[~dies]),
        "pickups": len(taken),
        "deaths": dies.sum(),
    }
    return {("Not play", name): value for name, value in not_play.items()} | {("Play", k): v for k, v in play.items()}


def auc(values, human):
    known = ~np.isnan(values)
    return share_above(values[known & human], values[known & ~human])


def main(paths):
    found, human = defaultdict(list), []
    for path in paths:
        with TournamentReader(path) as file:
            clips, archive, seats = find_clips(file, LENGTH), Archive(path), [player.name for player in file.players]
        people = humans({player.name: player.kind for player in file.players})
        for clip in clips:
            stream = blind_stream(clip.start, clip.length, seats.index(clip.target), len(seats))
            for name, value in features(clip, stream, trio.run(archive.recording, clip.attempt)).items():
                found[name].append(float(value))
            human.append(clip.target in people)
    human, rng = np.array(human), np.random.default_rng(0)
    print(f"{human.sum()} clips of human seats, and {(~human).sum()} of the rest")
    print(f"{'':44}{'Human':>8}{'Rest':>8}   AUC   95% of shuffles")
    for (group, name), values in found.items():
        values = np.array(values)
        low, high = np.quantile([auc(values, rng.permutation(human)) for _ in range(SHUFFLES)], (0.025, 0.975))
        means = "".join(f"{np.nanmean(values[side]):8.2f}" for side in (human, ~human))
        print(f"{group:10}{name:34}{means}  {auc(values, human):.2f}   {low:.2f} to {high:.2f}")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else sys.exit(__doc__)
