"""Synthetic participants take a study from a real server, in real time. Are votes lost, and how fast are the answers?

Each asks for what the page asks for, when the page would: its files, the consent, the questionnaire, every chunk of
every clip, and a vote about a second after each. Each has an address of its own, as behind a proxy. One who finishes is
replaced at once. The clips are short, so requests come several times as often as in a real study.
"""

import argparse
import gzip
import json
import math
import os
import random
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil
import trio

from benchmarks.speed.common import MIB, TOURNEY, processor_seconds
from tests.support.web.caddy import free_ports
from tests.support.web.participants import answers_to, consent_of, vote_on
from tourney.record.study.panel_ids import read_ids
from tourney.record.study.reader import Study
from tourney.web.server import STATIC

REHEARSAL = "--rounds 2 --minutes 5 --bots hunter,mirror --stand-ins 4 --natives 2 --seed 1"
SECONDS_TO_ANSWER = 1


class Browser:
    """HTTP by hand, since a library would take much of the processor that the server needs."""

    def __init__(self, link, number, times):
        self.link, self.id, self.times = urlsplit(link), f"{number:024x}", times
        self.address, self.stream = f"10.0.{number // 250}.{number % 250 + 1}", None

    async def ask(self, kind, path, body=None):
        data, began = json.dumps(body).encode() if body else b"", time.perf_counter()
        head = (
            f"{'POST' if body else 'GET'} {self.link.path}{path} HTTP/1.1\r\nHost: {self.link.netloc}\r\n"
            f"Viewer-Key: {self.id}\r\nX-Forwarded-For: {self.address}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Length: {len(data)}\r\n\r\n"
        )
        self.stream = self.stream or await trio.open_tcp_stream(self.link.hostname, self.link.port)
        await self.stream.send_all(head.encode() + data)
        received, end = bytearray(), math.inf
        while len(received) < end:
            received += (more := await self.stream.receive_some())
            assert more, "the server hung up"
            if end == math.inf and (start := received.find(b"\r\n\r\n") + 4) > 3:
                end = start + int(re.search(rb"content-length: (\d+)", received[:start])[1])
        self.times[kind].append(time.perf_counter() - began)
        assert received.startswith(b"HTTP/1.1 200"), (path, bytes(received[:600]))
        return bytes(received[start:])

    async def state(self, kind, path, body=None):
        return json.loads(await self.ask(kind, path, body))

    async def watch(self, path):
        """The page keeps one chunk ahead of the one that is playing."""
        info = json.loads(gzip.decompress(await self.ask("clips", path)))
        for number in range(math.ceil(info["length"] / info["pieceSeconds"])):
            await trio.sleep(info["pieceSeconds"] / info["pace"] * (number > 1))
            await self.ask("clips", f"{path}/{number}")
        await trio.sleep((info["length"] - info["pieceSeconds"] * max(0, number - 1)) / info["pace"])
        return info["length"] / info["pace"]

    async def take_part(self, files):
        """Gives the votes that the server confirmed."""
        for path in files:
            await self.ask("page files", path)
        await self.ask("other", "setup")
        state, votes, rng = await self.state("other", "viewer"), [], random.Random(self.id)
        state = await self.state("consent", "viewer", consent_of(self.id, state))
        state = await self.state("other", "answers", answers_to(state))
        while state["step"] != "finished":
            for side in ("", "-b")[: 1 + (state["step"] == "pair")]:
                seconds = await self.watch(f"clips/{state['ticket']}{side}")
            await trio.sleep(2 * SECONDS_TO_ANSWER * rng.random())
            vote = vote_on(state, seconds, reason=f"reason {rng.random()}")
            await self.ask("votes", "votes", vote)
            votes.append((vote["saysHuman"], vote["confidence"], vote["reason"]))
            state = await self.state("other", "viewer")
        await self.stream.aclose()
        return votes


def page_files():
    """The page, its styles, and every module that it imports."""
    found = [STATIC / name for name in re.findall(r'"static/(.+?)"', (STATIC / "study/judge.html").read_text("utf-8"))]
    for path in found:
        imports = re.findall(r'from ?"(\.[^"]+)"', path.read_text("utf-8"))
        found += [new for name in dict.fromkeys(imports) if (new := (path.parent / name).resolve()) not in found]
    return ["", *(f"static/{path.relative_to(STATIC).as_posix()}" for path in found)]


