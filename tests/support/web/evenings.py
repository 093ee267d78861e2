"""An evening as a real process, on a map where everyone can see everyone, and judges without a browser."""

import itertools
import json
import math
import os
import queue
import re
import subprocess
import sys
import threading
from contextlib import asynccontextmanager, contextmanager, suppress

import attrs
import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from tests.support.maps.small_maps import hall
from tests.support.paths import SMALL_MAP
from tests.support.waiting import eventually
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import MapLink, MapNode, NodeKind, Start
from tourney.cli import main

PATIENCE = 120
EQUIPMENT = {"keyboard": True, "mouse": True, "webgl": True, "fps": 60}
PACIFIST = "from tourney.agent import Bot\nclass Pacifist(Bot):\n    pass\n"


class Run:
    """The process of an evening, as its organiser sees it."""

    def __init__(self, process):
        self.process, self.everything, self._unread = process, [], queue.SimpleQueue()
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        for line in self.process.stderr:
            self.everything.append(line)
            self._unread.put(line)
        self._unread.put(None)

    @property
    def said(self):
        return "".join(self.everything)

    def expect(self, pattern):
        """Reads on until a line matches."""
        while (line := self._unread.get(timeout=PATIENCE)) is not None:
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"it ended without saying {pattern!r}")

    def order(self, line):
        print(line, file=self.process.stdin, flush=True)

    def results(self):
        self.expect("Recorded in")
        results = json.loads(self.process.stdout.read())
        assert (self.process.wait(), "Traceback" in self.said) == (0, False), self.said
        return {player["name"]: player for player in results["players"]}


def _ring():
    """Starts on a circle, so that nobody stands between two others."""
    places = [(round(400 * math.cos(n * math.tau / 5)), round(400 * math.sin(n * math.tau / 5)), 0) for n in range(5)]
    nodes = tuple(MapNode(place, NodeKind.START, index) for index, place in enumerate(places))
    links = tuple(MapLink(*pair) for pair in itertools.permutations(range(5), 2))
    return attrs.evolve(hall(size=800), starts=tuple(map(Start, places)), nodes=nodes, links=links)


