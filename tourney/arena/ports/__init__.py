"""The arena's side of each kind of GameBots connection, without I/O.

Start with `connection`, the base class. `bot`, `control` and `observer` each map their port's commands to handlers and
build its batches. `chat` passes text between them.
"""
