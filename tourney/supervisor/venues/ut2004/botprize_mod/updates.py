"""Estimates the updates (UPD) that the mod never sends. A bot that steers in `on_update` would stand still without."""

import math

import trio

from tourney.agent.bot import COMMON_CYCLE
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND

_UPDATES_A_BATCH = 5
_SMOOTHING = 0.2


class UpdateEstimator:
    """Carries a bot on from its last batch at a steady velocity, so it learns nothing that the server did not say."""

    def __init__(self) -> None:
        self._state: m.Self | None = None  # of the last batch, unless the bot has died since
        self._batch_at, self._given = -math.inf, _UPDATES_A_BATCH
        self._period = COMMON_CYCLE / GAME_SECONDS_PER_SECOND  # between batches, on the wall clock
        self._next_batch = trio.Event()

    def on_messages(self, messages: list[Message]) -> None:
        for message in messages:
            match message:
                case m.Self():
                    self._state, self._given = message, _UPDATES_A_BATCH
                case m.Died() | m.Spawned() | m.Finished():
                    self._state = None
                case m.BatchEnd():
                    now = trio.current_time()
                    if now - self._batch_at < 2 * COMMON_CYCLE:  # the dead get no batches
                        self._period += _SMOOTHING * (now - self._batch_at - self._period)
                    self._batch_at, self._given = now, 0
                    self._next_batch.set()

    async def next_update(self) -> Message:
        """Returns when one is due."""
        while True:
            share = self._given / _UPDATES_A_BATCH
            with trio.move_on_at(self._batch_at + share * self._period if self._state and share < 1 else math.inf):
                await self._next_batch.wait()
            if self._next_batch.is_set():
                self._next_batch = trio.Event()
            elif (state := self._state) and self._given < _UPDATES_A_BATCH:
                self._given += 1
                (x, y, z), (vx, vy, vz), time = state.location, state.velocity, share * COMMON_CYCLE
                return m.Update(
                    loc=(x + vx * time, y + vy * time, z + vz * time), rot=state.rotation, vel=state.velocity
                )