@contextmanager
def running(folder, *arguments, command="run", practice=False, terminal=False):
    """Unless `practice`, the organiser waives it. With `terminal`, their commands are typed at one.

    They allow any frame rate, since the browsers draw with software WebGL.
    """
    (folder / "hall.json").write_text(map_text(_ring()))
    (folder / "pacifist.py").write_text(PACIFIST)
    usual = ["--maps", "./hall.json", "--bots", "./pacifist.py", "--natives", "0", "--out", "t.db"] * (command == "run")
    pairs = dict(zip(usual[::2], usual[1::2], strict=True)) | dict(zip(arguments[::2], arguments[1::2], strict=True))
    words = [command, *["t.db"] * (command == "resume"), "--json", *(word for pair in pairs.items() for word in pair)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    if terminal:
        keyboard, pipes["stdin"] = os.openpty()
    with subprocess.Popen([sys.executable, "-m", "tourney", *words], cwd=folder, encoding="utf-8", **pipes) as process:
        if terminal:
            os.close(pipes["stdin"])
            process.stdin = os.fdopen(keyboard, "w")
        run = Run(process)
        try:
            run.link = run.expect(r"Judges join at: (\S+)")[1]
            run.order("fps 0")
            if not practice:
                run.order("waive")
            yield run
        finally:
            process.kill()
            run.reader.join()
            if sys.exception():
                print(*run.everything, sep="", file=sys.stderr)


def rehearsal(path):
    """Records a short round to cut clips from."""
    flags = "--rounds 1 --minutes 0.75 --bots hunter --stand-ins 3 --natives 1 --seed 2"
    assert main(["run", *flags.split(), "--maps", str(SMALL_MAP), "--out", str(path)]) == 0
    return path


@contextmanager
def clip_judging(path):
    """Serves clips of that file, and gives the link."""
    command = [sys.executable, "-m", "tourney", "replay", path, "--judge", "--clip-seconds", "5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.kill()


def aim(you, target):
    """The yaw and pitch from one player's eye to another's middle."""
    x, y, z = target[0] - you["x"], target[1] - you["y"], target[2] - you["z"] - 38
    return math.atan2(y, x) * 32768 / math.pi, math.atan2(z, math.hypot(x, y)) * 32768 / math.pi


def turn(yaw, to):
    return (to - yaw + 32768) % 65536 - 32768


class Scripted:
    """Does what a page does. `heard` is everything that it was sent, and `last` the latest of each type."""

    def __init__(self, socket):
        self.socket, self.heard, self.last, self.closed = socket, [], {}, False
        self.page_state = {}

    async def send(self, **message):
        await self.socket.send_message(json.dumps(message))

    async def ask(self, what, **details):
        await self.send(type="do", what=what, **details)

    async def enter(self, what, **details):
        """Sends a vote or a card as the outbox does, by default of the round on the page. Gives any refusal."""
        entry = {"id": str(len(self.heard)), "judge": self.last["key"]["name"], **(self.last["page"].get("of") or {})}
        await self.ask(what, **entry | details)
        return (await self.get("receipt", id=entry["id"]))["refused"]

    async def until(self, condition):
        return await eventually(condition, PATIENCE)

    async def get(self, kind, **expected):
        def matches():
            message = self.last.get(kind)
            assert not self.closed or (message and expected.items() <= message.items()), self.heard[-3:]
            return message and expected.items() <= message.items() and message

        return await self.until(matches)

    async def join(self, name):
        await self.get("page", phase="door")
        await self.ask("join", name=name, agrees=True, equipment=EQUIPMENT)
        return (await self.get("key"))["key"]

    async def tag(self, alias, said):
        """Takes the Link Gun, and fires at `alias` until the vote is confirmed."""
        with trio.fail_after(PATIENCE):
            while self.last["tags"]["tags"].get(alias) != said:
                state = await self.get("state")
                you, target = state["you"], next((p[1:4] for p in state["players"] if p[0] == alias), None)
                yaw, pitch = aim(you, target) if target else (0, 0)
                fire = (2 if said == "human" else 1) * bool(
                    target and you["may_tag"] and abs(turn(you["yaw"], yaw)) < 20
                )
                weapon = {} if 5 in (you["weapon"], you["next_weapon"]) else {"weapon": 5}
                await self.send(type="input", yaw=yaw, pitch=pitch, fire=fire, seen=state["tick"], **weapon)
                await trio.sleep(0.05)  # the rate of its input
        await self.send(type="input", yaw=yaw, pitch=pitch, fire=0)

    async def listen(self):
        try:
            while True:
                self.heard.append(message := json.loads(await self.socket.get_message()))
                self.last[message["type"]] = message
                if message["type"] == "state":
                    with suppress(ConnectionClosed):  # the reason for the close may be yet to read
                        await self.send(type="got")
                elif message["type"] == "pulse":
                    await self.ask("answer", beat=message["beat"], **self.page_state)
                elif message.get("closed"):
                    await self.ask("handed-in")
                elif message["type"] == "round":
                    self.last.pop("state", None)
                    await self.ask("loaded", room=message["room"])
        except ConnectionClosed:
            self.closed = True


@asynccontextmanager
async def visiting(link, key=None, **options):
    url = link.replace("http", "ws", 1) + "socket"
    async with open_websocket_url(url, message_queue_size=10_000, **options) as socket, trio.open_nursery() as nursery:
        browser = Scripted(socket)
        nursery.start_soon(browser.listen)
        await browser.ask("hello", key=key)
        yield browser
        nursery.cancel_scope.cancel()


async def order(run, line, answer):
    run.order(line)
    await trio.to_thread.run_sync(run.expect, answer)


async def seated(stack, run, *names):
    judges = [await stack.enter_async_context(visiting(run.link)) for _ in names]
    for judge, name in zip(judges, names, strict=True):
        judge.key = await judge.join(name)
    return judges


async def begin(*judges):
    """Gives each judge's alias, once the round is on."""
    for judge in judges:
        judge.last.pop("state", None)
        await judge.ask("ready", ready=True)
    for judge in judges:
        await judge.get("state")
    return [judge.last["round"]["you"] for judge in judges]
