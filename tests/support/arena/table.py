"""Runs bots in an arena without the supervisor, where a test can place them and see the truth."""

from judging.votes import Rules
from tourney.agent import Bot
from tourney.agent.client import BotClient, Briefing
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.game.state import position_of
from tourney.arena.journal import Tagged
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.gamebots import commands as c
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.physics import HALF_HEIGHT


class Seat:
    """One bot, with its client and its connection to the arena."""

    def __init__(self, connection, client):
        self.connection, self.client, self.bot = connection, client, client.bot

    @property
    def state(self):
        return self.connection.player.state

    @property
    def slot(self):
        return self.connection.player.slot

    @property
    def position(self):
        return position_of(self.state)

    def take_turn(self, start=None, yaw=0):
        for command in self.client.receive(self.connection.take()):
            if isinstance(command, c.Init) and start:
                command.location, command.rotation = start, (0, yaw, 0)
            self.connection.receive(command)
        self.connection.wants_updates = self.client.wants_updates


class Table:
    """An arena whose bots are stepped in lockstep."""

    def __init__(self, level, rules=Rules.DEATHMATCH, seed=0, **game_options):
        self.arena = Arena(level, GameOptions(seed=seed, judging=rules.judging, recording=True, **game_options))
        self.game, self.seats = self.arena.match.game, []
        self._rules, self._seed = rules, seed

    def seat(self, kind, at=None, yaw=0, **briefing):
        number = len(self.seats)
        briefing = {"name": f"{kind.__name__}{number}", "seed": self._seed * 100 + number} | briefing
        seat = Seat(self.arena.connect_bot(), BotClient(kind, Briefing(rules=self._rules, **briefing)))
        while seat.connection.outbox:
            seat.take_turn(at, yaw)
        self.seats.append(seat)
        return seat

    def play(self, seconds, until=lambda: False):
        """Whether `until` came true in that time."""
        last_tick = self.game.tick + round(seconds * TICKS_PER_SECOND)
        while self.game.tick < last_tick:
            self.arena.step(last_tick)
            for seat in self.seats:
                if seat.connection.outbox:
                    seat.take_turn()
            if until():
                return True
        return False

    def journal(self):
        """What has happened since the last call."""
        return self.arena.match.dispatcher.take_journal()

    def tags(self):
        return [entry for entry in self.journal().entries if isinstance(entry, Tagged)]


def standing(x, y):
    """The position of a player on the floor of `small_maps.hall`."""
    return float(x), float(y), HALF_HEIGHT


def give(table, seat, *item_names):
    for name in item_names:
        table.arena.match.give(seat.connection.player, ITEM_KINDS[name])


def seen_by(seat, other):
    return seat.bot.world.opponents[other.connection.player.id]


def dummy(table, at, kind=Bot, **more):
    """An opponent that cannot be hurt or pushed."""
    seat = table.seat(kind, at, **more)
    seat.state["invulnerable"] = seat.state["frozen"] = True
    return seat


def put(seat, position):
    seat.state["x"], seat.state["y"], seat.state["z"] = position
    seat.state["vx"] = seat.state["vy"] = 0
