"""Kills the supervisor at random moments, and checks what is left.

    python benchmarks/kills.py [--kills 50] [--seed 1]

Half the kills fall on full-speed tournaments, which are resumed until they end and compared with an unbroken one.
The others fall on an evening in which a scripted judge keeps changing a vote. Both have a bot in its own process.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import trio

from tourney.record.reader import TournamentReader

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from evenings import PACIFIST, running, visiting

TABLE = ["--seed", "3", "--rounds", "12", "--minutes", "1", "--bots", "ice,falcon,./pacifist.py", "--stand-ins", "2"]
TOURNEY = [sys.executable, "-m", "tourney"]


def kill(pid):
    """Returns how long the last of its descendants lived on."""
    supervisor = psutil.Process(pid)
    supervisor.suspend()  # so that it starts no child that we have not listed
    left = supervisor.children(recursive=True)
    supervisor.kill()
    killed_at = time.monotonic()
    while left := [process for process in left if is_alive(process)]:
        assert time.monotonic() - killed_at < 5, f"still running: {left}"
        time.sleep(0.01)
    return time.monotonic() - killed_at


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def finished_rounds(path):
    with TournamentReader(path) as file:
        return [
            (
                a.round,
                file.scored_facts(a),
                file.learned(a),
                sorted(file.samples(a), key=lambda logged: logged[0]),  # observers take turns by the wall clock
                b"".join(c.tobytes() for c in file.track(a, "poses")),
            )
            for a in file.rounds
            if a.finished
        ]


def kill_at_full_speed(folder, kills, dice):
    (folder / "pacifist.py").write_text(PACIFIST)
    began = time.monotonic()
    subprocess.run([*TOURNEY, "run", *TABLE, "--out", "whole.db"], cwd=folder, check=True, capture_output=True)
    seconds, whole = time.monotonic() - began, finished_rounds(folder / "whole.db")
    waits, ended, announced = [], 0, 0
    while len(waits) < kills or (folder / f"{ended}.db").exists():
        path = folder / f"{ended}.db"
        words = ["resume", path.name] if path.exists() else ["run", *TABLE, "--out", path.name]
        with subprocess.Popen([*TOURNEY, *words], cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            try:
                process.wait(dice.uniform(0.3, seconds / 2) if len(waits) < kills else None)
            except subprocess.TimeoutExpired:
                waits.append(kill(process.pid))
            said = [line for line in process.stdout if line.startswith("Round") and ": finished" in line]
        announced = max([announced, *(int(line.split()[1].split("/")[0]) for line in said)])
        kept = finished_rounds(path) if path.exists() else []
        assert len(kept) >= announced, "a finished round was lost"
        assert kept == whole[: len(kept)], "a round differs from the unbroken run's"
        assert process.returncode in (0, -9)
        if process.returncode == 0:
            assert kept == whole
            ended, announced = ended + 1, 0
    print(f"full speed: {len(waits)} kills; {ended} resumed tournaments ended the same as the unbroken one")
    return waits


async def vote_until_killed(run, seconds):
    """Gives each confirmation that the judge saw, and the children's last moments."""
    async with visiting(run.link) as judge:
        await judge.join("script")
        await judge.ask("ready", ready=True)
        await judge.get("state")
        with trio.move_on_after(seconds):
            while True:
                for said in ("human", "bot"):
                    state = await judge.get("state")
                    await judge.tag(state["players"][0][0], said)
        wait = await trio.to_thread.run_sync(kill, run.process.pid)
        await judge.until(lambda: judge.closed)
    return [said == "human" for m in judge.heard if m["type"] == "tags" for said in m["tags"].values()], wait


def kill_evenings(folder, kills, dice):
    waits, confirmed = [], []
    for number in range(kills):
        options = [] if number else ["--humans", "1", "--break-seconds", "0"]
        with running(folder, *options, command="resume" if number else "run") as run:
            seen, wait = trio.run(vote_until_killed, run, dice.uniform(1, 6))
        waits.append(wait)
        confirmed.append(seen)
        with TournamentReader(folder / "t.db") as file:
            for attempt, seen in zip(file.attempts, confirmed, strict=True):
                said = [tag.says_human for tag in file.tags(attempt)]
                changes = [new for new, old in zip(said, [None, *said], strict=False) if new != old]
                assert changes[: len(seen)] == seen, "a confirmed vote was lost"
    print(f"evenings: {kills} kills; all {sum(map(len, confirmed))} confirmed votes are in the file")
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    dice, waits = random.Random(options.seed), []
    for trial in (kill_at_full_speed, kill_evenings):
        with tempfile.TemporaryDirectory() as folder:
            waits += trial(Path(folder), options.kills // 2, dice)
    print(f"the longest that a child outlived the supervisor: {max(waits):.2f} s")


if __name__ == "__main__":
    main()
