"""Small tournaments, and simple bots to seat at them."""

import attrs

from judging.votes import Kind
from tourney.agent import Bot
from tourney.supervisor.programs import Program
from tourney.supervisor.seats import Grant, Seat
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament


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
    return Seat(name, kind, Program(name, name, program, ours=True), program.Options(**options), grant or Grant())


def play(path, seats, show=lambda progress: None, should_stop=lambda: False, **settings):
    settings = {"rounds": 1, "minutes": 1.0, "maps": ("DM-Hollow",), "seed": 1, "out": path} | settings
    return Tournament(Settings(**settings), seats).play(show, should_stop)
