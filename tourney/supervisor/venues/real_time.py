"""Plays a round by the wall clock, with the arena in a child process and one TCP connection a bot."""

from collections.abc import Callable

import trio

from tourney.addresses import LOOPBACK
from tourney.errors import ServerError
from tourney.gamebots import commands as c
from tourney.gamebots.codec import encode
from tourney.gamebots.handshake import ClientHandshake, Role
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.rounds.round import Round
from tourney.supervisor.venues.arena_process import arena_process
from tourney.supervisor.venues.base import Venue
from tourney.supervisor.venues.bot_connection import keep_seated
from tourney.supervisor.venues.client import LOST, Client


class RealTime(Venue):
    def __init__(self, speed: float) -> None:
        self._speed = speed

    async def play(self, round_: Round, should_stop: Callable[[], bool]) -> None:
        plan = round_.plan
        async with arena_process() as arena, trio.open_nursery() as nursery:
            round_.report()
            await arena.set_up(plan.map_text, plan.game_options(), round_.report)
            round_.people_port = arena.people_port
            ready_at = trio.current_time()
            control: Client = await nursery.start(control_arena, arena.ports[Role.CONTROL], plan.password)
            await control.say([c.EndPlayers(), c.SetGameSpeed(self._speed)])
            for entrant in round_.entrants.values():
                nursery.start_soon(keep_seated, entrant, LOOPBACK, arena.ports[Role.BOT])
            while not round_.over:
                for sentence in round_.hear(await arena.journal()):
                    await arena.execute(sentence)
                await control.say(round_.commands_for_the_server(trio.current_time() - ready_at))
            nursery.cancel_scope.cancel()


async def control_arena(port: int, password: str | None, task_status: trio.TaskStatus[Client]) -> None:
    handshake = ClientHandshake(Role.CONTROL, password=password)

    def answer(messages: list[Message]) -> bytes:
        if handshake.done:
            return b""
        reply = encode(command for message in messages for command in handshake.receive(message))
        if handshake.done:
            task_status.started(client)
        return reply

    try:
        async with await trio.open_tcp_stream(LOOPBACK, port) as stream:
            client = Client(stream)
            await client.converse(answer)
    except LOST as error:
        raise ServerError(f"the control connection to the arena failed: {error}") from error
    raise ServerError("the arena has stopped: it closed the control connection")
