"""What Python calls: a whole step of many games, or the pieces of one where Python plays the ticks."""

from tourney.arena.engine.jit.atomic import fetch_add
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.prefetching import prefetch
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.jit.struct_address import struct_at
from tourney.arena.engine.players import NOBODY
from tourney.arena.engine.tick import advance
from tourney.env.compiled.acting import act
from tourney.env.compiled.compiling import entry
from tourney.env.compiled.sensing import note_event, note_sightings, note_spawn, observe
from tourney.env.compiled.sparring import STEER_TICKS, spar
from tourney.env.compiled.state import Batch, EnvGame

# The pieces of a step, as bits. They share one entry, since each entry is compiled with all that it calls.
BEGIN, ACT, PLAY, NOTE, SPAR, OBSERVE = (1 << bit for bit in range(6))


# The rows of `Batch.counters`. After these, each thread's has how many games of its share have been begun.
CALLS, PIECES, DONE, SHARES = range(4)
_PATIENCE = 50_000  # looks at a counter: about a quarter of a millisecond


@entry
def step_games(example: EnvGame, batch: Batch, pieces: int, ticks: int, thread: int) -> None:
    """Thread 0 has these pieces done to every game, and returns when they are. PLAY includes NOTE and SPAR.

    Any other thread helps with its calls for as long as they follow closely, since to wake a thread takes as long as
    several games' steps. Each has its own share of the games, and then helps with the others', so one that is late or
    absent holds nobody up.
    """
    counters, games = batch.counters, len(batch.addresses)
    if thread == 0:
        counters[PIECES, 0], counters[DONE, 0] = pieces, 0
        fetch_add(counters[DONE], 0, 0)  # so that whoever is given a game sees all that was written before
        for row in range(SHARES, len(counters)):
            counters[row, 0] = 0
        fetch_add(counters[CALLS], 0, 1)
    answered, waited = -1, 0
    while fetch_add(counters[DONE], 0, 0) < games if thread == 0 else waited < _PATIENCE:
        calls, waited = fetch_add(counters[CALLS], 0, 0), waited + 1
        if calls != answered:
            _take_games(example, batch, ticks, thread)
            answered, waited = calls, 0


@inner
def _take_games(example: EnvGame, batch: Batch, ticks: int, thread: int) -> None:
    counters, games = batch.counters, len(batch.addresses)
    threads, spans, learners = len(counters) - SHARES, len(batch.spans) // games, len(batch.actions) // games
    for turn in range(threads):
        share = (thread + turn) % threads
        first, end = share * games // threads, (share + 1) * games // threads
        for _ in range(first, end):
            number = first + fetch_add(counters[SHARES + share], 0, 1)
            if number >= end:
                break
            if number + 1 < end:  # hundreds of games do not fit in a core's own cache
                prefetch(batch.spans[(number + 1) * spans : (number + 2) * spans])
            game, pieces = struct_at(example, batch.addresses[number]), counters[PIECES, 0]
            own = slice(number * learners, (number + 1) * learners)
            _step(game, pieces, ticks, batch.actions[own], batch.observations[own], batch.parts[own])
            fetch_add(counters[DONE], 0, 1)


@inner
def _step(game: EnvGame, pieces: int, ticks: int, actions: Array, observations: Array, parts: Array) -> None:
    for slot in range(len(game.seats)):
        if pieces & BEGIN:
            note_spawn(game, slot)
        if pieces & ACT and game.seats[slot].learner != NOBODY:
            act(game, slot, actions[game.seats[slot].learner])
    if pieces & PLAY:
        _play(game, game.world.game[0].tick + ticks)
    if pieces & NOTE:
        _take_note(game)
    if pieces & SPAR:
        _spar(game)
    if pieces & OBSERVE:
        _report(game, observations, parts)


@inner
def _play(game: EnvGame, until_tick: int) -> None:
    clock = game.world.game[0]
    while clock.tick < until_tick:
        _spar(game)
        due = clock.tick + STEER_TICKS
        while clock.tick < due:
            advance(game.world, due)
            _take_note(game)


@inner
def _take_note(game: EnvGame) -> None:
    for index in range(game.world.game[0].event_count):
        note_event(game, game.world.events[index])
    game.world.game[0].event_count = 0
    note_sightings(game)


@inner
def _spar(game: EnvGame) -> None:
    for slot in range(len(game.seats)):
        if game.seats[slot].spars:
            spar(game, slot)


@inner
def _report(game: EnvGame, observations: Array, parts: Array) -> None:
    for slot in range(len(game.seats)):
        learner = game.seats[slot].learner
        if learner != NOBODY:
            observe(game, slot, observations[learner])
            for part in range(parts.shape[1]):
                parts[learner, part], game.parts[learner, part] = game.parts[learner, part], 0.0
