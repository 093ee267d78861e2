"""Games in which every player is a learner or `sparring`, so that a step of them all is one compiled call."""

from collections.abc import Sequence

import attrs
import numpy as np

from judging.votes import Kind
from tourney.arena.engine.jit.compiling import direct
from tourney.arena.engine.jit.records import Array, by_attribute
from tourney.arena.engine.players import BY_REFEREE
from tourney.arena.engine.tick import advance
from tourney.arena.engine.world import MAX_DROPPED, EngineWorld
from tourney.arena.game.state import Game
from tourney.arena.maps.model import Map
from tourney.arena.native_bot import apply_skill
from tourney.arena.options import GameOptions
from tourney.env.compiled import sparring
from tourney.env.compiled.state import EnvGame, Routes
from tourney.env.compiled.stepping import ACT, BEGIN, OBSERVE, PLAY
from tourney.env.game_setup import build_game, round_seed, seat_players
from tourney.env.options import EnvOptions
from tourney.env.stepper import Stepper
from tourney.seeds import derive
from tourney.supervisor.gateway.aliases import draw_aliases

_DROPPED_EACH = 16  # a dropped weapon lasts 16 s, and nobody dies more than once a second
_ROWS_EACH = 128  # of events and hits, which are read every second tick


def make_sparring(state: Array) -> None:
    state["skill"] = sparring.SKILL
    apply_skill(state, sparring.SKILL, judging=False)


class CompiledGames:
    """Plays `count` games on `cores` threads. `start` and `step` give the observations and the rewards' parts."""

    def __init__(self, level: Map, routes: Routes, options: EnvOptions, count: int, cores: int) -> None:
        self._spars = [seat >= options.learners for seat in range(options.players)]
        model = Game(level, GameOptions())
        learner, opponent = (model.join("", Kind.BOT).state for _ in range(2))
        make_sparring(opponent)
        self._new_rows = [row.tobytes() for row in (learner, opponent)]
        worlds = [_small_copy(model.world, options.players, len(level.items)) for _ in range(count)]
        self.games = [
            build_game(world, routes, options.players, options.learners, options.judged_batches) for world in worlds
        ]
        self._changing = [_changing_memory(game) for game in self.games]
        self._at_first = [bytes(memory) for memory in self._changing[0]]
        self._advance, self._stepper = (
            direct(advance, model.world, 0),
            Stepper(self.games, options.ticks, min(cores, count)),
        )

    def start(self, seeds: Sequence[int]) -> tuple[Array, Array]:
        for game, changing, seed in zip(self.games, self._changing, seeds, strict=True):
            game.world.projectiles["live"][: game.world.game[0]["projectile_count"]] = False
            for memory, at_first in zip(changing, self._at_first, strict=True):
                memory[:] = at_first
            self._start_round(game, round_seed(seed))
        return self._run(BEGIN | PLAY | OBSERVE)

    def step(self, actions: Array) -> tuple[Array, Array]:
        self._stepper.actions[...] = actions
        return self._run(ACT | PLAY | OBSERVE)

    def close(self) -> None:
        self._stepper.close()

    def _run(self, pieces: int) -> tuple[Array, Array]:
        self._stepper.run(pieces)
        return self._stepper.observations.copy(), self._stepper.parts.copy()

    def _start_round(self, game: EnvGame, seed: int) -> None:
        """As a round does: the players join and spawn in a drawn order, and then the match restarts."""
        world, order = game.world, draw_aliases(len(self._spars), derive(seed, "masks")).join_order
        clock, rows, memory = by_attribute(world.game)[0], by_attribute(world.players), _bytes_of(world.players)
        world.rng[0], size = derive(seed, "arena"), world.players.itemsize
        seat_players(game, seed, order, self._spars)
        for slot, seat in enumerate(order):
            memory[slot * size : (slot + 1) * size] = self._new_rows[self._spars[seat]]
            clock.player_count = slot + 1
            self._advance(world, 0)
        for row in rows:
            row.pending_death, row.respawn_now = BY_REFEREE, True
        self._advance(world, 0)
        for row in rows:
            row.deaths = 0
        world.items["gone_tick"][clock.first_dropped :] = clock.event_count = 0


def _small_copy(world: EngineWorld, players: int, placed: int) -> EngineWorld:
    """Before anybody has joined, and without room for a controller's items, more players or a recording."""
    terrain = world.terrain
    if len(terrain.lifts):  # nothing else of it ever changes
        terrain = attrs.evolve(terrain, solids=terrain.solids.copy(), lifts=terrain.lifts.copy())
    game = world.game.copy()
    game["first_dropped"], game["player_count"] = placed, 0
    items = np.zeros(placed + min(MAX_DROPPED, _DROPPED_EACH * players), world.items.dtype)
    items[:placed], items[placed:] = world.items[:placed], world.items[-1]
    rows = {"players": players, "projectiles": len(world.projectiles), "poses": 1, "shots": 1}
    rows |= dict.fromkeys(("events", "hits"), _ROWS_EACH * players)
    return attrs.evolve(
        world,
        terrain=terrain,
        game=game,
        rng=world.rng.copy(),
        items=items,
        past=np.zeros((len(world.past), players), world.past.dtype),
        blockers=world.blockers[:players, : len(items) + 2 * players].copy(),
        **{name: np.zeros(count, getattr(world, name).dtype) for name, count in rows.items()},
    )


def _changing_memory(game: EnvGame) -> list[memoryview]:
    """All that one episode could pass on to the next, but for the projectiles, whose array is large."""
    world = game.world
    arrays = [world.game, world.players, world.items, game.me, game.sparring, game.expected_at]
    arrays += [world.terrain.solids, world.terrain.lifts] if len(world.terrain.lifts) else []
    return [_bytes_of(array) for array in arrays if array.size]


def _bytes_of(array: Array) -> memoryview:
    return array.reshape(-1).view(np.uint8).data
