"""Calls the compiled step for some games, on one thread or several."""

import threading
import weakref
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue

import numpy as np

from tourney.agent.policy.actions import ACTION_SIZES
from tourney.agent.policy.layout import OBSERVATION_SIZE
from tourney.arena.engine.jit.compiling import direct
from tourney.arena.engine.jit.struct_address import address_of
from tourney.env.compiled.state import REWARD_PARTS, Batch, EnvGame
from tourney.env.compiled.stepping import SHARES, step_games

_COUNTER_ROW = 16  # numbers: 128 bytes


class Stepper:
    """Set `actions`, call `run`, and read `observations` and `parts`. All three go by game, and then by learner.

    Its helper threads end when it is closed or dropped.
    """

    def __init__(self, games: Sequence[EnvGame], ticks: int = 0, threads: int = 1) -> None:
        self._games, self._ticks, shape = games, ticks, (len(games), len(games[0].parts))
        self.actions = np.zeros((*shape, len(ACTION_SIZES)), np.int64)
        self.observations = np.zeros((*shape, OBSERVATION_SIZE), np.float32)
        self.parts = np.zeros((*shape, len(REWARD_PARTS)))
        counters = np.full((SHARES + threads, _COUNTER_ROW), len(games), np.int64)  # as if a step had just ended
        addresses, spans = (np.array([each(game) for game in games], np.int64) for each in (address_of, _spans))
        tables = (each.reshape(-1, each.shape[-1]) for each in (spans, self.actions, self.observations, self.parts))
        batch = Batch(counters, addresses, *tables)
        self._step = partial(direct(step_games, games[0], batch, 0, 0, 0), games[0], batch)
        self._helpers: list[SimpleQueue[bool]] = [SimpleQueue() for _ in range(threads - 1)]
        for number, wanted in enumerate(self._helpers, 1):
            arguments = wanted, partial(self._step, 0, ticks, number)
            threading.Thread(target=_help, args=arguments, name=f"tourney.env {number}", daemon=True).start()
        self.close = weakref.finalize(self, _stop, self._helpers)

    def run(self, pieces: int) -> None:
        """`pieces` are those of `tourney.env.compiled.stepping`."""
        for wanted in self._helpers:
            if wanted.empty():
                wanted.put(True)
        self._step(pieces, self._ticks, 0)


def _spans(game: EnvGame) -> list[tuple[int, int]]:
    """Of the arrays that the game has to itself, and of the longer ones only the rows that are most used."""
    world = game.world
    arrays = [world.game, world.rng, world.players, world.items, world.blockers, world.past, world.projectiles[:8]]
    arrays += [world.events[:4], game.seats, game.me, game.sparring, game.ammo, game.expected_at, game.parts]
    return [(array.ctypes.data, array.ctypes.data + array.nbytes) for array in arrays]


def _help(wanted: SimpleQueue[bool], step: Callable[[], None]) -> None:
    while wanted.get():
        step()


def _stop(helpers: list[SimpleQueue[bool]]) -> None:
    for wanted in helpers:
        wanted.put(False)
    helpers.clear()
