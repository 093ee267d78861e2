"""Runs a tournament: seats the players, plays the rounds, keeps the bots blind and fair, and records what happens.

Read `tournament` first, and then `rounds.round`. Each line below imports only from the lines under it.

- `tournament` plays the rounds in turn. `bot_check` is `tourney bot check`.
- `resume` reads a file in order to go on with it. `people` is the interface to an evening with human judges.
- `venues` connect a round to a server: our arena, at full speed or in real time, or UT2004.
- `rounds` holds one round: its phases, the joining, the referee and the recorder. `rounds/__init__.py` traces a vote.
- `entrants` load, start and restart the bots.
- `gateway` stands between each bot and the server. A bot's cheat is dropped in `gateway.command_filter`.
- `settings` defines every setting. `organiser` is the interface between an evening and the terminal.
"""
