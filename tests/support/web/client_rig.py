"""Joins the game's JavaScript, in node, to an arena over a simulated network on a simulated clock."""

import itertools
import json
import random
import shutil
import subprocess
from pathlib import Path

import playwright

from tourney.arena.browser.constants import for_browsers
from tourney.web.map_json import map_json

NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver")  # Playwright brings its own
TICK_MS, FRAME_MS, INPUT_TIMER_MS = 1000 / 44, 1000 / 60, 4.0


class Node:
    """client_rig.mjs, running in a child process."""

    def __init__(self):
        script = Path(__file__).with_suffix(".mjs")
        self.process = subprocess.Popen([NODE, "--no-warnings", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, request, rig=None, **content):
        if rig:
            content |= {"mapJson": map_json(rig.game.level), "physics": for_browsers(), "judging": rig.game.judging}
        self.process.stdin.write(json.dumps({"request": request, **content}).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())


class SlowLink:
    """One direction of a TCP connection: late, uneven, and in order."""

    def __init__(self, delay, jitter, seed=1):
        self.delay, self.jitter, self.blocked_until = delay, jitter, 0.0
        self._rng, self._under_way = random.Random(seed), []

    def put(self, now, message):
        self.blocked_until = max(self.blocked_until, now + self.delay + self._rng.uniform(0, self.jitter))
        self._under_way.append((self.blocked_until, message))

    def take(self, until):
        arrived = [each for each in self._under_way if each[0] <= until]
        del self._under_way[: len(arrived)]
        return arrived


class Page:
    """One player's client at the far end of the simulated network. It keeps what was drawn, sent and corrected."""

    def __init__(self, node, rig, browser, delay=80, jitter=0, frame_ms=FRAME_MS):
        """`delay` is there and back, in ms."""
        self.node, self.rig, self.browser, self.now = node, rig, browser, 0.0
        self.up, self.down = SlowLink(delay / 2, jitter), SlowLink(delay / 2, jitter)
        self.frames, self.corrections, self.sent = [], [], []
        self._periods, self._actions = {"input timer": INPUT_TIMER_MS, "frame": frame_ms}, []
        node.ask("start", rig)

    def do(self, what, *arguments):
        """Calls a method of Keys, now."""
        self._actions += [(self.now, what, argument) for argument in arguments]

    def run(self, ticks):
        for _ in range(ticks):
            start, self.now = self.now, self.now + TICK_MS
            happenings, self._actions = self._actions, []
            happenings += [(time, "state", state) for time, state in self.down.take(self.now)]
            for what, period in self._periods.items():
                times = (count * period for count in itertools.count(int(start // period) + 1))
                happenings += [(time, what, None) for time in itertools.takewhile(self.now.__ge__, times)]
            reply = self.node.ask("live", happenings=sorted(happenings, key=lambda happening: happening[0]))
            self.frames += reply["frames"]
            self.corrections += reply["corrections"]
            self.sent += [message for _, message in reply["sent"]]
            for time, message in reply["sent"]:
                self.up.put(time, message)
            for _, message in self.up.take(self.now):
                self.browser.send(**message)
            self.rig.tick()
            self.down.put(self.now, self.browser.state)
