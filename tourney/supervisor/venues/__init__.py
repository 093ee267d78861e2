"""Connects a round to the server that it is played on. Read `base` first, and then `lockstep`.

- `lockstep` plays in our arena at full speed, without sockets. `training_game` does that with no round and no record.
- `real_time` plays in our arena by the wall clock, with the arena in an `arena_process`.
- `ut2004` plays on a UT2004 server.
- The last two reach their server through `client`, and keep each bot connected with `bot_connection`.
"""
