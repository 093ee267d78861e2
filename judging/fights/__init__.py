"""Fights in any game, and the fight test: whether a classifier can tell how a player aims from how people do.

A `match` holds every player's rows as they were recorded. `view` turns those into what one player did and had before
it, at an even rate and with the recorder's traits removed.
"""
