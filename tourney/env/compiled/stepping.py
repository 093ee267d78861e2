"""What Python calls: a whole step of many games, or the pieces of one where Python plays the ticks."""

from tourney.arena.engine.jit.atomic import fetch_add
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.jit.struct_address import struct_at
from tourney.arena.engine.players import NOBODY
from tourney.arena.engine.tick import advance
from tourney.env.compiled.acting import act
from tourney.env.compiled.compiling import entry
from tourney.env.compiled.sensing import note_event, note_sightings, note_spawn, observe
from tourney.env.compiled.sparring import STEER_TICKS, spar
from tourney.env.compiled.state import EnvGame

# The pieces of a step, as bits. They share one entry, since each entry is compiled with all that it calls.
BEGIN, ACT, PLAY, NOTE, SPAR, OBSERVE = (1 << bit for bit in range(6))


@entry
def step_games(
    example: EnvGame, addresses: Array, pieces: int, ticks: int, actions: Array, observations: Array, parts: Array,
    counts: Array, thread: int,
) -> None:  # fmt: skip
    """`actions`, `observations` and `parts` go by game, and then by learner. PLAY includes NOTE and SPAR.

    Several threads may make the same call. Each has its own share of the games, and then helps with the others', so a
    thread that is late holds nobody up. `counts` starts as zeros, and has how many of each share have been begun, and
    then how many games are done. Thread 0 returns only when all are.
    """
    threads, games = len(counts) - 1, len(addresses)
    for turn in range(threads):
        share = (thread + turn) % threads
        first, end = share * games // threads, (share + 1) * games // threads
        for _ in range(first, end):
            number = first + fetch_add(counts, share, 1)
            if number >= end:
                break
            game = struct_at(example, addresses[number])
            _step(game, pieces, ticks, actions[number], observations[number], parts[number])
            fetch_add(counts, threads, 1)
    while thread == 0 and fetch_add(counts, threads, 0) < games:
        pass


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
