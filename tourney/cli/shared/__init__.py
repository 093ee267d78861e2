"""What several commands share.

`options` has the shared flags, and makes flags from settings. `play` runs one tournament at the terminal, and `repeat`
a series of them. `starter_bot` is the file that `tourney bot new` copies. `tested_players` picks whom the movement and
fight tests examine.
"""
