"""Plays a round by the wall clock, with the arena in a child process and one TCP connection a bot."""

from collections.abc import Callable

import trio

from tourney.errors import InputError, ServerError
from tourney.gamebots import commands as c
from tourney.gamebots.codec import ProtocolError, encode
from tourney.gamebots.handshake import ClientHandshake, Role
from tourney.gamebots.messages import BatchEnd
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.arena_process import arena_process
from tourney.supervisor.connections import Client
from tourney.supervisor.entrant import BAD_VALUE, Entrant
from tourney.supervisor.round import Round

_HOST = "127.0.0.1"
_LOST = (OSError, trio.BrokenResourceError, ProtocolError)


def play_in_real_time(round_: Round, should_stop: Callable[[], bool], speed: float) -> None:
    try:
        trio.run(_play, round_, should_stop, speed)
    except* (ServerError, InputError, KeyboardInterrupt) as errors:
        first: BaseException = errors
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise first from None


async def _play(round_: Round, should_stop: Callable[[], bool], speed: float) -> None:
    async with arena_process() as arena, trio.open_nursery() as nursery:
        nursery.start_soon(_cancel_when, should_stop, nursery.cancel_scope)
        round_.report()
        await arena.set_up(round_.plan, round_.report)
        ready_at = trio.current_time()
        control: Client = await nursery.start(_control, arena.ports[Role.CONTROL], round_.plan.password)
        await control.say([c.EndPlayers(), c.SetGameSpeed(speed)])
        queue = list(round_.entrants)
        while not round_.referee.over:
            while queue and round_.may_join(queue[0]):
                nursery.start_soon(_seat, round_.entrants[queue.pop(0)], arena.ports[Role.BOT])
            for sentence in round_.hear(await arena.journal()):
                await arena.execute(sentence)
            await control.say(round_.commands_for_the_server(trio.current_time() - ready_at))
        nursery.cancel_scope.cancel()


async def _cancel_when(should_stop: Callable[[], bool], scope: trio.CancelScope) -> None:
    while not should_stop():
        await trio.sleep(0.1)
    scope.cancel()


async def _control(port: int, password: str | None, task_status: trio.TaskStatus[Client]) -> None:
    handshake = ClientHandshake(Role.CONTROL, password=password)

    def answer(messages: list[Message]) -> bytes:
        if handshake.done:
            return b""
        reply = encode(command for message in messages for command in handshake.receive(message))
        if handshake.done:
            task_status.started(client)
        return reply

    try:
        async with await trio.open_tcp_stream(_HOST, port) as stream:
            client = Client(stream)
            await client.converse(answer)
    except _LOST as error:
        raise ServerError(f"the control connection to the arena failed: {error}") from error
    raise ServerError("the arena has stopped: it closed the control connection")


async def _seat(entrant: Entrant, port: int) -> None:
    def answer(messages: list[Message]) -> bytes | None:
        batches = sum(type(message) is BatchEnd for message in messages)
        entrant.batches, entrant.late_batches = entrant.batches + batches, entrant.late_batches + max(0, batches - 1)
        commands = entrant.exchange(messages)
        try:
            return None if entrant.out else encode(commands)
        except BAD_VALUE:
            entrant.crash()
            return None

    try:
        async with await trio.open_tcp_stream(_HOST, port) as stream:
            await Client(stream).converse(answer)
        reason = "the connection was closed"
    except _LOST as error:
        reason = str(error)
    if not entrant.out:
        await trio.sleep(0.5)  # if the arena itself has died, the round ends first and the bot is not blamed
        entrant.fail("disconnected", reason)