async def crowd(link, options, server):
    times, confirmed, numbers, files = defaultdict(list), {}, iter(range(options.in_all)), page_files()
    peaks = {"at once": 0, "memory": 0}
    active = set()

    async def one_after_another(delay):
        await trio.sleep(delay)
        for number in numbers:
            active.add(browser := Browser(link, number, times))
            peaks["at once"] = max(peaks["at once"], len(active))
            confirmed[browser.id] = await browser.take_part(files)
            active.remove(browser)

    async with trio.open_nursery() as nursery:
        for place in range(options.at_once):
            nursery.start_soon(one_after_another, options.arrive_within * place / options.at_once)
        while len(confirmed) < options.in_all:
            peaks["memory"] = max(peaks["memory"], server.memory_info().rss)
            await trio.sleep(0.2)
    return times, confirmed, peaks


def write_design(folder, options):
    tournament = options.tournament or folder / "play.db"
    if not tournament.exists():
        subprocess.run([*TOURNEY, "run", *REHEARSAL.split(), "--out", tournament], check=True, capture_output=True)
    new = [*TOURNEY, "study", "new", tournament, "--clip-seconds", "10", "--out", path := folder / "study.toml"]
    subprocess.run(new, check=True, capture_output=True)
    text = path.read_text("utf-8")
    for key, value in {
        "participants": options.in_all,
        "clips": 2,
        "pairs": 1,
        "attention_checks": 1,
        "seed": 1,
    }.items():
        text = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", text)
    path.write_text(text, "utf-8")
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--at-once", type=int, default=300, help="default: 300")
    parser.add_argument("--in-all", type=int, default=300, help="default: 300")
    parser.add_argument("--arrive-within", type=float, default=45, help="seconds, for the first at once; default: 45")
    parser.add_argument("--tournament", type=Path, help="where to keep the rehearsal that clips are cut from")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path, (port,) = write_design(Path(folder), options), free_ports(1)
        command = [*TOURNEY, "study", "serve", path, "--port", str(port), "--public-url", f"http://127.0.0.1:{port}"]
        log, environment = Path(folder, "log"), os.environ | {"XDG_DATA_HOME": folder}
        with log.open("w") as output, subprocess.Popen(command, stdout=output, env=environment) as process:
            try:
                while "clips are ready" not in log.read_text() and process.poll() is None:
                    time.sleep(0.1)
                link, server = re.search(r"go to: ([^?]+)", log.read_text())[1], psutil.Process(process.pid)
                before, began = processor_seconds(server), time.perf_counter()
                times, confirmed, peaks = trio.run(crowd, link, options, server)
                used, took = processor_seconds(server) - before, time.perf_counter() - began
            finally:
                process.kill()
        report(path, times, confirmed)
    print(f"{len(confirmed):,} participants, {peaks['at once']} at once, in {took:.0f} s")
    print(f"The server took {used:.0f} processor seconds, and at most {peaks['memory'] / MIB:.0f} MiB")


def report(path, times, confirmed):
    """The server has been killed, so the file has only what it had saved."""
    ids, stored = {each.participant: each.id for each in read_ids(path).values()}, defaultdict(list)
    for who in Study(path).participants:
        votes = (trial.vote for trial in who.trials.values() if trial.vote)
        stored[ids[who.name]] = [(vote.says_human, vote.confidence, vote.reason) for vote in votes]
    lost = sum(vote not in stored[given] for given, votes in confirmed.items() for vote in votes)
    sent, kept = (sum(map(len, each.values())) for each in (confirmed, stored))
    print(f"{sent:,} votes confirmed, {kept:,} in the file, {lost} lost")
    print(f"{'Requests':12} {'Number':>8} {'Median':>8} {'99%':>8} {'Slowest':>8}  (ms)")
    for kind, seconds in {**times, "all": np.concatenate(list(times.values()))}.items():
        print(f"{kind:12} {len(seconds):8,}", *(f"{1000 * np.percentile(seconds, q):8.0f}" for q in (50, 99, 100)))


if __name__ == "__main__":
    main()
