"""Times `tourney score --json` on a synthetic vote log, beside Python's csv module merely reading it.

python -m benchmarks.speed.scoring [--votes 1000000] [--judges 40] [--bots 20] [--table 10]
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

HEADER = "level;time;correct;attempt;PlayerType;PlayerName;PlayerAlias;PlayerSkill;"
HEADER += "GuesserType;GuesserName;GuesserAlias;GuesserSkill\n"
# The child reports on itself, so that writing the log does not count.
SCORE = """
import resource, sys, time
from tourney.cli import main
status = main(sys.argv[1:])
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)
sys.exit(status)
"""


def write_log(path: Path, votes: int, judges: int, bots: int, table: int) -> None:
    """Each round has `table` players under fresh aliases. Half are human, and each of those votes on all the others."""
    rng = np.random.default_rng(1)
    look, leaning = rng.normal(0, 0.7, judges + bots), rng.normal(0, 0.7, judges)
    half = table // 2
    with path.open("w") as file:
        file.write(HEADER)
        for number in range(-(-votes // (half * (2 * half - 1)))):
            seated = [*rng.choice(judges, half, replace=False), *(judges + rng.choice(bots, half, replace=False))]
            aliases = rng.choice(max(200, table), len(seated), replace=False)
            who = [
                f"{'human' if p < judges else 'bot'};player{p};Alias{a};0" for p, a in zip(seated, aliases, strict=True)
            ]
            said = rng.logistic(size=(half, len(seated))) < look[seated] + leaning[seated[:half], None]
            correct = np.where(said == (np.arange(len(seated)) < half), "yes", "no").tolist()
            file.writelines(
                f"DM-Deck17;2014-6-17 {number};{correct[j][p]};1;{who[p]};{who[j]}\n"
                for j in range(half)
                for p in range(len(seated))
                if j != p
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("votes", 1_000_000), ("judges", 40), ("bots", 20), ("table", 10)):
        parser.add_argument(f"--{name}", type=int, default=default)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "votes.csv"
        write_log(log, **vars(parser.parse_args()))
        start = time.process_time()
        with log.open(newline="") as file:
            rows = sum(1 for _ in csv.reader(file, delimiter=";")) - 1
        print(
            f"{rows:,} votes, {log.stat().st_size / 1e6:.0f} MB. csv.reader alone: {time.process_time() - start:.1f} s"
        )
        start = time.perf_counter()
        command = [sys.executable, "-c", SCORE, "score", str(log), "--json", "--method", "2014"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        wall = time.perf_counter() - start
    players = json.loads(done.stdout)["first_person"]["players"]
    assert sum(player["votes"]["of"] for player in players) == rows
    assert all(player["adjusted"] for player in players)
    seconds, peak = map(float, done.stderr.split()[-2:])
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"tourney score: {wall:.1f} s, {seconds:.1f} s of processor time, {megabytes:.0f} MB of memory")


if __name__ == "__main__":
    main()
