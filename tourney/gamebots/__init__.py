"""The GameBots2004 protocol for both ends, without I/O.

A line is a keyword and its attributes, such as `SHOOT {Target DM-Kiln.GBxBot0} {Alt True}`. A client is a bot, a
controller (which runs the game) or an observer (which watches one player). Start with `codec`.

- `commands`, `messages`: a class for each line that a client or a server sends.
- `codec`: bytes to those classes and back.
- `handshake`: how a connection begins.
- `vocabulary`, `values`, `fast_parser`: how one line, and each type of value in it, is read and written.
"""
