"""Plays rounds on a server with the BotPrize mod, where a round is one of the server's own matches. Read `venue` first.

The mod lets us watch but not steer, renames everyone, and tells who is who only in its vote log.

- `server` launches the mod for each round or follows its matches, and `log_folder` finds where it logs.
- For one round, `connections` does the I/O and `round` the rest. `joining` lets the bots in among the people, and
  `updates` makes up for the UPD that they lack. `roster` lists the players, `seating` learns who they are, and
  `held_play` keeps what happened until it is known to whom.
"""
