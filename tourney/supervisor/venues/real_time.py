"""Plays a round by the wall clock, with the arena in a child process and one TCP connection a bot."""

from collections.abc import Callable
from contextlib import closing

import trio

from tourney.addresses import LOOPBACK
from tourney.errors import ServerError
from tourney.gamebots import commands as c
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import ClientHandshake, Role
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.venues.arena_process import arena_process
from tourney.supervisor.venues.base import Venue
from tourney.supervisor.venues.bot_connection import keep_connected
from tourney.supervisor.venues.client import BROKEN, ServerAddress, ServerConnection, cause_of


class RealTime(Venue):
    """Starts a new arena for each round. `speed` is in times real time."""

    def __init__(self, speed: float) -> None:
        self._speed = speed

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        plan = round_.plan
        async with arena_process() as arena, trio.open_nursery() as nursery:
            round_.report()
            await arena.set_up(plan.map_text, plan.game_options(), round_.report)
            round_.browser_port = arena.browser_port
            ready_at = trio.current_time()
            control = await nursery.start(control_arena, arena.ports[Role.CONTROL], plan.password)
            await control.say(c.EndPlayers(), c.SetGameSpeed(self._speed))
            for entrant in round_.entrants.values():
                nursery.start_soon(keep_connected, entrant, LOOPBACK, arena.ports[Role.BOT])
            while round_.phase is not Phase.OVER:
                for penalty in round_.on_journal(await arena.journal()):
                    await arena.apply_penalty(penalty)
                await control.say(*round_.commands_for_the_server(trio.current_time() - ready_at))
            nursery.cancel_scope.cancel()


async def control_arena(port: int, password: str | None, task_status: trio.TaskStatus[ServerConnection]) -> None:
    """Hands over the control connection after its handshake, and then reads it only to notice if it fails."""
    address = ServerAddress(LOOPBACK, {Role.CONTROL: port}, password)
    try:
        with closing(await ServerConnection.dial(address, Role.CONTROL)) as connection:
            await connection.shake_hands(ClientHandshake(Role.CONTROL, password=password))
            task_status.started(connection)
            while True:
                await connection.read()
    except ConnectionError as error:
        raise ServerError("the arena has stopped: it closed the control connection") from error
    except (*BROKEN, ProtocolError) as error:
        raise ServerError(f"the control connection to the arena failed: {cause_of(error)}") from error
