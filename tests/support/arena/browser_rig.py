"""A browser's end of the browser port, without sockets."""

import json

from tests.support.arena.rig import EAST, Rig
from tourney.arena.browser.constants import PLAYER_COLUMNS
from tourney.arena.browser.port import BrowserPort


class Browser:
    def __init__(self, rig, **hello):
        self.port, self.client, self.lines = rig.port, rig.port.connect(hello), []
        self.body = self.client.player and self.client.player.state
        self.held = None  # sent before every tick
        rig.browsers.append(self)

    def send(self, **fields):
        self.port.on_line(self.client, json.dumps({"type": "input", **fields}).encode())

    @property
    def state(self):
        return json.loads(self.lines[-1])

    @property
    def players(self):
        return {row[0]: dict(zip(PLAYER_COLUMNS, row, strict=True)) for row in self.state["players"]}

    def effects(self, *kinds):
        every = [effect for line in self.lines for effect in json.loads(line)["effects"]]
        return [effect for effect in every if not kinds or effect["kind"] in kinds]


class BrowserRig(Rig):
    def __init__(self, level=None, **options):
        super().__init__(level, **options)
        self.port, self.browsers = BrowserPort(self.match), []

    def person(self, x=0, y=0, z=44, yaw=EAST, name="Judge"):
        """As in a round: an idle program joins, and a browser takes its seat."""
        program = self.bot(x, y, z, yaw, name)
        browser = Browser(self, seat=name)
        browser.program = program
        return browser

    def tick(self, count=1):
        for _ in range(count):
            for browser in self.browsers:
                if browser.held is not None:
                    browser.send(**browser.held)
            super().tick()
            states = self.port.states()
            for browser in self.browsers:
                if browser.client in states:
                    browser.lines.append(states[browser.client])

    def tags(self):
        """(judge, target, says human) for each since the last call."""
        entries = [entry for entry in self.match.dispatcher.take_journal().entries if hasattr(entry, "alternate")]
        names = {slot: player.name for slot, player in self.game.participants.items()}
        return [(names[tag.judge], names[tag.target], tag.alternate) for tag in entries]
