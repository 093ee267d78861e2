"""The built-in game: a UT2004 deathmatch that speaks GameBots2004. Start with `server`.

From the bottom up:

- `maps`, `options`: what a game is started with.
- `engine`: the rules of movement and combat, compiled.
- `game`: a match on top of the engine, with its players, commands and messages.
- `journal`: what the supervisor is told beyond GameBots.
- `ports`: the bot, control and observer connections. `native_bot` is the game's own bot.
- `server`: all of these as one `Arena`, with no sockets or wall clock.
- `tcp`: serves an `Arena` in real time.
- `browser`: the port through which people play. `stock`: an imitation of the real mod's quirks.
- `botprize_mod`: an imitation of the BotPrize mod, built on `stock`.
- `warm_up`, `process_main`: compile the engine, and run the arena as the supervisor's child process.
"""
