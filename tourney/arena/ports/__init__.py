"""The arena's side of each kind of GameBots connection, without I/O."""
