"""A study: participants from elsewhere judge clips of tournaments, as a design lays down.

Start with `design`, which is the researcher's TOML file, and `facts`, which lists what is recorded. `reader` gives a
study's results. `tournaments` finds its players and clips, and `dealing` shares those out. `storage` has the formats of
its two files, `writer` adds to them, and `exclusions` applies the design's rules. `tourney.web.study` serves it.
"""
