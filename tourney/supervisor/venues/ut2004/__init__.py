"""Plays rounds on a UT2004 server with GameBots2004. Read `venue` first, and then `round`.

- For the whole tournament, `server` looks after the server through its `control` connection. `launcher` starts one,
  `maps` finds a map on it, `settings_backup` puts its settings back, and `timeouts` says how long it may take.
- For one round, `connections` does the I/O and `round` the rest. `joining` lets the bots in among the people,
  `roster` tells which player has which seat, and `observers` follow the people. `message_filter` withholds killing
  hits, which would reveal bots.
- `journal` pieces together what happened, which the server does not report in one place.
- `doctor` is `tourney doctor`, and `capture` is `tourney map capture`.
"""
