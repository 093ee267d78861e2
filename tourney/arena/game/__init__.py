"""A match on one map: the Python layer between the compiled engine and the GameBots ports.

- `match`: the clock, joining, pauses, restarts and limits. Start here.
- `state`: the engine's arrays, and the players who are in them.
- `bot_commands`, `spatial_queries`: carry out a bot's commands, and answer its questions.
- `batches`, `events`, `map_messages`: turn the engine's state, its events and the map into messages.
- `shuffled_damage`: an optional change to the weapons.
"""
