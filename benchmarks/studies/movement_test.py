"""Plays bots alone on the real maps that people were recorded on, and puts them through the movement test.

    python -m benchmarks.studies.movement_test DATA_FOLDER [BOT...]

DATA_FOLDER holds traces/ and maps/.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from cyclopts import run
from sklearn.ensemble import RandomForestClassifier

from judging.movement.comparison import compare, halves
from judging.movement.features import FEATURES
from judging.movement.pairs import measured
from tourney.record.movement.sources import read_people, read_recordings

_PLAIN = ("speed", "still", "slowest", "turn_mean", "turn_median", "turn_90", "slip_median", "slip_90")


def plain_forest(rows, labels, weights, rng):
    """A second opinion: a random forest on speed, turning and the angle between facing and heading alone."""
    columns = [index for index, feature in enumerate(FEATURES) if feature.key in _PLAIN]
    trees = RandomForestClassifier(50, min_samples_leaf=3, random_state=int(rng.integers(2**31)))
    trees.fit(rows[:, columns], labels, sample_weight=weights)
    return lambda new: trees.predict_proba(new[:, columns])[:, 1]


def tourney(*arguments):
    done = subprocess.run([sys.executable, "-m", "tourney", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)


def imported(source: Path, name: str, folder: Path) -> Path:
    out, links = folder / f"{name}.json", source / f"{name}.links.csv"
    if not out.exists():
        given = ["--navpoints", source / f"{name}.navpoints.csv", *(["--links", links] if links.exists() else [])]
        tourney("map", "import", source / f"{name}.navmesh", *given, "--out", out)
    return out


def alone(bot: str, maps: list[Path], rounds: int, minutes: float, seed: int, folder: Path):
    seat = ["--bots", "", "--stand-ins", 1] if bot == "stand-in" else ["--bots", bot, "--stand-ins", 0]
    settings = [*seat, "--maps", ",".join(map(str, maps)), "--rounds", rounds * len(maps), "--minutes", minutes]
    out = folder / f"{hashlib.sha256(repr([settings, seed]).encode()).hexdigest()[:12]}.db"
    if not out.exists():
        tourney("run", "--rules", "deathmatch", "--natives", 0, *settings, "--seed", seed, "--out", out)
    return read_recordings([out])


def print_row(name, player, people, seed):
    found = compare(player, people, seed)
    auc, plain = found.auc, compare(player, people, seed, plain_forest).auc
    tells = "; ".join(
        f"{each.feature.words} {each.player.median:g} against {each.people.median:g} {each.feature.unit}".strip()
        for each in found.giveaways[:2]
    )
    print(f"| {name} | {auc.value:.3f} ({auc.low:.2f} to {auc.high:.2f}) | {plain.value:.2f} | {tells} |", flush=True)


def main(
    data_folder: Path,
    /,
    *bots: str,
    maps: Path | None = None,
    on: str | None = None,
    keep: Path | None = None,
    rounds: int = 2,
    minutes: float = 5,
    splits: int = 20,
    seed: int = 1,
):
    """
    Parameters
    ----------
    bots
        As `tourney run --bots` takes them, or stand-in. Default: hunter.
    maps
        A folder for the imported maps. Those that are in it already are used as they are.
    on
        The maps to use, with commas between. Default: all that have traces.
    keep
        A folder for the tournaments. Those that are in it already are not played again.
    rounds
        On each map.
    splits
        How many random halves of the people to try. With 0, people are not tested against people.
    """
    people = [each for each in read_people([data_folder / "traces"]) if not on or each.map in on.split(",")]
    names, everyone = sorted({each.map for each in people}), measured(people)
    print(f"{len(people)} recordings of people on {', '.join(names)}\n")
    print("| Player | AUC (95% interval) | Plain forest | What gave it away |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        maps, keep = maps or Path(scratch), keep or Path(scratch)
        for folder in (maps, keep):
            folder.mkdir(parents=True, exist_ok=True)
        files = [imported(data_folder / "maps", name, maps).resolve() for name in names]
        for bot in bots or ["hunter"]:
            label = "synthetic stand-in" if bot == "stand-in" else f"`{bot}`"
            print_row(label, measured(alone(bot, files, rounds, minutes, seed, keep)), everyone, seed)
    if splits:
        for person in sorted({each.player for each in people}):
            own = [each for each in everyone if each.recording.player == person]
            print_row(f"{person} against the others", own, everyone, seed)
        aucs = np.array([compare(*halves(everyone, split), seed).auc.value for split in range(splits)])
        spread = f"from {aucs.min():.2f} to {aucs.max():.2f}, and {(aucs < 0.65).sum()} of {splits} under 0.65"
        print(f"\nRandom halves of people's recordings: mean {aucs.mean():.2f}, {spread}")


if __name__ == "__main__":
    run(main)
