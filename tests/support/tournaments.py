"""Small tournaments, and simple bots to seat at them."""

import json
import sys

import attrs

from judging.votes import Kind
from tests.support.paths import SUPPORT
from tourney.agent import Bot
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.bot_classes import BotClass
from tourney.supervisor.entrants.seats import Grant, Seat
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament

RAW_BOT = str(SUPPORT / "raw_bot.py")


class Brawler(Bot):
    """Tags everyone once, with the verdict in its options, and then fights them."""

    leads_shots = True

    @attrs.frozen
    class Options:
        says_human: bool = False

    def __init__(self):
        self.judged = set()

    def on_tag(self, target, human):
        self.judged.add(target.id)

    def think(self):
        self.roam()
        if not self.world.visible:
            self.hold_fire()
        elif self.rules.judging and self.world.visible[0].id not in self.judged:
            self.tag(self.world.visible[0], self.options.says_human)
        else:
            self.switch_to(self.inventory.best(500))
            self.shoot(self.world.visible[0])


def seat(name, program=Brawler, kind=Kind.BOT, grant=None, **options):
    return Seat(name, kind, BotClass(name, name, program, ours=True), program.Options(**options), grant or Grant())


def play(path, seats, show=lambda progress: None, should_stop=lambda: False, people_hooks=None, **settings):
    settings = {"rounds": 1, "minutes": 1.0, "maps": ("DM-Hollow",), "seed": 1, "out": path} | settings
    return Tournament(Settings(**settings), seats).play(show, should_stop, people_hooks)


def raw_bot(manner, seed=1, **options):
    """The entry of `bots` for a program that speaks GameBots itself."""
    return {"command": [sys.executable, "-S", RAW_BOT, "{host}", "{port}", manner, str(seed)], "name": manner} | options


def reports_of(folder, manner):
    return [json.loads(line) for line in (folder / f"{manner}.jsonl").read_text().splitlines()]


def faults_in(path):
    """For each round."""
    with TournamentReader(path) as reader:
        return [reader.faults(attempt) for attempt in reader.attempts]
