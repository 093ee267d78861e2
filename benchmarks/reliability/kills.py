"""Kills the supervisor at random moments, and checks what is left.

    python -m benchmarks.reliability.kills [--kills 200] [--seed 1]

Half the kills fall on full-speed tournaments, which are resumed until they end and compared with an unbroken one.
The others fall on an evening in which a scripted judge keeps changing a vote or a card. Both have a bot in its own
process. Each check is of a copy of the .db alone. After some kills the .db is deleted, what lay beside it is left, and
a new tournament is played under its name.
"""

import argparse
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import trio

from tests.support.web.evenings import PACIFIST, running, visiting
from tourney.record.reader import TournamentReader

FLAGS = ["--seed", "3", "--rounds", "12", "--minutes", "1", "--bots", "ice,falcon,./pacifist.py", "--stand-ins", "2"]
DELETED = 0.2  # of the killed tournaments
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


def copied_alone(path):
    """A reader of a copy of the file, without what lies beside it."""
    (path.parent / "copies").mkdir(exist_ok=True)
    return TournamentReader(shutil.copy(path, path.parent / "copies"))


def finished_rounds(path):
    with copied_alone(path) as file:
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


def kill_at_full_speed(folder, kills, rng):
    (folder / "pacifist.py").write_text(PACIFIST)
    began = time.monotonic()
    subprocess.run([*TOURNEY, "run", *FLAGS, "--out", "whole.db"], cwd=folder, check=True, capture_output=True)
    seconds, whole = time.monotonic() - began, finished_rounds(folder / "whole.db")
    waits, ended, announced, deleted = [], 0, 0, 0
    while len(waits) < kills or (folder / f"{ended}.db").exists():
        path = folder / f"{ended}.db"
        words = ["resume", path.name] if path.exists() else ["run", *FLAGS, "--out", path.name]
        with subprocess.Popen([*TOURNEY, *words], cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            try:
                process.wait(rng.uniform(0.3, seconds / 2) if len(waits) < kills else None)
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
        elif path.exists() and rng.random() < DELETED:
            path.unlink()
            deleted, announced = deleted + 1, 0
    print(f"full speed: {len(waits)} kills, {deleted} deletions; {ended} ended the same as the unbroken one")
    return waits


async def change_a_vote(judge):
    for said in ("human", "bot"):
        await judge.tag((await judge.get("state"))["players"][0][0], said)


async def change_a_card(judge):
    (card,) = judge.last["page"]["cards"]
    assert await judge.enter("card", alias=card["alias"], confidence=3, reason=str(time.time_ns())) is None
    await trio.sleep(0.1)


async def judge_until_killed(run, name, keys, seconds, in_the_break):
    """Gives the votes and the reasons that the judge saw confirmed, and the children's last moments."""
    async with visiting(run.link, keys.get(name)) as judge:
        keys[name] = keys.get(name) or await judge.join(name)
        await judge.ask("ready", ready=True)
        await change_a_vote(judge)
        before = len(judge.heard)  # a resumed break shows the last round's cards again
        if in_the_break:
            run.order("skip")
            await judge.get("page", phase="break")
        with trio.move_on_after(seconds):
            while True:
                await (change_a_card if in_the_break else change_a_vote)(judge)
        wait = await trio.to_thread.run_sync(kill, run.process.pid)
        await judge.until(lambda: judge.closed)
    votes = [said == "human" for m in judge.heard if m["type"] == "tags" for said in m["tags"].values()]
    reasons = {card["reason"] for m in judge.heard[before:] if m["type"] == "page" for card in m.get("cards", ())} - {
        ""
    }
    return votes, reasons, wait


def kill_evenings(folder, kills, rng):
    path, waits, votes, cards, started = folder / "t.db", [], 0, 0, 0
    keys = {}  # that each tournament's judge has in their browser
    for _ in range(kills):
        is_new, in_the_break = not path.exists(), rng.random() < 0.3
        if is_new:
            started, confirmed = started + 1, []
        name, options = f"script {started}", ["--humans", "1", "--rounds", "500"] * is_new
        with running(folder, *options, command="run" if is_new else "resume") as run:
            seen, reasons, wait = trio.run(judge_until_killed, run, name, keys, rng.uniform(0, 3), in_the_break)
        waits.append(wait)
        confirmed.append(seen)
        votes, cards = votes + len(seen), cards + len(reasons)
        with copied_alone(path) as file:
            assert [player.name for player in file.players] == ["pacifist", name], "a deleted tournament came back"
            assert file.results().cut_short != in_the_break, "it does not know whether its round was cut short"
            for attempt, seen in zip(file.attempts, confirmed, strict=True):
                said = [tag.says_human for tag in file.tags(attempt)]
                changes = [new for new, old in zip(said, [None, *said], strict=False) if new != old]
                assert changes[: len(seen)] == seen, "a confirmed vote was lost"
        with closing(sqlite3.connect(file.path)) as db:
            assert reasons <= {reason for (reason,) in db.execute("SELECT reason FROM cards")}, "a card was lost"
        if rng.random() < DELETED:
            path.unlink()
    print(
        f"evenings: {kills} kills in {started} files; all {votes} confirmed votes and {cards} cards are in the copies"
    )
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, waits = random.Random(options.seed), []
    for trial in (kill_at_full_speed, kill_evenings):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_DATA_HOME"] = folder
            waits += trial(Path(folder), options.kills // 2, rng)
    print(f"the longest that a child outlived the supervisor: {max(waits):.2f} s")


if __name__ == "__main__":
    main()
