import re
from contextlib import ExitStack
from datetime import datetime

import pytest

from tests.support.mod_server import ModServer
from tests.support.stock_server import wires
from tests.support.waiting import wait_until
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.gamebots.handshake import Role


class Scene:
    """A server with the mod, and the raw clients and synthetic people that a test puts on it."""

    def __init__(self, server, connect, stack):
        self.server, self.connect, self._stack = server, connect, stack

    def control(self):
        return self.connect(Role.CONTROL, "READY")

    def bot(self, name, x=0, y=0, yaw=0, more=""):
        bot = self.connect(Role.BOT, f"INIT {{Name {name}}} {{Location {x},{y},44}} {{Rotation 0,{yaw},0}} {more}")
        heard = "\n".join(bot.heard)
        bot.id, bot.alias = re.search(r"INITED \{BotId ([^}]+)", heard)[1], re.search(r"\{Name ([^}]+)", heard)[1]
        bot.truth = self.server.players()[name]
        return bot

    def judge(self, name, *where, **more):
        """A bot with the judging gun in hand."""
        bot = self.bot(name, *where, **more)
        bot.send("CHANGEWEAPON {Id DM-Hall.LinkGun}")
        wait_until(lambda: "{Type XWeapons.LinkGun}" in bot.until("CWP")[-1])
        return bot

    def tag(self, judge, target_id, human=False):
        """Fires until a bolt hits, and returns the HIT when no more are in the air."""
        judge.ask()
        judge.send(f"SHOOT {{Target {target_id}}} {{Alt {human}}}")
        hit = judge.until("HIT")[-1]
        judge.ask("STOPSHOOT")
        self.play(1)
        return hit

    def person(self, name):
        before = len(self.server.arena.synthetic_people)
        visitor = self._stack.enter_context(self.server.visit(name))
        wait_until(lambda: len(self.server.arena.synthetic_people) > before)
        self.server.players()  # the server has finished with the arrival
        return visitor

    def hold(self, player, x, y):
        """Puts a native or a synthetic person there, and keeps it still."""

        def place():
            state = player.state
            state["x"], state["y"], state["z"], state["vx"], state["vy"], state["frozen"] = x, y, 44, 0, 0, True

        self.server.call(place)

    def play(self, seconds):
        """Plays so many game seconds quickly. The server sends what it has after every ten."""
        arena = self.server.arena

        def run(part):
            until = arena.match.game.tick + part * TICKS_PER_SECOND
            while arena.match.game.tick < until and not arena.match.next_map:
                arena.step(until)

        for done in range(0, seconds, 10):
            self.server.call(run, min(10, seconds - done))

    def files(self):
        return {path.name: path.read_bytes() for path in sorted(self.server.user_logs.iterdir())}


@pytest.fixture
def scene(tmp_path):
    server = ModServer(tmp_path / "UserLogs", speed=4, began=datetime(2014, 6, 3, 9, 5, 7))
    with server, wires(server) as connect, ExitStack() as stack:
        yield Scene(server, connect, stack)
