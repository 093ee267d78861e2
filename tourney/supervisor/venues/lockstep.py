"""Plays a round without sockets, as fast as the processor allows. One seed gives one result."""

import math
from collections.abc import Callable

from judging.votes import Rules
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.maps.model import Map
from tourney.arena.ports.bot import BotConnection
from tourney.arena.server import Arena
from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command
from tourney.supervisor.entrants.driver import FaultKind
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.rounds.round import JOIN_TIMEOUT, Round
from tourney.supervisor.venues.base import Venue

_TICKS_A_JOURNAL = 5 * TICKS_PER_SECOND


class Lockstep(Venue):
    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        _play(round_, should_stop)


def _play(round_: Round, should_stop: Callable[[], bool]) -> None:
    plan = round_.plan
    assert isinstance(plan.level, Map)
    arena = Arena(plan.level, plan.game_options())
    game, dispatcher = arena.match.game, arena.match.dispatcher
    control = arena.connect(Role.CONTROL)
    control.receive(c.Ready())
    control.receive(c.EndPlayers())

    def listen() -> None:
        while sentences := round_.hear(dispatcher.take_journal()):
            for sentence in sentences:
                arena.match.execute(sentence)

    def direct(waited: float) -> None:
        while commands := round_.commands_for_the_server(waited):
            for command in commands:
                control.receive(command)
            listen()

    for entrant in round_.entrants.values():
        entrant.start(lockstep=True)
    table = []
    for entrant in round_.entrants.values():
        direct(0.0)
        table.append((entrant, arena.connect_bot()))
        while table[-1][1].outbox:
            take_turn(*table[-1], game.time)
        listen()
    direct(0.0)
    direct(JOIN_TIMEOUT)  # here nobody comes late

    control.close()

    last_tick, journal_tick = game.tick + math.ceil(plan.length * TICKS_PER_SECOND - 1e-6), 0
    tags_kill = plan.rules is Rules.CEC2011  # only then must the referee hear of anything at once
    while game.tick < last_tick and not should_stop():
        now = game.time
        for entrant, connection in table:
            if connection.outbox:
                take_turn(entrant, connection, now)
                if entrant.faults:
                    listen()
        arena.step(last_tick)
        if (dispatcher.has_news and tags_kill) or game.tick >= journal_tick:
            listen()
            journal_tick = game.tick + _TICKS_A_JOURNAL
    listen()


def take_turn(entrant: Entrant, connection: BotConnection, now: float) -> list[Command]:
    """Gives the commands that reached the arena."""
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
        connection.wants_updates, connection.player.unread = entrant.driver.interests
    return commands
