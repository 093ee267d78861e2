"""Stands between each bot and the server, so that the bot plays blind and fair. Read `gateway` first.

- `command_filter` is where a cheat is dropped. `CommandFilter.filter` passes only the commands that it has a rule for.
- `message_filter` hides who is who: it passes only the messages that it lists, with every player under an alias.
- `gun_filter` keeps the judging gun from a program that does not judge.
- `aliases` draws each round's aliases and opaque ids.
- `grants` is what a seat may have beyond the common limits.
"""
