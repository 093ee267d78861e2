"""Plays rounds on a UT2004 server with GameBots2004. Read `venue` first, and then `round`.

- `stock_or_mod` chooses between that venue, which is for a stock server, and the one in `botprize_mod`, by what
  `mod_detection` finds.
- `server_access` reaches either kind. `server` looks after a stock one through its `control` connection, for the whole
  tournament. `launcher` starts one, and `ini_restorer` puts its ini files back. `settings_backup` puts back the
  settings of one that was running already. `maps` finds a map on it, and `timeouts` says how long it may take.
- For one round, `connections` does the I/O and `round` the rest. `joining` lets the bots in among the people,
  `roster` tells which player has which seat, and `observers` follow the people. `message_filter` withholds killing
  hits, which would reveal bots.
- `journal` pieces together what happened, which the server does not report in one place.
- `doctor` is `tourney doctor`, and `capture` is `tourney map capture`.
"""
