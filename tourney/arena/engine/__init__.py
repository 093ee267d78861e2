"""The game's rules, compiled by numba and run over numpy arrays.

Start with `tick`, and keep `world` (all the state) and `players` (a player's fields) at hand. `physics` moves players,
`combat` has weapons and damage, and `jit` does the compiling. Between ticks, Python sets fields in a player's row, and
reads the results through `senses`, `sightlines`, `snapshot` and the buffer of events.

A tick is 25 ms of game time. `tick.advance` plays it in this order:

1. Lifts move. Then each living player steers, moves, and is pushed out of any other player.
2. Everybody's position is stored, for lag compensation.
3. Each living player tracks its target, turns, fires or switches its weapon, and takes the items that it touches.
4. Projectiles fly, and burst.
5. The hits that steps 1 to 4 queued are applied together, so two players can kill each other.
6. Pending deaths happen, and then the spawns that are due.
7. On every second tick, players call lifts, and poses are recorded if the game is recording.

Rules for compiled code:

- Mark a function `@entry` if Python calls it, and `@inner` if only compiled code does. Pass arguments to an `@inner`
  function by position. Called from Python it runs uncompiled, so `p.x` fails on a plain numpy row.
- Allocate nothing: no new arrays, lists or strings. Use numbers, tuples and the arrays of `EngineWorld`.
- Nothing checks an index, and dividing by zero raises nothing. Guard both yourself, and validate what comes from
  outside before it gets here.
- Keep all state in `EngineWorld`, and draw random numbers only from `rng`, so that one seed gives one game.
- A global is frozen into the machine code. That code is cached under a hash of this folder, `tourney/gamedata` and
  `tourney/tracks.py`, so take constants and functions from nowhere else. Any edit to those files recompiles it all.
- Only `jit` may import numba's internals. `make lint` checks this.

Throughout, `p` is a player's row and `slot` is its index. A `way` is the vector from a start to an end, and a `share`
is a fraction of it. A `wish` is the direction in which a player is trying to move.
"""
