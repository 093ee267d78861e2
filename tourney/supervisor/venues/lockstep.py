"""Plays a round without sockets, as fast as the processor allows. One seed gives one result."""

import math
from collections.abc import Callable

from judging.votes import Rules
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.arena.ports.bot import BotConnection
from tourney.arena.server import Arena
from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command
from tourney.supervisor.entrants.driver import FaultKind
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.rounds.joining import JOIN_TIMEOUT
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.venues.base import Venue

# A journal is passed on when the display is due to be updated, but within these limits.
_FEWEST_JOURNAL_TICKS, _MOST_JOURNAL_TICKS = 5 * TICKS_PER_SECOND, 60 * TICKS_PER_SECOND


class LocalGame:
    """An arena in this process, with entrants that exchange messages with it by plain calls.

    A round in lockstep, a `TrainingGame` and `tourney bot check` are all played on one. `on_fault` is called after
    each turn that leaves an entrant with faults.
    """

    def __init__(self, level: Map, options: GameOptions, on_fault: Callable[[Entrant], None] = lambda _: None) -> None:
        self.arena = Arena(level, options)
        self.started = False
        self._game, self._on_fault = self.arena.match.game, on_fault
        self._connections: list[tuple[Entrant, BotConnection]] = []
        self._any_think_apart = False

    @property
    def time(self) -> float:
        return self._game.time

    def connect(self, entrant: Entrant) -> BotConnection:
        connection = self.arena.connect_bot()
        self._connections.append((entrant, connection))
        return connection

    def join(self, entrant: Entrant) -> None:
        """Connects an entrant that was started in lockstep, and takes it through its handshake."""
        connection = self.connect(entrant)
        self._any_think_apart |= bool(entrant.driver and entrant.driver.thinks_apart)
        while connection.outbox:
            take_turn(entrant, connection, self.time)
        if entrant.faults:
            self._on_fault(entrant)

    def begin(self) -> None:
        """Starts play in a game that has no round to do so."""
        self.started = True
        self.arena.match.restart()

    def take_turns(self) -> None:
        """Lets each entrant that has messages waiting answer them."""
        now = self._game.time
        thinking = self._send_ahead() if self._any_think_apart else ()
        for entrant, connection in self._connections:
            if connection.outbox or entrant in thinking:
                take_turn(entrant, connection, now)
                if entrant.faults:
                    self._on_fault(entrant)

    def _send_ahead(self) -> list[Entrant]:
        """Has the bots in other processes think at the same time. Their commands are still carried out in turn."""
        thinking = []
        for entrant, connection in self._connections:
            is_apart = entrant.driver and entrant.driver.thinks_apart
            if connection.outbox and is_apart and entrant.playing and not entrant.out:
                entrant.send_ahead(connection.take())
                thinking.append(entrant)
        return thinking


class Lockstep(Venue):
    """Plays each round on a `LocalGame`. It never awaits, so it asks `should_stop` at each step."""

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        plan = round_.plan
        assert isinstance(plan.level, Map)
        local = LocalGame(plan.level, plan.game_options(), on_fault=lambda _: pass_journal(local.arena, round_))
        start_round(local, round_)

        arena, game, dispatcher = local.arena, local.arena.match.game, local.arena.match.dispatcher
        last_tick = game.tick + math.ceil(plan.length * TICKS_PER_SECOND - 1e-6)
        look_tick = journal_tick = 0
        tags_kill = plan.rules is Rules.CEC2011  # only then must the referee learn of anything at once
        while game.tick < last_tick and not should_stop():
            local.take_turns()
            arena.step(last_tick)
            urgent = tags_kill and dispatcher.has_urgent_entry
            if urgent or game.tick >= look_tick:
                look_tick = game.tick + _FEWEST_JOURNAL_TICKS
                if urgent or game.tick >= journal_tick or round_.is_report_due:
                    pass_journal(arena, round_)
                    journal_tick = game.tick + _MOST_JOURNAL_TICKS
        pass_journal(arena, round_)


def start_round(local: LocalGame, round_: Round) -> None:
    control = local.arena.connect(Role.CONTROL)
    control.receive(c.Ready())
    control.receive(c.EndPlayers())

    def pass_commands(waited: float) -> None:
        while commands := round_.commands_for_the_server(waited):
            for command in commands:
                control.receive(command)
            pass_journal(local.arena, round_)

    for entrant in round_.entrants.values():
        entrant.start(lockstep=True)
    for entrant in round_.entrants.values():
        pass_commands(0.0)
        local.join(entrant)
        pass_journal(local.arena, round_)
    pass_commands(0.0)
    pass_commands(JOIN_TIMEOUT)  # whoever has not joined by now never will
    control.close()


def pass_journal(arena: Arena, round_: Round) -> None:
    while penalties := round_.on_journal(arena.match.dispatcher.take_journal()):
        for penalty in penalties:
            arena.match.apply_penalty(penalty)


def take_turn(entrant: Entrant, connection: BotConnection, now: float) -> list[Command]:
    """Passes the arena's messages to the entrant and its commands back. Gives the commands that reached the arena."""
    commands = entrant.exchange(connection.take(), now)
    try:
        for command in commands:
            connection.receive(command)
    except Exception:  # a value that the wire could not have carried
        entrant.crash()
    if connection.closed:
        entrant.fail(FaultKind.DROPPED, "the server closed the connection")
    if entrant.out:
        connection.close()
    elif entrant.driver and connection.player:
        # Lets the arena skip building the messages that this bot would not read.
        connection.wants_updates, connection.player.unread = entrant.driver.interests
    return commands
