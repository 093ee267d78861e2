"""Compares the synthetic stand-in's solo movement with people's traces, and measures its votes.

    python -m benchmarks.studies.stand_in movement --people DIR
    python -m benchmarks.studies.stand_in judging [--rules cec2011]

DIR holds files named <map>.<person>.<n>.csv.gz, with the columns t,x,y,z,yaw and perhaps vx,vy,vz.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judging.votes import Kind, Rules, votes
from tourney.arena.maps.catalogue import ROTATION
from tourney.record.reader import TournamentReader

Trace = NDArray[Any]

_STEP = 0.25  # game seconds between samples
_STILL, _MOVING, _TELEPORTED = 50, 100, 1500  # units a second


@contextmanager
def tournament(*settings: object) -> Iterator[TournamentReader]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "played.db")
        command = [sys.executable, "-m", "tourney", "run", "--json", "--out", file, *settings]
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        with TournamentReader(file) as record:
            yield record


def solo_traces(seed: int) -> list[Trace]:
    """One temperament, alone for two minutes on each large map."""
    lineup = ("--bots", "", "--stand-ins", 1, "--natives", 0, "--rules", Rules.DEATHMATCH)
    with tournament(*lineup, "--rounds", len(ROTATION), "--minutes", 2, "--seed", seed) as record:
        return [np.concatenate(list(record.track(attempt, "poses"))) for attempt in record.rounds]


def resample(trace: Trace) -> NDArray[Any]:
    """Rows of speed, turn rate, and the angle between facing and heading."""
    times = np.arange(trace["t"][0], trace["t"][-1], _STEP)
    degrees = np.unwrap(trace["yaw"].astype(float) * 360 / 65536, period=360)
    x, y, yaw = (np.interp(times, trace["t"], column) for column in (trace["x"], trace["y"], degrees))
    heading, facing = np.degrees(np.arctan2(np.diff(y), np.diff(x))), (yaw[1:] + yaw[:-1]) / 2
    speed = np.hypot(np.diff(x), np.diff(y)) / _STEP
    rows = np.column_stack([speed, abs(np.diff(yaw)) / _STEP, abs((heading - facing + 180) % 360 - 180)])
    return rows[speed < _TELEPORTED]


def jumps_a_minute(traces: list[Trace]) -> float:
    """Take-offs from the ground, too slow to be a pad's. Only some traces have the velocities for it."""
    traces = [trace for trace in traces if "vz" in (trace.dtype.names or ())]
    jumps = sum(((trace["vz"][:-1] == 0) & (trace["vz"][1:] > 120) & (trace["vz"][1:] < 400)).sum() for trace in traces)
    return 60 * jumps / sum(np.ptp(trace["t"]) for trace in traces) if traces else np.nan


def figures(traces: list[Trace]) -> dict[str, float]:
    speed, turning, askew = np.concatenate([resample(trace) for trace in traces]).T
    askew = askew[speed > _MOVING]
    return {
        "Minutes": len(speed) * _STEP / 60,
        "Still, % of the time": 100 * np.mean(speed < _STILL),
        "Speed, mean": np.mean(speed),
        "Speed, lower quartile": np.percentile(speed, 25),
        "Speed, median": np.median(speed),
        "Turn rate, median": np.median(turning),
        "Turn rate, 90th percentile": np.percentile(turning, 90),
        "Turn rate, 99th percentile": np.percentile(turning, 99),
        "View at rest, % of the time": 100 * np.mean(turning < 0.5),
        "Facing to heading, median": np.median(askew),
        "Facing to heading, 90th percentile": np.percentile(askew, 90),
        "Jumps a minute": jumps_a_minute(traces),
    }


def compare_movement(folder: Path, seeds: int) -> None:
    people = defaultdict(list)
    for file in sorted(folder.glob("*.*.*.csv.gz")):
        people[file.name.split(".")[-4]].append(np.genfromtxt(file, delimiter=",", names=True))
    if not people:
        sys.exit(f"{folder} holds no traces")
    stand_ins = [solo_traces(seed) for seed in range(seeds)]
    print("| | People | Least to most | Stand-ins | Least to most |\n|---|---|---|---|---|")
    groups = [
        (figures([trace for traces in group for trace in traces]), [figures(traces) for traces in group])
        for group in (list(people.values()), stand_ins)
    ]
    for name in groups[0][0]:
        cells = [name]
        for pooled, each in groups:
            values = [one[name] for one in each]
            cells += [f"{pooled[name]:.0f}", f"{np.nanmin(values):.0f} to {np.nanmax(values):.0f}"]
        print(f"| {' | '.join(cells)} |")


def compare_judging(rules: Rules, seeds: int) -> None:
    said_human: dict[str, list[bool]] = defaultdict(list)
    right: dict[tuple[int, str], list[bool]] = defaultdict(list)
    counts: Counter[str] = Counter()
    lineup = ("--bots", "hunter,advanced", "--stand-ins", 4, "--natives", 2, "--rules", rules)
    for seed in range(seeds):
        with tournament(*lineup, "--rounds", 3, "--minutes", 10, "--seed", seed) as record:
            kinds = {player.name: player.kind for player in record.players}
            tags = [tag for attempt in record.rounds for tag in record.tags(attempt)]
            counts["chances"] += len(record.rounds) * 4 * (len(kinds) - 1)
        first = {(tag.round, tag.judge, tag.target): tag.says_human for tag in reversed(tags)}
        for vote in votes(tags, rules):
            is_human = kinds[vote.target] is Kind.STAND_IN
            said_human["stand-ins" if is_human else vote.target].append(vote.says_human)
            right[seed, vote.judge].append(vote.says_human == is_human)
            counts["changed"] += vote.says_human != first[vote.round, vote.judge, vote.target]
    marks = [mark for judge in right.values() for mark in judge]
    low, high = np.percentile([np.mean(judge) for judge in right.values()], [10, 90])
    print(f"{len(marks)} votes by {len(right)} stand-ins, on {len(marks) / counts['chances']:.0%} of their opponents")
    print(f"right: {np.mean(marks):.0%}; the middle 80% of judges {low:.0%} to {high:.0%}")
    print(f"not the first verdict given: {counts['changed'] / len(marks):.0%}")
    for name, verdicts in sorted(said_human.items()):
        print(f"judged human, {name}: {np.mean(verdicts):.0%} of {len(verdicts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = parser.add_subparsers(dest="part", required=True)
    movement, judging = parts.add_parser("movement"), parts.add_parser("judging")
    movement.add_argument("--people", type=Path, required=True)
    movement.add_argument("--seeds", type=int, default=8)
    judging.add_argument("--rules", type=Rules, choices=[rules for rules in Rules if rules.judging])
    judging.add_argument("--seeds", type=int, default=6)
    given = parser.parse_args()
    if given.part == "movement":
        compare_movement(given.people, given.seeds)
    else:
        compare_judging(given.rules or Rules.BOTPRIZE2012, given.seeds)


if __name__ == "__main__":
    main()
