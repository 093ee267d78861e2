"""Keeps one entrant connected to a server in real time."""

from collections.abc import Callable

import trio

from tourney.gamebots.codec import encode
from tourney.gamebots.messages import BatchEnd
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.entrants.driver import InProcess
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.entrants.session import SessionStage
from tourney.supervisor.venues.client import EVERYTHING, LOST, Client, Interests, cause_of

_OFTEN, _SELDOM = 0.025, 0.25  # seconds between looks at a bot that says nothing
_IN_CASE = 2.0  # a bot in this process speaks only when spoken to


async def keep_seated(
    entrant: Entrant, host: str, port: int, overhear: Callable[[list[Message]], None] | None = None
) -> None:
    """Starts the bot, and joins the game when the round lets it. Start a whole table's together.

    There is one connection, however often the bot is restarted, and a new one if the server drops it. `overhear` is
    given what the server says, before the gateway changes that.
    """
    began = trio.current_time()

    def step(messages: list[Message]) -> bytes | None:
        commands = entrant.exchange(messages, trio.current_time() - began)
        try:
            return None if entrant.out else encode(commands)
        except Exception:
            entrant.crash()
            return b""

    def answer(messages: list[Message]) -> bytes | None:
        if overhear:
            overhear(messages)
        if entrant.session.stage is SessionStage.PLAYING:
            batches = list(map(type, messages)).count(BatchEnd)
            entrant.batches += batches
            entrant.late_batches += max(0, batches - 1)
        return step(messages)

    def interests() -> Interests:
        # In real time, what a bot in another process last said of its interests may be out of date.
        if overhear or not isinstance(entrant.driver, InProcess):
            return EVERYTHING
        return entrant.driver.interests if entrant.session.stage is SessionStage.PLAYING else EVERYTHING

    async def attend_the_bot(client: Client, scope: trio.CancelScope) -> None:
        while (data := step([])) is not None:
            await client.send(data)
            await _await_the_bot(entrant)
        scope.cancel()

    async def play_until_dropped() -> str:
        reason = "the server closed the connection"
        try:
            async with await trio.open_tcp_stream(host, port) as stream, trio.open_nursery() as nursery:
                client = Client(stream)
                nursery.start_soon(attend_the_bot, client, nursery.cancel_scope)
                await client.converse(answer, interests)
                nursery.cancel_scope.cancel()
        except* LOST as errors:
            reason = f"the connection to the server failed: {cause_of(errors)}"
        return reason

    entrant.start(lockstep=False)
    while not entrant.out:
        reason = await play_until_dropped()
        if not entrant.out:
            await trio.sleep(0.5)  # if the server itself has died, the round ends first and the seat gets no fault
            rest = entrant.lose_connection(reason, trio.current_time() - began)
            await trio.sleep(0 if entrant.out else rest)
    entrant.release()


async def _await_the_bot(entrant: Entrant) -> None:
    driver, stage = entrant.driver, entrant.session.stage
    if stage is SessionStage.PLAYING and isinstance(driver, InProcess):
        await trio.sleep(_IN_CASE)
        return
    at_rest = stage is SessionStage.PLAYING or (stage is SessionStage.RESUMING and driver and not driver.socket)
    with trio.move_on_after(_SELDOM if at_rest else _OFTEN):
        if driver and driver.socket:
            with driver.socket.dup() as watched:  # the other task may close the original meanwhile
                await trio.lowlevel.wait_readable(watched)
        else:
            await trio.sleep_forever()
