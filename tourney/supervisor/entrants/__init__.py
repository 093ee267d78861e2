"""Loads the bots before a tournament, and runs them during a round. Read `seats` first, and then `entrant`.

A `Seat` is one player for the whole tournament. `bot_spec` parses what the user typed for it, `bot_classes` finds the
class, and `loading` checks its options and loads its models. `bot_sources` and `versions` identify its code.
`bot_folders` lists the bots in a folder.

An `Entrant` is a seat's bot for one round, and `factory` makes them. Messages go from the server through the gateway
and the `session`, which keeps the bot's place in the game across restarts, to a `driver`, which runs the bot. Commands
go back the same way. `call_timeout` interrupts a bot in this process, and `external` runs those in other processes.
`breakpoints` and `debugger` answer a bot's `breakpoint()`, and `intents` makes a track of what a watched bot meant.
"""
